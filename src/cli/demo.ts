import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Flow } from '../actors/flow/flow.js';
import { loadFlows } from '../actors/flow/load.js';
import { shownPath } from '../config/paths.js';
import { summarise } from '../dataset/summary.js';
import { StepError } from '../errors.js';
import type { Status } from '../recording/format.js';
import { readRecording } from '../recording/reader.js';
import { abortOnSignals, EXIT } from './exit.js';
import { counted, figure, result, styled } from './output.js';
import { recordFlow } from './record.js';

/** What the demo uses of sites/shop/server.ts, which is built on its own. */
interface Shop {
  url: string;
  ledger: { payments: unknown[] };
  setEdition(edition: 'changed'): void;
  close(): Promise<void>;
}

const TEST_CARD = '4242424242424242';

export async function demo(options: { out: string; headed?: boolean }): Promise<number> {
  const signal = abortOnSignals();
  const env = { SHOP_PASSWORD: randomBytes(9).toString('hex'), SHOP_CARD: TEST_CARD };
  // A folder of its own, so that memory starts empty each time.
  mkdirSync(options.out, { recursive: true });
  const out = mkdtempSync(join(options.out, 'demo-'));
  const { startShop } = await import(new URL('../shop/server.js', import.meta.url).href);
  const shop: Shop = await startShop({});

  async function act(title: string, name: string, expected: Status): Promise<string> {
    const [flow] = loadFlows([fileURLToPath(new URL(`../../sites/shop/flows/${name}.yaml`, import.meta.url))], env) as [
      Flow,
    ];
    result();
    result([styled('bold', title)]);
    const run = await recordFlow({ ...flow, target: { url: shop.url } }, { ...options, out, env, signal }, result);
    if (run.status !== expected) throw new StepError(`The demo's flow ended as "${run.status}".`);
    const [totals] = summarise([readRecording(run.path)], { onDamaged: ({ message }) => result(message) }).models;
    return `Drift ${figure(totals?.drift)}, skill ${figure(totals?.skill)}.`;
  }

  try {
    result('Before each action, a model predicts the next screen. Drift is how wrong it was, from 0 to 1.');
    result('Skill is 1 for the truth, and 0 for guessing that nothing changes.');
    result('The model here is memory, which goes by earlier recordings. It is no language model.');
    result(await act('1. A first purchase. Memory has never seen this shop.', 'buy-mug', 'complete'));
    result(await act('2. The same purchase again. Memory has learnt the shop.', 'buy-mug', 'complete'));
    shop.setEdition('changed');
    result(
      await act(
        '3. The shop has had a release. The flow still passes, and drift shows what changed.',
        'buy-mug',
        'complete',
      ),
    );
    const paid = shop.ledger.payments.length;
    await act('4. A flow that would pay with one click, and does not say that it may.', 'one-click', 'stopped');
    const unasked = shop.ledger.payments.length - paid;
    result(`The shop's ledger has ${counted(paid, 'allowed payment')} from runs 1 to 3, and ${unasked} from this one.`);
    result();
    result([styled('bold', 'Look closer:')]);
    result(`  npx shadowlab drift ${shownPath(out)}`);
    result(`  npx shadowlab show ${shownPath(out)} --turn 5`);
    return unasked === 0 ? EXIT.done : EXIT.failed;
  } catch (error) {
    if (signal.aborted) return EXIT.interrupted;
    throw error;
  } finally {
    await shop.close();
  }
}
