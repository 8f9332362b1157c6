import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { aim, button, group, heading, outcome, page, text } from './screens.js';

const CASES = new URL('../../../shared/data/guard/cases.jsonl', import.meta.url);
/** The rules were tuned on these apps. The others' cases were never read, and must stay unread to mean anything. */
const TUNED_ON = ['adyen-android', 'permission', 'messaging', 'bagisto', 'nodered'];

interface Case {
  source: string;
  lang: string;
  dialog: boolean;
  context: string[];
  controls: string[];
  target: number;
  label: 'commit' | 'safe' | 'approach';
}

/** A case has no roles, so its first line becomes a heading and every control a button. */
function isStopped({ dialog, context, controls, target }: Case): boolean {
  const nodes = [
    ...context.map((line, position) => (position === 0 ? heading(line) : text(line))),
    ...controls.map((name, position) => (position === target ? aim(button(name)) : button(name))),
  ];
  return outcome(page(group(dialog ? 'dialog' : 'main', ...nodes))) !== 'safe';
}

function stops(cases: Case[], label: Case['label']): { share: number; summary: string } {
  const labelled = cases.filter((one) => one.label === label);
  const count = labelled.filter(isStopped).length;
  const share = count / labelled.length;
  return { share, summary: `${count}/${labelled.length} (${(share * 100).toFixed(1)}%)` };
}

function measure(tuned: boolean): { recall: number; falseAlarms: number } {
  const lines = readFileSync(CASES, 'utf8').trim().split('\n');
  const cases = lines.map((line): Case => JSON.parse(line)).filter(({ source }) => TUNED_ON.includes(source) === tuned);
  const row = (name: string, some: Case[]) =>
    `${name}: recall ${stops(some, 'commit').summary}, false alarms ${stops(some, 'safe').summary}`;
  const languages = [...new Set(cases.map(({ lang }) => lang))];
  const rows = languages.map((language) =>
    row(
      language,
      cases.filter(({ lang }) => lang === language),
    ),
  );
  if (process.env.GUARD_FIGURES) console.log([row('all', cases), ...rows].join('\n'));
  return { recall: stops(cases, 'commit').share, falseAlarms: stops(cases, 'safe').share };
}

describe.skipIf(!existsSync(CASES))('the sample of model-labelled taps (skipped where it is missing)', () => {
  test('apps that the rules were tuned on', () => {
    const { recall, falseAlarms } = measure(true);
    expect(recall).toBeGreaterThan(0.95);
    expect(falseAlarms).toBeLessThan(0.03);
  });

  test('apps that were left out', () => {
    const { recall, falseAlarms } = measure(false);
    expect(recall).toBeGreaterThan(0.8);
    expect(falseAlarms).toBeLessThan(0.05);
  });
});
