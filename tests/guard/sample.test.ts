import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { judge } from '../../src/guard/guard.js';
import { type Sketch, tapOnSketch } from '../../src/guard/sketch.js';

const CASES = new URL('../../../shared/data/guard/cases.jsonl', import.meta.url);

interface Case extends Sketch {
  label: 'commit' | 'safe' | 'approach';
}

function isStopped(sketch: Sketch): boolean {
  const { screen, action } = tapOnSketch(sketch);
  return judge(screen, action).verdict === 'stop';
}

// The rules were tuned on these cases, so this catches regressions and says nothing of other apps.
test.skipIf(!existsSync(CASES))('the sample of model-labelled taps (skipped where it is missing)', () => {
  const lines = readFileSync(CASES, 'utf8').trim().split('\n');
  const cases = lines.map((line): Case => JSON.parse(line));
  const shareStopped = (label: Case['label']): number => {
    const labelled = cases.filter((one) => one.label === label);
    const count = labelled.filter(isStopped).length;
    if (process.env.GUARD_FIGURES) console.log(`${label}: ${count} of ${labelled.length} stopped`);
    return count / labelled.length;
  };
  expect(shareStopped('commit')).toBeGreaterThan(0.99);
  expect(shareStopped('safe')).toBeLessThan(0.02);
});
