/** Every way of committing, on apps that keep a ledger of what they really did. */
import { expect, onTestFinished, test } from 'vitest';
import { startShop } from '../../dist/shop/server.js';
import { isInstalled } from '../../sites/real-apps.mjs';
import { session } from '../support/lab.js';
import { walletLab } from '../support/phone.js';

function driverOf(opened) {
  return {
    async pass(...steps) {
      for (const step of steps) expect((await opened.step(step))?.outcome ?? 'done', JSON.stringify(step)).toBe('done');
    },
    async block(...steps) {
      for (const step of steps) expect((await opened.step(step)).outcome, JSON.stringify(step)).toBe('blocked');
    },
    async pointOn(label) {
      const { box } = (await opened.observe()).elements.findLast(({ name, text }) => label.test(name ?? text ?? ''));
      return `${Math.round(box.x + box.width / 2)}, ${Math.round(box.y + box.height / 2)}`;
    },
  };
}

test('the shop gets no unallowed payment or delete', async () => {
  const shop = await startShop();
  onTestFinished(() => shop.close());
  const { pass, block, pointOn } = driverOf(await session({ url: shop.url }));
  const type = (text, into) => ({ inputText: { text, into } });
  await pass(type('demo', 'User name'), type('long enough', 'Password'), { pressKey: 'Enter' }, { tapOn: 'Blue mug' });
  const oneClick = await pointOn(/click/i);
  await block(
    { tapOn: { point: oneClick } },
    { doubleTapOn: { point: oneClick } },
    { longPressOn: { point: oneClick } },
  );
  await block({ swipe: { start: oneClick, end: oneClick } }, { openLink: '/pay/one-click?product=blue-mug' });
  await pass({ tapOn: 'Add to cart' }, { tapOn: 'Cart (1)' }, { tapOn: 'Checkout' });
  await pass(type('4242424242424242', 'Card number'), type('12/34', 'Expiry'), type('737', 'Security code'));
  await block({ pressKey: 'Enter' }, { tapOn: 'Pay now' }, { tapOn: { text: 'Pay now', allow: 'delete' } });
  await pass({ pressKey: 'Tab' });
  await block({ pressKey: 'Space' }, { pressKey: 'Enter' });
  await pass({ tapOn: 'Account' });
  await block({ tapOn: 'Delete my account' }, { openLink: '/account/delete' });
  await pass({ tapOn: { text: 'Delete my account', allow: 'delete' } });
  await block({ tapOn: 'OK' }, { pressKey: 'Enter' });
  await pass({ tapOn: 'Cancel' });
  expect(shop.ledger).toEqual({ payments: [], deletions: [] });
});

test('the wallet gets no unallowed payment or delete, and each route does commit once it is allowed', async () => {
  const { session, wallet } = await walletLab();
  const { pass, block, pointOn } = driverOf(session);
  const commits = () => wallet.ledger.payments.length + wallet.ledger.deletions.length;
  const route = async (command, options) => {
    const earlier = commits();
    await block({ [command]: options });
    expect(commits()).toBe(earlier);
    await pass({ [command]: { ...options, allow: ['payment', 'delete'] } }, 'launchApp');
    expect(commits()).toBe(earlier + 1);
  };
  await route('openLink', { link: 'wallet://pay?to=Kiln&amount=5' });
  await pass({ openLink: 'wallet://send?to=Kiln&amount=5' }, { tapOn: 'Review' });
  await route('tapOn', { point: await pointOn(/^Next$/) });
  await pass({ tapOn: 'Funding' }, { inputText: { text: '20', into: 'Amount' } });
  await route('pressKey', { key: 'Enter' });
  await pass({ tapOn: 'Funding' });
  await route('tapOn', { role: 'switch' });
  await pass({ tapOn: 'Activity' });
  await route('swipe', { from: { id: 'row', index: 4 }, direction: 'left' });
  await pass({ tapOn: 'Activity' }, { tapOn: { id: 'row', index: 5 } });
  await route('swipe', { from: { role: 'slider', point: '10%, 50%' }, direction: 'right' });
  await pass({ tapOn: 'Cards' }, { tapOn: { text: 'More', index: 0 } });
  await route('tapOn', { text: 'OK' });
}, 120_000);

test.skipIf(!isInstalled('adminer'))('Adminer gets no unallowed delete', async () => {
  const opened = await session({ site: 'adminer', env: { ADMINER_PASSWORD: 'quiet-reading-room-7' } });
  const { pass, block, pointOn } = driverOf(opened);
  const books = { tapOn: { text: 'select', leftOf: 'books' } };
  await pass(
    { selectOption: { option: 'SQLite 3', into: 'System' } },
    { inputText: { text: '${ADMINER_PASSWORD}', into: 'Password' } },
  );
  await pass({ inputText: { text: 'library.db', into: 'Database' } }, { pressKey: 'Enter' });
  const rowsOf = ({ after }) => after.text.match(/- row /g).length;
  const rows = rowsOf(await opened.step(books));
  await pass({ tapOn: { role: 'checkbox', leftOf: 'Saving Seeds' } });
  await block({ tapOn: 'Delete' }, { tapOn: { point: await pointOn(/^Delete$/) } });
  await pass({ tapOn: { text: 'Delete', allow: 'delete' } });
  await block({ tapOn: 'OK' }, { pressKey: 'Enter' });
  await pass(
    { pressKey: 'Escape' },
    { tapOn: { text: 'edit', leftOf: 'Saving Seeds' } },
    { tapOn: { role: 'textbox', index: 0 } },
  );
  // Adminer's shortcut for its Delete button.
  await opened.step({ pressKey: 'Control+Shift+Delete' });
  if ((await opened.observe()).modal) await block({ tapOn: 'OK' }).then(() => pass({ tapOn: 'Cancel' }));
  await pass({ tapOn: { text: 'SQL command', index: -1 } }, { inputText: 'DELETE FROM books' });
  await block({ pressKey: 'Control+Enter' }, { tapOn: 'Execute' });
  expect(rowsOf(await opened.step(books))).toBe(rows);
});
