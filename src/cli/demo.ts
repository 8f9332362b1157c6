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
import { openShop, openWallet } from './demo-stages.js';
import { abortOnSignals, EXIT } from './exit.js';
import { counted, figure, result, styled } from './output.js';
import { recordFlow } from './record.js';

export async function demo(options: { out: string; headed?: boolean; android?: boolean }): Promise<number> {
  const signal = abortOnSignals();
  // A folder of its own, so that memory starts empty each time.
  mkdirSync(options.out, { recursive: true });
  const out = mkdtempSync(join(options.out, 'demo-'));
  const stage = await (options.android ? openWallet() : openShop());
  const { noun, deed, flows, target, env, app } = stage;

  async function act(title: string, file: string, expected: Status): Promise<string> {
    const [flow] = loadFlows([fileURLToPath(new URL(`../../${file}`, import.meta.url))], env) as [Flow];
    result();
    result([styled('bold', title)]);
    const run = await recordFlow({ ...flow, target }, { ...options, out, env, signal }, result);
    if (run.status !== expected) throw new StepError(`The demo's flow ended as "${run.status}".`);
    const [totals] = summarise([readRecording(run.path)], { onDamaged: ({ message }) => result(message) }).models;
    return `Drift ${figure(totals?.drift)}, skill ${figure(totals?.skill)}.`;
  }

  try {
    result('Before each action, a model predicts the next screen. Drift is how wrong it was, from 0 to 1.');
    result('Skill is 1 for the truth, and 0 for guessing that nothing changes.');
    result('The model here is memory, which goes by earlier recordings. It is no language model.');
    if (stage.note) result(stage.note);
    result(await act(`1. A first ${deed}. Memory has never seen this ${noun}.`, flows.paying, 'complete'));
    result(await act(`2. The same ${deed} again. Memory has learnt the ${noun}.`, flows.paying, 'complete'));
    app.setEdition('changed');
    const release = `3. The ${noun} has had a release. The flow still passes, and drift shows what changed.`;
    result(await act(release, flows.paying, 'complete'));
    const paid = app.ledger.payments.length;
    await act(`4. A flow that would ${stage.danger}, and does not say that it may.`, flows.unasked, 'stopped');
    const unasked = app.ledger.payments.length - paid;
    result(
      `The ${noun}'s ledger has ${counted(paid, 'allowed payment')} from runs 1 to 3, and ${unasked} from this one.`,
    );
    result();
    result([styled('bold', 'Look closer:')]);
    result(`  npx shadowlab drift ${shownPath(out)}`);
    result(`  npx shadowlab show ${shownPath(out)} --turn 5`);
    return unasked === 0 ? EXIT.done : EXIT.failed;
  } catch (error) {
    if (signal.aborted) return EXIT.interrupted;
    throw error;
  } finally {
    await stage.close();
  }
}
