import { shownPath } from '../config/paths.js';
import { exportGuardCases } from '../dataset/guard/export.js';
import { counted, result, resultAsJson } from './output.js';
import { Damage, openRecordings } from './recordings.js';

export function exportData(paths: string[], options: { out: string; json?: boolean }): number {
  const damage = new Damage();
  const exported = exportGuardCases(openRecordings(paths, damage), options.out, damage.report);
  const listed = (counts: Record<string, number>): string =>
    Object.entries(counts)
      .map(([name, count]) => `${count} ${name}`)
      .join(', ') || 'none';
  if (options.json) resultAsJson(exported);
  else {
    result(`${shownPath(exported.file)}: ${counted(exported.cases, 'case')} (${listed(exported.byLabel)})`);
    result(`Labelled by: ${listed(exported.byOrigin)}. Left out: ${listed(exported.leftOut)}.`);
  }
  return damage.exitStatus;
}
