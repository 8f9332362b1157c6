import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Flow } from '../actors/flow/flow.js';
import { loadFlows } from '../actors/flow/load.js';
import { shownPath } from '../config/paths.js';
import { measure } from '../dataset/drift/measure.js';
import { predictAll } from '../dataset/predict/predict.js';
import { StepError } from '../errors.js';
import type { Status } from '../recording/format.js';
import { createOut } from '../recording/writer.js';
import { writeReport } from '../report/file/write.js';
import { openShop, openWallet } from './demo-stages.js';
import { abortOnSignals, EXIT } from './exit.js';
import { counted, figure, result, styled } from './output.js';
import { recordFlow } from './record.js';
import { Damage, openRecordings } from './recordings.js';

/** How many steps ahead the report follows the error. */
const HORIZON = 3;

export async function demo(options: { out: string; headed?: boolean; android?: boolean }): Promise<number> {
  const signal = abortOnSignals();
  createOut(options.out);
  // A folder of its own, so that memory starts empty each time.
  const out = mkdtempSync(join(options.out, 'demo-'));
  const stage = await (options.android ? openWallet() : openShop());
  const { noun, deed, flows, target, env, app } = stage;

  const damage = new Damage();
  const onDamaged = damage.report;

  async function act(name: string, title: string, file: string, expected: Status): Promise<string> {
    const [flow] = loadFlows([fileURLToPath(new URL(`../../${file}`, import.meta.url))], env) as [Flow];
    result();
    result([styled('bold', title)]);
    const run = await recordFlow({ ...flow, name, target }, { ...options, out, env, signal }, result);
    if (run.status !== expected) throw new StepError(`The demo's flow ended as "${run.status}".`);
    const recordings = openRecordings([run.path], damage);
    // Now, while the folder holds only the runs that memory had for its first predictions.
    await predictAll(recordings, [run.path], { model: 'memory', horizon: HORIZON }, { signal, onDamaged });
    const [totals] = measure(recordings, { onDamaged }).summary.models;
    return `Drift ${figure(totals?.drift)}, skill ${figure(totals?.skill)}.`;
  }

  try {
    result('Before each action, a model predicts the next screen. Drift is how wrong it was, from 0 to 1.');
    result('Skill is 1 for the truth, and 0 for guessing that nothing changes.');
    result('The model here is memory, which goes by earlier recordings. It is no language model.');
    if (stage.note) result(stage.note);
    result(
      await act(`First ${deed}`, `1. A first ${deed}. Memory has never seen this ${noun}.`, flows.paying, 'complete'),
    );
    result(
      await act(`Same ${deed}`, `2. The same ${deed} again. Memory has learnt the ${noun}.`, flows.paying, 'complete'),
    );
    app.setEdition('changed');
    const release = `3. The ${noun} has had a release. The flow still passes, and drift shows what changed.`;
    result(await act('After a release', release, flows.paying, 'complete'));
    const paid = app.ledger.payments.length;
    await act(
      'Unasked payment',
      `4. A flow that would ${stage.danger}, and does not say that it may.`,
      flows.unasked,
      'stopped',
    );
    const unasked = app.ledger.payments.length - paid;
    result(
      `The ${noun}'s ledger has ${counted(paid, 'allowed payment')} from runs 1 to 3, and ${unasked} from this one.`,
    );
    result();
    result([styled('bold', 'Look closer:')]);
    result(`  npx shadowlab drift ${shownPath(out)}`);
    result(`  npx shadowlab view ${shownPath(out)}`);
    const report = join(out, 'report.html');
    await writeReport(openRecordings([out], damage), report, { onDamaged, signal });
    result();
    result([styled('bold', 'Open the report to see each predicted screen beside the true one:')]);
    result(`  ${pathToFileURL(report)}`);
    return unasked === 0 ? EXIT.done : EXIT.failed;
  } catch (error) {
    if (signal.aborted) return EXIT.interrupted;
    throw error;
  } finally {
    await stage.close();
  }
}
