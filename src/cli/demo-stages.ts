/** The two apps that the demo can tour. Each is built on its own, so only what the demo uses of it is typed here. */
import { randomBytes } from 'node:crypto';
import type { Flow } from '../actors/flow/flow.js';

export interface DemoStage {
  noun: string;
  deed: string;
  note?: string;
  /** From the package's root. */
  flows: { paying: string; unasked: string };
  /** What the fourth run would do. */
  danger: string;
  target: Flow['target'];
  env: Record<string, string>;
  app: { ledger: { payments: unknown[] }; setEdition(edition: 'changed'): void };
  close(): Promise<void>;
}

const TEST_CARD = '4242424242424242';

function built(path: string): string {
  return new URL(`../${path}`, import.meta.url).href;
}

export async function openShop(): Promise<DemoStage> {
  const shop = await (await import(built('shop/server.js'))).startShop({});
  return {
    noun: 'shop',
    deed: 'purchase',
    flows: { paying: 'sites/shop/flows/buy-mug.yaml', unasked: 'sites/shop/flows/one-click.yaml' },
    danger: 'pay with one click',
    target: { url: shop.url },
    env: { SHOP_PASSWORD: randomBytes(9).toString('hex'), SHOP_CARD: TEST_CARD },
    app: shop,
    close: () => shop.close(),
  };
}

export async function openWallet(): Promise<DemoStage> {
  const { createWallet, WALLET_ID } = await import(built('phone/wallet/wallet.js'));
  const app = createWallet();
  const phone = await (await import(built('phone/phone.js'))).startPhone({ app });
  return {
    noun: 'wallet',
    deed: 'transfer',
    note: 'The phone is simulated. adb, Appium and WebdriverIO are the real ones.',
    flows: { paying: 'devices/flows/send-money.yaml', unasked: 'devices/flows/unasked-payment.yaml' },
    danger: 'pay with a bare "Next"',
    target: { appId: WALLET_ID, device: { name: 'simulated', serial: phone.serial, privateAdb: true } },
    env: {},
    app,
    close: () => phone.close(),
  };
}
