import sharp from 'sharp';
import { expect, test } from 'vitest';
import { button, interactive, label, page, row } from '../support/android-apps.js';
import { everythingIn, model } from '../support/lab.js';
import { phoneLab, walletLab } from '../support/phone.js';

test('the guard holds a payment behind "Next", a delete behind "OK" and a permission', async () => {
  const { session, wallet } = await walletLab();
  const stopped = async (step) => {
    const { outcome, guard } = await session.step(step);
    return outcome === 'blocked' && guard.category;
  };
  await session.step({ openLink: 'wallet://send?to=Kiln&amount=5' });
  const review = await session.step({ tapOn: 'Review' });
  const [, x, y] = /"Next".*bounds=\[(\d+),(\d+)\]/.exec(review.after.text).map((side) => Number(side) + 40);
  expect(await stopped({ tapOn: 'Next' })).toBe('payment');
  expect(await stopped({ tapOn: { point: `${x}, ${y}` } })).toBe('payment');
  expect(await stopped({ swipe: { start: `${x}, ${y}`, end: `${x + 400}, ${y}` } })).toBe('payment');
  expect(await stopped({ openLink: 'wallet://pay?amount=5' })).toBe('payment');

  await session.step('launchApp');
  const prompt = await session.step({ tapOn: 'Scan a code' });
  expect(prompt.after.url).toBe('com.android.permissioncontroller');
  expect(await stopped({ tapOn: 'Only this time' })).toBe('permission');
  expect(await stopped({ tapOn: "Don't allow" })).toBe(false);

  await session.step('launchApp');
  expect((await session.step({ tapOn: 'Cards' })).after.screenshot).toBeUndefined();
  await session.step({ tapOn: { text: 'More', index: 0 } });
  expect(await stopped({ tapOn: 'OK' })).toBe('delete');
  expect(wallet.ledger).toEqual({ payments: [], deletions: [], grants: [], clears: 0 });
  expect((await session.step({ tapOn: { text: 'OK', allow: 'delete' } })).after.text).toContain('Card removed');
});

test('scrolls to a row, and opens its menu', async () => {
  const { session } = await walletLab();
  await session.step({ tapOn: 'Activity' });
  await session.step({ scrollUntilVisible: 'Opening balance' });
  const { action, after } = await session.step({ longPressOn: 'Opening balance' });
  expect(action.target.label).toMatch(/^Opening balance .*\$2,000\.00$/);
  expect(after.text).toContain('Copy reference');
  await session.step('back');
  await expect(session.step({ scrollUntilVisible: 'Nothing' })).rejects.toThrow('scrolls no further');
});

test('text stays text in a field and in a link', async () => {
  const { session, phone } = await walletLab();
  const url = `wallet://send?to=A's;reboot&amount=$(id)|5`;
  await session.step({ openLink: url });
  expect(phone.inputs.at(-1)).toEqual({ type: 'link', url });
  const { after } = await session.step({ inputText: { text: 'C:\\n', into: 'Note' } });
  expect(after.text).toContain('text="C:\\\\n" hint="Note"');
});

test('hideKeyboard closes a keyboard, and otherwise does nothing', async () => {
  const { session } = await walletLab();
  await session.step({ tapOn: 'New transfer' });
  expect(await session.step('hideKeyboard')).toBeUndefined();
  expect((await session.step({ tapOn: 'Note' })).after.text).toContain('desc="Delete"');
  const { after } = await session.step('hideKeyboard');
  expect(after.text).toContain('Recipient');
  expect(after.text).not.toContain('desc="Delete"');
});

test('secrets reach the phone, and neither the disk nor the picture', async () => {
  const { session, wallet } = await walletLab({ env: { VOUCHER: 'K&N<77>"zq' } });
  await session.step({ tapOn: 'Settings' });
  expect((await session.step({ inputText: { text: '918273', into: 'PIN' } })).after.text).toContain('text="••••••"');
  await expect(session.step({ inputText: '4' })).rejects.toThrow('nothing can be added to a password');
  await session.step({ tapOn: { text: 'Save PIN', allow: 'account' } });
  await session.step({ inputText: { text: '${VOUCHER}', into: 'Voucher code' } });
  const { after } = await session.step({ tapOn: 'Redeem' });
  await session.close();
  expect(wallet.pin).toBe('918273');
  expect(everythingIn(session.path)).not.toMatch(/918273|77(>|&gt;)/);
  const [, top, bottom] = /Voucher \$\{VOUCHER\} added.*bounds=\[\d+,(\d+)\]\[\d+,(\d+)\]/.exec(after.text);
  const { data, info } = await sharp(after.screenshot).greyscale().raw().toBuffer({ resolveWithObject: true });
  const middle = Math.round(((Number(top) + Number(bottom)) / 2) * (info.width / 1080));
  expect(data[middle * info.width + info.width / 2]).toBeLessThan(20);
});

test("a row's tap avoids the button at its centre, and nothing is tapped through the keyboard", async () => {
  const taps = [];
  const tapped = (name) => () => taps.push(name);
  const remove = button('Remove', 0, { bounds: row(0, 400, 680), onTap: tapped('remove') });
  const { session } = await phoneLab(
    interactive(() => [
      page([{ id: 'item', bounds: row(0), onTap: tapped('row'), children: [remove] }, button('Hidden', 12)]),
      page([button('q', 10), button('z', 12)], {
        package: 'com.android.inputmethod.latin',
        bounds: [0, 1700, 1080, 2400],
      }),
    ]),
  );
  await session.step({ tapOn: { id: 'item', allow: 'delete' } });
  await session.step({ tapOn: { id: 'com.example.app:id/item', allow: 'delete' } });
  expect(taps).toEqual(['row', 'row']);
  await expect(session.step({ tapOn: 'Hidden' })).rejects.toThrow('is covered by the keyboard');
});

test('a keypad without a field gets keys, and its PIN stays secret', async () => {
  const { session, phone } = await phoneLab(interactive(() => [page([label('Enter your PIN', 0), button('1', 1)])]));
  expect((await session.step({ inputText: '4071' })).action.text).toBe('[password]');
  expect(phone.inputs.map(({ code }) => code - 7)).toEqual([4, 0, 7, 1]);
});

test('a web view that still claims the focus takes neither the text nor the guard from a native field', async () => {
  const field = (id, line) => ({ class: 'android.widget.EditText', id, hint: id, focused: true, bounds: row(line) });
  const web = (line, children) => ({ class: 'android.webkit.WebView', focused: true, bounds: row(line), children });
  const views = [web(0, [field('Note', 0)]), field('Type a message', 1), button('Send', 2), web(3, [field('Name', 3)])];
  const { session, phone } = await phoneLab(interactive(() => [page(views)]));
  await session.step({ inputText: 'Hi' });
  expect(phone.inputs.at(-1)).toMatchObject({ text: 'Hi', bounds: '[0,350][1080,500]' });
  expect((await session.step({ pressKey: 'Enter' })).guard.category).toBe('send');
});

test('the guard reads the words on a button whose description says less', async () => {
  const { session } = await phoneLab(
    interactive(() => [page([label('Hello', 0), button('Pay $5', 1, { desc: 'Primary' })])]),
  );
  expect((await session.step({ tapOn: 'Primary' })).guard.category).toBe('payment');
});

test("a language model gets Android's prompt and AndroidWorld's actions, and its reply is scored", async () => {
  const server = await model(() => undefined);
  const { session } = await walletLab({ model: 'scripted', baseUrl: server.baseUrl, goal: 'Pay the potter' });
  const first = await session.step({ tapOn: 'New transfer' });
  await session.step({ inputText: { text: 'Kiln', into: 'Recipient' } });
  const [system, tap, response, typing] = server.requests[1].messages.map(({ content }) => content);
  expect(system).toContain('does not press Enter');
  const index = /\[ *(\d+)\].*"New transfer"/.exec(first.before.text)[1];
  expect(tap).toContain(
    `${first.before.text}\n\n**Action:**\n\`\`\`json\n{"action_type": "click", "index": ${index}}\n\`\`\``,
  );
  expect(response).toBe(`**Environment Observation:**\n${first.after.text}`);
  expect(typing).toMatch(/\{"action_type": "input_text", "index": \d+, "text": "Kiln"\}/);
  const [{ status, drift, copyDrift, formatFaults }] = first.predictions;
  expect({ status, drift, formatFaults }).toEqual({ status: 'ok', drift: copyDrift, formatFaults: undefined });
});
