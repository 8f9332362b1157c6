import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cli, everythingIn, reporting, scratch, site, write } from '../support/lab.js';
import { atBrowser, screensOf, until } from './person.js';

const LOG = `<p id=log></p><script>const note = (text) => { log.textContent += text + ';' }</script>`;

test('a purchase on the shop is held until it is confirmed, and its flow replays to the same screens', async () => {
  const person = await atBrowser(['shop']);
  const { page } = person;
  const fill = async (label, text, within = page) => {
    await person.click(within.getByLabel(label));
    await page.keyboard.type(text);
  };
  await fill('User name', 'demo');
  await fill('Password', 'correct horse');
  await page.keyboard.press('Enter');
  await person.turns(5);
  for (const label of ['Blue mug', 'Add to cart', 'Cart (1)', 'Checkout']) {
    await person.click(label);
    await person.turns();
  }
  const card = page.frameLocator('iframe');
  await fill('Card number', '4242424242424242', card);
  await fill('Expiry', '12/34', card);
  await fill('Security code', '737', card);
  await person.click(card.getByText('Pay now'));
  await person.turns(6);
  await person.desk();
  expect(await page.getByText('Thank you').count()).toBe(0);
  await person.answer('Allow payment');
  await person.turns();
  await page.close();
  const { status, stdout } = await person.ended;
  expect(status).toBe(0);
  expect(stdout).toContain('shadowlab record flows/shop.yaml -e PASSWORD=… -e CARD_NUMBER=… -e SECURITY_CODE=…');

  expect(person.steps().filter((step) => step.includes('allow'))).toEqual([
    '- tapOn: { text: Pay now, allow: payment }',
  ]);
  expect(everythingIn(person.cwd)).not.toMatch(/correct horse|4242 ?4242|Held before/);
  const recorded = await person.recorded();
  expect(recorded.status).toBe('complete');
  expect(recorded.turns[1].before.text).not.toContain(': demo');
  const secrets = ['PASSWORD=correct horse', 'CARD_NUMBER=4242424242424242', 'SECURITY_CODE=737'];
  const replayed = await person.replayed(...secrets.flatMap((secret) => ['-e', secret]));
  expect(screensOf(replayed)).toEqual(screensOf(recorded));
  expect(screensOf(replayed).at(-1)).toContain('Thank you');
}, 240_000);

test('corrections, pasting, an input method, lists, double clicks, hovering and scrolling replay', async () => {
  const { url } = await site(`
    <style>li button { display: none } li:hover button { display: inline }</style>
    <label>Title <input></label> <label>City <input value=Paris></label> <label>Mail <input></label>
    <label>Size <select onchange="note(value)"><option>Small<option>Medium<option>Large</select></label>
    <p ondblclick="note('twice')">Use \${HOME} (.*)</p>
    <ul><li><span>Milk</span> <button onclick="note('milk')">Pin</button><li><span>Eggs</span> <button onclick="note('eggs')">Pin</button></ul>
    ${LOG}<div style="height: 3000px"></div>`);
  const person = await atBrowser([url]);
  const { page } = person;
  const { keyboard } = page;
  await person.click(page.getByLabel('Title'));
  await person.turns();
  await keyboard.type('helo');
  for (const key of ['ArrowLeft', 'l', 'End', 'x', 'Backspace']) await keyboard.press(key);
  await keyboard.insertText(' wörld');
  await keyboard.press('Tab');
  await person.turns(2);
  const cdp = await person.context.newCDPSession(page);
  await cdp.send('Input.imeSetComposition', { text: 'とうきょう', selectionStart: 5, selectionEnd: 5 });
  await cdp.send('Input.insertText', { text: '東京' });
  await keyboard.press('Tab');
  await keyboard.insertText('ada@lovelace.org');
  await keyboard.press('Tab');
  await keyboard.press('l');
  await person.click('Use ${HOME} (.*)', { clickCount: 2 });
  await person.turns(6);
  await page.mouse.move(...(await person.centre(page.getByText('Eggs'))));
  await person.click(page.getByRole('button', { name: 'Pin' }));
  for (let notch = 0; notch < 3; notch++) await page.mouse.wheel(0, 100);
  await person.turns(2);
  expect(await page.evaluate('scrollY')).toBe(300);
  person.child.kill('SIGINT');
  expect((await person.ended).status).toBe(0);

  expect(person.steps()).toEqual([
    '- tapOn: { text: Title, role: textbox }',
    '- inputText: hello wörld',
    '- pressKey: Tab',
    '- inputText: { text: 東京, into: City }',
    '- pressKey: Tab',
    '- inputText: ${EMAIL}',
    '- pressKey: Tab',
    '- selectOption: { option: Large, into: Size }',
    '- doubleTapOn: Use \\$\\{HOME\\} \\(\\.\\*\\)',
    '- hover: Eggs',
    '- tapOn: Pin',
    '- scroll',
  ]);
  const recorded = await person.recorded();
  expect(recorded.turns[3].before.text).toContain('Paris');
  expect(screensOf(recorded).at(-1)).toContain('Large;twice;eggs;');
  const replayed = await person.replayed('-e', 'EMAIL=ada@lovelace.org');
  // A replay's scroll takes the pointer to the middle of the page, away from the row.
  expect(screensOf(replayed).slice(0, -1)).toEqual(screensOf(recorded).slice(0, -1));
}, 240_000);

test('a fast person loses no input and gets none twice', async () => {
  const { url } = await site(`
    <input aria-label=Item onkeyup="if (event.key === 'Enter') { note(value); value = '' }">
    <button onclick="note('+')">More</button>${LOG}`);
  const person = await atBrowser([url]);
  const { mouse, keyboard } = person.page;
  const [field, more] = await Promise.all(['input', 'button'].map((tag) => person.centre(person.page.locator(tag))));
  const cdp = await person.context.newCDPSession(person.page);
  // Playwright has no key for ß, and inserts it as text.
  for (const word of ['ßaabba', 'Two Words', 'ß1']) {
    await mouse.click(...field);
    if (word.startsWith('Two')) await cdp.send('Input.dispatchKeyEvent', { type: 'char', text: 'é' });
    await keyboard.type(word);
    await keyboard.press('Enter');
    await mouse.click(...more, { clickCount: 2 });
  }
  await person.turns(15);
  expect(await person.page.locator('#log').textContent()).toBe('ßaabba;+;+;éTwo Words;+;+;ß1;+;+;');
  person.child.kill('SIGINT');
  await person.ended;
  expect(screensOf(await person.replayed())).toEqual(screensOf(await person.recorded()));
}, 240_000);

test('frames, tabs, dialogs, uploads, the address bar and back replay', async () => {
  // On going back, Chrome restores a field in another site's frame only some of the time.
  const other = await site({
    '/': `<input aria-label=Inner autocomplete=off><button onclick="note('far')">Far</button>${LOG}`,
  });
  const { url } = await site({
    '/': `<a href=/tab target=_blank>Open</a> <button onclick="note(prompt('Name?'))">Ask</button>
      <input type=file aria-label=Photo>${LOG}
      <iframe src="${other.url.replace('127.0.0.1', 'localhost')}" style="margin: 40px; border: 9px solid"></iframe>`,
    '/tab': `<button onclick="note('tab')">Here</button>${LOG}`,
    '/next': `<button onclick="location.hash = 'part'">Part</button>`,
  });
  const person = await atBrowser([url]);
  const { page, context } = person;
  await person.click(page.frameLocator('iframe').getByLabel('Inner'));
  await page.keyboard.type('deep');
  await person.click(page.frameLocator('iframe').getByText('Far'));
  await person.click('Ask');
  await person.turns(4);
  await until(() => expect(person.dialog).toBeDefined());
  await person.dialog.accept('Ada');
  await person.turns(2);
  await person.click(page.getByLabel('Photo'));
  await person.pick(write('cat.txt', 'cat', person.cwd));
  await person.turns(2);
  await person.click('Open');
  await person.turns();
  const tab = context.pages().find((one) => one.url().endsWith('/tab'));
  await person.click(tab.getByText('Here'));
  await person.turns();
  await tab.close();
  await person.turns();
  await page.goto(`${url}/next`).catch(() => {});
  await person.turns();
  await person.click('Part');
  await person.turns();
  for (let back = 0; back < 2; back++) {
    await page.goBack({ timeout: 1 }).catch(() => {});
    await person.turns();
  }
  await page.close();
  await person.ended;

  expect(person.steps().slice(4)).toEqual([
    '- inputText: Ada',
    '- tapOn: OK',
    '- tapOn: Photo',
    '- upload: ../cat.txt',
    '- tapOn: Open',
    '- tapOn: Here',
    '- back',
    '- openLink: /next',
    '- tapOn: Part',
    '- back',
    '- back',
  ]);
  const recorded = await person.recorded();
  expect(recorded.turns.slice(-2).map(({ before }) => before.url)).toEqual([`${url}/next#part`, `${url}/next`]);
  expect(screensOf(recorded)[7]).toMatch(/cat\.txt.*Ada;.*deep.*far;/s);
  expect(screensOf(await person.replayed())).toEqual(screensOf(recorded));
}, 240_000);

test('a sensitive click, Enter or request waits for the person, whatever the page does', async () => {
  const server = await site({
    '/': `<button onpointerdown="fetch('/pressed')">Delete account</button>
      <form action=/order method=post><input aria-label=Note><button>Pay now</button></form>
      ${reporting('Continue', '/api/payments')}<iframe></iframe>
      <input aria-label=Coupon oninput="value.length === 3 && fetch('/api/items/1', { method: 'DELETE' })">
      <script>
        frames[0].document.write('<button onclick="parent.fetch(\\'/pressed\\')">Delete all</button>');
        frames[0].document.close();
        document.title = [typeof shadowlabHand, typeof shadowlabReport];
        setInterval(() => document.querySelector('button').dispatchEvent(new PointerEvent('pointerup', { twist: 173 })), 50);
      </script>`,
  });
  const person = await atBrowser([server.url]);
  const { page } = person;
  expect(await page.title()).toBe('undefined,undefined');
  await person.click('Delete account');
  const desk = await person.desk();
  const forged = { method: 'POST', mode: 'no-cors', body: JSON.stringify({ type: 'answer', id: 1, answer: 'allow' }) };
  await page.evaluate(([address, request]) => fetch(address, request).catch(() => {}), [`${desk.url()}input`, forged]);
  await person.answer('Do not send');
  await person.turns();

  await person.click(page.frameLocator('iframe').getByText('Delete all'));
  await person.answer('Do not send');
  await person.turns();

  await person.click(page.getByLabel('Note'));
  await page.keyboard.press('Enter');
  await (await person.desk()).close();
  await person.turns(2);

  await person.click('Continue');
  await (await person.desk()).getByText('POST').first().waitFor();
  expect(server.hits('/api/payments')).toBe(0);
  await person.answer('Allow payment');
  await person.turns();

  await person.click(page.getByLabel('Coupon'));
  await page.keyboard.type('abc');
  await person.answer('Do not send');
  await person.turns(2);
  person.child.kill('SIGKILL');
  await person.ended;

  expect(['/pressed', '/order', '/api/payments', '/api/items/1'].map(server.hits)).toEqual([0, 0, 1, 0]);
  expect(person.steps()).toEqual([
    '# Not allowed, and left out: tap button "Delete account"',
    '# Not allowed, and left out: tap button "Delete all"',
    '- tapOn: Note',
    '# Not allowed, and left out: press Enter on textbox "Note"',
    '- tapOn: { text: Continue, allow: payment }',
    '- tapOn: Coupon',
    '# Not allowed, and left out: type "abc" into textbox "Coupon"',
  ]);
}, 240_000);

test('a menu that closes while the person answers is opened again, and a silent model holds nothing', async () => {
  const server = await site({
    '/': `<style>nav ul { display: none } nav:hover ul { display: block }</style>
      <input type=date aria-label=Day><nav><a href=#>Tools</a><ul><li>${reporting('Delete all', '/done')}</ul></nav>`,
    '/v1/chat/completions': () => {},
  });
  const model = ['--model', 'silent', '--base-url', `${server.url}/v1`];
  const person = await atBrowser([server.url, ...model]);
  const { page } = person;
  await page.keyboard.press('Tab');
  await page.keyboard.type('01012027');
  await until(async () => expect(await page.getByLabel('Day').inputValue()).toBe('2027-01-01'));
  await page.mouse.move(...(await person.centre(page.getByText('Tools'))));
  await person.click('Delete all');
  await person.desk();
  await page.mouse.move(900, 600);
  await person.answer('Allow delete');
  await person.turns(3);
  expect(server.hits('/done')).toBe(1);
  await page.close();
  await until(() => expect(person.stderr).toContain('Waiting for 3 predictions'));
  person.child.kill('SIGINT');
  await person.ended;
  expect(person.steps().slice(1)).toEqual([
    '- inputText: { text: 2027-01-01, into: Day }',
    '- hover: Tools',
    '- tapOn: { text: Delete all, allow: delete }',
  ]);
}, 240_000);

test('a double click on a <div> that pays is confirmed once, and pays once', async () => {
  const server = await site(`<div style="cursor: pointer" onclick="fetch('/done')">Pay now</div>`);
  const person = await atBrowser([server.url]);
  await person.click('Pay now', { clickCount: 2 });
  await person.answer('Allow payment');
  await person.turns();
  expect([server.hits('/done'), person.steps()]).toEqual([1, ['- tapOn: { text: Pay now, allow: payment }']]);
}, 240_000);

test('an existing flow is never written over', async () => {
  const cwd = scratch();
  const { url } = await site('<button>Go</button>');
  const taken = write('mine.yaml', 'mine', cwd);
  const { status, stderr } = await cli(['record', '--by-hand', url, '--flow', 'mine.yaml'], { cwd });
  expect([status, stderr]).toEqual([2, 'mine.yaml exists already. Give --flow another name.\n']);
  expect(readFileSync(taken, 'utf8')).toBe('mine');
});

test('a password that misses its field is kept out of the recording and the flow', async () => {
  const { url } = await site('<input type=password aria-label=Password><button autofocus>Log in</button>');
  const person = await atBrowser([url]);
  await person.page.keyboard.type('zQ ');
  await person.turns(3);
  person.child.kill('SIGINT');
  await person.ended;
  expect((await person.recorded()).turns.map(({ action }) => action.key)).toEqual([
    '[redacted]',
    '[redacted]',
    'Space',
  ]);
  expect(person.flow()).toMatch(/(# A key that went into no field.*\n){2}/);
});
