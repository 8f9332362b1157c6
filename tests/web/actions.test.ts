import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { lab, session as open, reporting, scratch, site, write } from '../support/lab.js';

const OUT = '<p id="out">Idle</p><script>const say = (text) => { out.textContent = text; }</script>';
const after = async (session, step) => (await session.step(step)).after.text;

describe('input', () => {
  test('taps and keys are trusted events', async () => {
    const { session } = await lab(
      `<button onclick="say('tap ' + event.isTrusted)">Go</button><input aria-label="Name" onkeydown="say(event.key + ' ' + event.isTrusted)">${OUT}`,
    );
    expect(await after(session, { tapOn: 'Go' })).toContain('tap true');
    expect(await after(session, { inputText: { text: 'a', into: 'Name' } })).toContain('a true');
    expect(await after(session, { pressKey: 'Escape' })).toContain('Escape true');
  });

  test('into replaces, plain typing appends, and erasing takes from the end', async () => {
    const { session } = await lab(
      '<label>Name <input value="old"></label><div contenteditable aria-label="Rich"></div>',
    );
    expect(await after(session, { inputText: { text: 'Zoë 日本 🙂', into: 'Name' } })).toMatch(
      /"Name".*: Zoë 日本 🙂\n/,
    );
    expect(await after(session, { inputText: '!!' })).toContain('🙂!!');
    expect(await after(session, { eraseText: 3 })).toContain('Zoë 日本 "');
    expect(await after(session, { inputText: { text: '', into: 'Name' } })).not.toContain('Zoë');
    expect(await after(session, { inputText: { text: 'Rich text', into: 'Rich' } })).toContain('Rich text');
  });

  test('text never goes to a button, and a line break never submits', async () => {
    const { session, server } = await lab(
      `${reporting('Go', '/go')}<form action="/sent"><input aria-label="Line"><textarea aria-label="Lines"></textarea></form>`,
    );
    await session.step({ tapOn: 'Go' });
    expect(await session.step({ inputText: { text: ' ', optional: true } })).toBeUndefined();
    await expect(session.step({ inputText: { text: 'a\nb', into: 'Line' } })).rejects.toThrow('pressKey: Enter');
    expect(await after(session, { inputText: { text: 'a\nb', into: 'Lines' } })).toContain('"a\\nb"');
    expect([server.hits('/go'), server.hits('/sent')]).toEqual([1, 0]);
  });

  test('dates, selects, hover, double taps and long presses', async () => {
    const { session } = await lab(`<style>#menu a { display: none } #menu:hover a { display: inline }</style>
      <input type="date" aria-label="Day"><label>Size <select onchange="say('size ' + value)"><option>Small<option value="l">Large</select></label>
      <div id="menu">Menu <a href="#">Entry</a></div><p ondblclick="say('twice')">Double</p>
      <p onpointerdown="this.at = event.timeStamp" onpointerup="say('held ' + (event.timeStamp - this.at > 500))">Hold</p>${OUT}`);
    expect(await after(session, { inputText: { text: '2027-03-04', into: 'Day' } })).toContain('2027-03-04');
    expect(await after(session, { selectOption: { option: 'large', into: 'Size' } })).toContain('size l');
    await expect(session.step({ selectOption: { option: 'Huge', into: 'Size' } })).rejects.toThrow(
      'It has: "Small", "Large"',
    );
    expect(await after(session, { hover: 'Menu' })).toContain('link "Entry"');
    expect(await after(session, { doubleTapOn: 'Double' })).toContain('twice');
    expect(await after(session, { longPressOn: 'Hold' })).toContain('held true');
  });

  test('an emulated phone taps and swipes by touch, in its locale', async () => {
    const server = await site(`<meta name="viewport" content="width=device-width">
      <p style="touch-action: none" ontouchstart="this.x = event.touches[0].clientX" ontouchend="say('moved ' + Math.sign(event.changedTouches[0].clientX - this.x))">Row</p>
      <button onpointerdown="say(event.pointerType + ' ' + navigator.language + ' ' + innerWidth)">Go</button>${OUT}<div style="height: 3000px"></div>`);
    const session = await open({ site: write('phone.yaml', `url: ${server.url}\nemulate: pixel 7\nlocale: de-DE`) });
    expect(await after(session, { tapOn: 'Go' })).toContain('touch de-DE 412');
    expect(await after(session, { swipe: { from: 'Row', direction: 'LEFT' } })).toContain('moved -1');
    await session.step({ swipe: { direction: 'UP' } });
    expect((await session.observe()).elements.find(({ name }) => name === 'Go').box.y).toBeLessThan(-100);
  });

  test('scrolling finds rows that load on the way', async () => {
    const { session } = await lab(`<div id="list"></div><script>let n = 0;
      const more = () => { for (let i = 0; i < 30; i++) list.insertAdjacentHTML('beforeend', '<p>Row ' + ++n); }; more();
      onscroll = () => n < 90 && scrollY + innerHeight > list.offsetHeight - 50 && fetch('/more?ms=100').then(more)</script>`);
    expect((await session.step({ scrollUntilVisible: { element: 'Row 75' } })).action.type).toBe('scroll');
    await expect(session.step({ scrollUntilVisible: { element: 'Row 999' } })).rejects.toThrow(
      'scrolls no further down',
    );
  });

  test('a list with a scrollbar of its own is scrolled', async () => {
    const rows = Array.from({ length: 30 }, (_, row) => `<p>Row ${row}</p>`).join('');
    const { session } = await lab(`<div id="list" style="width: 200px; height: 150px; overflow: auto">${rows}</div>`);
    await session.step({ scrollUntilVisible: { element: 'Row 12' } });
    expect((await session.observe()).elements.find(({ text }) => text === 'Row 12').box.y).toBeLessThan(158);
  });

  test('a rich editor, and a field that fills itself on focus, have their text replaced', async () => {
    const { session } = await lab(`<div contenteditable role="textbox" aria-label="Body"><p>Old</p><p>Older</p></div>
      <input aria-label="Amount" readonly onfocus="readOnly = false; value = '0.00'">`);
    expect(await after(session, { inputText: { text: 'New', into: 'Body' } })).not.toContain('Old');
    expect(await after(session, { inputText: { text: '12', into: 'Amount' } })).toMatch(/"Amount".*: "12"/);
  });

  test('copied text is pasted', async () => {
    const { session } = await lab('<p>Coupon <span id="coupon">MUG-20</span> is yours</p><input aria-label="Code">');
    await session.step({ copyTextFrom: { id: 'coupon' } });
    await session.step({ tapOn: 'Code' });
    expect(await after(session, 'pasteText')).toMatch(/"Code".*: MUG-20/);
  });
});

describe('tabs and navigation', () => {
  test('a new tab is followed, and left again by closing or going back', async () => {
    const { session } = await lab({
      '/': '<a href="/tab" target="_blank" rel="opener">Open</a>',
      '/tab': '<h1>Tab</h1><button onclick="window.close()">Done</button>',
    });
    expect(await after(session, { tapOn: 'Open' })).toContain('heading "Tab"');
    expect(await after(session, { tapOn: 'Done' })).toContain('link "Open"');
    await session.step({ tapOn: 'Open' });
    expect(await after(session, 'back')).toContain('link "Open"');
  });

  test('links open, back returns, and only clearState clears', async () => {
    const { session } = await lab({
      '/': `${OUT}<script>localStorage.n = Number(localStorage.n ?? 0) + 1; say('Visit ' + localStorage.n)</script>`,
      '/two': '<h1>Two</h1>',
    });
    expect(await after(session, 'back')).toContain('Visit 1');
    expect(await after(session, { openLink: '/two' })).toContain('"Two"');
    expect(await after(session, 'back')).toContain('Visit 2');
    expect(await after(session, 'launchApp')).toContain('Visit 3');
    expect(await after(session, { launchApp: { clearState: true } })).toContain('Visit 1');
    await expect(session.step({ openLink: 'file:///etc/hosts' })).rejects.toThrow('only http and https');
  });

  test("a link that fails shows the browser's error page", async () => {
    const { session } = await lab({
      '/': '<a href="/broken">Go</a>',
      '/broken': (request) => request.socket.destroy(),
    });
    expect(await after(session, { tapOn: 'Go' })).toContain('ERR_EMPTY_RESPONSE');
  });

  test('a button far down in a frame from another site is reached', async () => {
    const inner = await site(`<div style="height: 900px"></div><input aria-label="Name">${reporting('Go', '/go')}`);
    const { session } = await lab(
      `<div style="height: 2000px"></div><iframe src="${inner.url.replace('127.0.0.1', 'localhost')}"></iframe>`,
    );
    expect(await after(session, { inputText: { text: 'Framed', into: 'Name' } })).toContain('Framed');
    await session.step({ tapOn: 'Go' });
    expect(inner.hits('/go')).toBe(1);
  });

  test('switchTo goes to another site and finds the first as it was left', async () => {
    const other = await site('<h1>Other</h1><button>Go</button>');
    const { session, server } = await lab(`<button onclick="say('Pressed')">Go</button>${OUT}`);
    await session.step({ tapOn: 'Go' });
    await session.step({ switchTo: other.url });
    expect(await session.step({ tapOn: 'Go' })).toMatchObject({
      index: 2,
      before: { text: expect.stringContaining('Other') },
    });
    await session.step({ switchTo: server.url });
    expect((await session.observe()).text).toContain('Pressed');
  });
});

describe('dialogs', () => {
  const asking = (call) =>
    `<button onclick="const answer = ${call}; setTimeout(() => say('Got ' + answer), 200)">Go</button>${OUT}`;

  test('a confirm is a screen, and stays open until a step answers it', async () => {
    const { session } = await lab(asking(`confirm('Show more?')`));
    expect(await after(session, { tapOn: 'Go' })).toContain(
      '### Modal state\n- ["confirm" dialog with message "Show more?"]',
    );
    await expect(session.step('scroll')).rejects.toThrow('Answer it with tapOn: OK or tapOn: Cancel');
    await session.step({ assertVisible: 'Show more?' });
    expect(await after(session, { tapOn: 'Cancel' })).toContain('Got false');
    await session.step({ tapOn: 'Go' });
    expect(await after(session, { tapOn: 'OK' })).toContain('Got true');
  });

  test('a prompt takes text, and one dialog may follow another', async () => {
    const { session } = await lab(asking(`(alert('First'), prompt('Name?', 'Nobody'))`));
    expect(await after(session, { tapOn: 'Go' })).toContain('"alert" dialog');
    expect(await after(session, { pressKey: 'Enter' })).toContain('"prompt" dialog');
    await session.step({ inputText: 'Kepler' });
    expect(await after(session, { tapOn: 'OK' })).toContain('Got Kepler');
  });

  test('a dialog may open on load or late, and closing does not accept it', async () => {
    const { session, server } = await lab(`<script>alert('Welcome')</script>
      <button onclick="setTimeout(() => confirm('Go on?') && fetch('/accepted'), 300)">Go</button>`);
    expect(await after(session, { tapOn: 'OK' })).toContain('button "Go"');
    expect(await after(session, { tapOn: 'Go' })).toContain('Go on?');
    await session.close();
    expect(server.hits('/accepted')).toBe(0);
  });
});

describe('files', () => {
  const reads = `onchange="files[0].text().then((text) => say('Read ' + text))"`;

  test('an upload goes to a field, through a button, into an open chooser, or to the only hidden input', async () => {
    const file = write('note.txt', 'hello');
    const visible = await lab(`<label>Attachment <input type="file" ${reads}></label>${OUT}`);
    const turn = await visible.session.step({ upload: { file, into: 'Attachment' } });
    expect([turn.action.files, turn.after.text]).toEqual([['note.txt'], expect.stringContaining('Read hello')]);

    const { session } = await lab(
      `<input id="f" type="file" hidden ${reads}><button onclick="f.click()">Attach</button>${OUT}`,
    );
    expect(await after(session, { upload: { file, into: 'Attach' } })).toContain('Read hello');
    expect(await after(session, { tapOn: 'Attach' })).toContain('[File chooser]');
    expect(await after(session, { upload: write('b.txt', 'second') })).toContain('Read second');
    expect(await after(session, { upload: write('c.txt', 'third') })).toContain('Read third');
  });

  test.for(['', 'target="_blank"'])('a download is an event of its turn (%s)', async (target) => {
    const downloads = scratch();
    const pages = {
      '/': `<a href="/report?ms=200" ${target}>Get</a>`,
      '/report': (_request, response) =>
        response.setHeader('content-disposition', 'attachment; filename="report.csv"').end('a,b'),
    };
    const { session } = await lab(pages, { downloads });
    const turn = await session.step({ tapOn: 'Get' });
    expect([turn.after.text, turn.doubts]).toEqual([
      expect.stringContaining('### Events\n- Downloaded file report.csv (3 bytes)'),
      [],
    ]);
    expect(readFileSync(join(downloads, 'report.csv'), 'utf8')).toBe('a,b');
  });
});

test('the script in the page leaves what the app can see as it was', async () => {
  const { session } = await lab(`<meta http-equiv="Content-Security-Policy" content="script-src 'unsafe-inline'">
    <button onclick="check().then(say, say)">Go</button>${OUT}<script>
    Array.prototype.toJSON = () => 'old library';
    async function check() {
      class Channel extends MessageChannel { own() { return true; } }
      const unhandled = new Promise((resolve) => { onunhandledrejection = () => resolve(true); });
      fetch('nowhere://');
      const facts = {
        native: /native code/.test(Function.prototype.toString.call(setTimeout)),
        shape: fetch.name === 'fetch' && setTimeout.length === 1 && WebSocket.OPEN === 1,
        subclass: new Channel().own() && new MessageChannel().constructor === MessageChannel,
        promise: fetch('/x') instanceof Promise && Object.keys(fetch('/x')).length === 0,
        timer: await new Promise((resolve) => setTimeout(function (a, b) { resolve(this === window && a + b === 3); }, 0, 1, 2)),
        globals: !Object.getOwnPropertyNames(window).some((name) => /shadowlab/i.test(name)),
        unhandled: await unhandled,
      };
      return 'Broken ' + (Object.keys(facts).filter((name) => !facts[name]).join() || 'nothing');
    }</script>`);
  expect(await after(session, { tapOn: 'Go' })).toContain('Broken nothing');
});
