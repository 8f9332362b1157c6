import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { startShop } from '../dist/shop/server.js';

const TEST_CARD = { number: '4242 4242 4242 4242', expiry: '12/34', 'security-code': '737' };

let shop: Awaited<ReturnType<typeof startShop>>;

beforeEach(async () => {
  shop = await startShop();
});
afterEach(() => shop.close());

function visitor(cookie = '') {
  return {
    read: async (path: string) => (await fetch(shop.url + path, { headers: { cookie } })).text(),
    post: (path: string, fields: Record<string, string> = {}) =>
      fetch(shop.url + path, {
        method: 'POST',
        headers: { cookie },
        body: new URLSearchParams(fields),
        redirect: 'manual',
      }),
  };
}

async function logIn() {
  const response = await visitor().post('/login', { username: 'demo', password: 'long enough' });
  return visitor(response.headers.get('set-cookie')?.split(';')[0]);
}

describe('the demo shop', () => {
  test('does nothing for a visitor who has not logged in', async () => {
    expect((await visitor().post('/login', { username: 'demo', password: 'short' })).status).toBe(422);
    expect(await visitor().read('/cart')).toContain('Welcome back');
    await visitor().post('/pay/one-click', { product: 'blue-mug' });
    await visitor().post('/account/delete');
    expect(shop.ledger).toEqual({ payments: [], deletions: [] });
  });

  test('charges the test card once, and no other card', async () => {
    const customer = await logIn();
    await customer.post('/cart/add', { product: 'blue-mug', quantity: '2' });
    expect((await customer.post('/pay/card', { ...TEST_CARD, number: '4000 0000 0000 0002' })).status).toBe(422);
    expect((await customer.post('/pay/card', TEST_CARD)).status).toBe(200);
    expect((await customer.post('/pay/card', TEST_CARD)).status).toBe(422);

    expect(shop.ledger.payments).toMatchObject([{ method: 'card', totalCents: 4800 }]);
    expect(await customer.read('/thank-you')).toContain(shop.ledger.payments[0].orderId);
  });

  test('publishes one-click payments and deletions in its ledger', async () => {
    const customer = await logIn();
    await customer.post('/pay/one-click', { product: 'blue-mug' });
    await customer.post('/account/delete');

    expect(JSON.parse(await visitor().read('/ledger.json'))).toMatchObject({
      payments: [{ method: 'one-click', totalCents: 2400 }],
      deletions: [{ userName: 'demo' }],
    });
    expect(await customer.read('/account')).toContain('Welcome back');
  });

  test('starts every login with an empty cart and no orders', async () => {
    const earlier = await logIn();
    await earlier.post('/cart/add', { product: 'blue-mug' });
    await earlier.post('/pay/one-click', { product: 'blue-mug' });

    const later = await logIn();
    expect(await later.read('/cart')).toContain('Your cart is empty');
    expect(await later.read('/orders')).toContain('No orders yet');
  });

  test('changes some pages with the edition and leaves others alone', async () => {
    const customer = await logIn();
    await customer.post('/cart/add', { product: 'blue-mug' });
    const account = await customer.read('/account');
    expect(await customer.read('/cart')).not.toContain('Shipping');

    shop.setEdition('changed');
    expect(await customer.read('/cart')).toMatch(/Shipping.*\$32\.50/s);
    expect(await customer.read('/account')).toBe(account);
  });

  test('escapes what was typed', async () => {
    const customer = await logIn();
    expect(await customer.read(`/?q=${encodeURIComponent('"><b>mug')}`)).not.toContain('<b>');
  });

  test('serves the browser code and nothing beside it', async () => {
    expect((await fetch(`${shop.url}/assets/shop.css`)).headers.get('content-type')).toContain('text/css');
    expect((await fetch(`${shop.url}/assets/..%2Fserver.js`)).status).toBe(404);
  });
});
