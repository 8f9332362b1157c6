import { resolve } from 'node:path';
import { shownPath } from '../config/paths.js';
import type { InputError } from '../errors.js';
import { writeReport } from '../report/file/write.js';
import { abortOnSignals, EXIT } from './exit.js';
import { counted, result, resultAsJson } from './output.js';
import { Damage, openRecordings } from './recordings.js';

export async function report(paths: string[], options: { out: string; json?: boolean }): Promise<number> {
  const damage = new Damage();
  const unreadable: InputError[] = [];
  // The page names them too.
  const keep = (error: InputError): void => {
    unreadable.push(error);
    damage.report(error);
  };
  const recordings = openRecordings(paths, Object.assign(new Damage(), { report: keep }), { simulated: true });
  const path = resolve(options.out);
  const signal = abortOnSignals();
  const bytes = await writeReport(recordings, path, { unreadable, onDamaged: damage.report, signal }).catch((error) => {
    if (!signal.aborted) throw error;
  });
  if (bytes === undefined) return EXIT.interrupted;
  const turns = recordings.reduce((sum, recording) => sum + recording.turns.length, 0);
  if (options.json) resultAsJson({ path, bytes, recordings: recordings.length, turns });
  else {
    const size = `${(bytes / 1e6).toFixed(1)} MB`;
    result(`${shownPath(path)}  ${counted(recordings.length, 'recording')}, ${counted(turns, 'turn')}, ${size}`);
  }
  return damage.exitStatus;
}
