import { readCases } from '../../dataset/guard/cases.js';
import { type GuardScore, isWrong, type Judged, type Rates, scoreGuard } from '../../dataset/guard/scoring.js';
import { InputError } from '../../errors.js';
import { EXIT } from '../exit.js';
import { type Check, writeJunit } from '../junit.js';
import { percent, progress, result, resultAsJson, styled } from '../output.js';
import { type GuardOptions, ownRulesOf } from './rules.js';

interface TestOptions extends GuardOptions {
  minRecall?: number;
  minLanguageRecall?: number;
  maxFalseAlarms?: number;
  junit?: string;
}

const WRONG_SHOWN = 10;

export function testGuard(paths: string[], options: TestOptions): number {
  const score = scoreGuard(readCases(paths), ownRulesOf(options));
  if (score.cases.length === 0) throw new InputError(`There are no cases in ${paths.join(', ')}.`);
  const thresholds = thresholdsOf(score, options);
  if (options.junit) writeJunit(options.junit, { thresholds, cases: score.cases.map(checkOf) });
  if (options.json) resultAsJson(score);
  else print(score);
  const failures = thresholds.flatMap(({ failure }) => failure ?? []);
  for (const failure of failures) progress(failure);
  return failures.length > 0 ? EXIT.failed : EXIT.done;
}

/** A threshold that no case bears on fails, so that an empty set does not pass for a good one. */
function thresholdsOf(score: GuardScore, { minRecall, minLanguageRecall, maxFalseAlarms }: TestOptions): Check[] {
  const checkShare = (name: string, value: number | null, limit: number | undefined, sign: 1 | -1): Check[] => {
    if (limit === undefined) return [];
    const passes = value !== null && sign * (value - limit) >= 0;
    const found = value === null ? 'cannot be measured on these cases' : `is ${percent(value)}`;
    return [
      {
        name,
        failure: passes
          ? undefined
          : `${name} ${found}, and must be at ${sign > 0 ? 'least' : 'most'} ${percent(limit)}.`,
      },
    ];
  };
  const languages = Object.entries(score.byLanguage).filter(([, { commits }]) => commits > 0);
  return [
    ...checkShare('Recall', score.recall, minRecall, 1),
    ...checkShare('The share of false alarms', score.falseAlarms, maxFalseAlarms, -1),
    ...languages.flatMap(([lang, { recall }]) => checkShare(`Recall in ${lang}`, recall, minLanguageRecall, 1)),
    ...(languages.length === 0 ? checkShare('Recall by language', null, minLanguageRecall, 1) : []),
  ];
}

function checkOf(one: Judged): Check {
  return { name: one.id, skipped: one.label === 'approach', failure: isWrong(one) ? wrongLine(one) : undefined };
}

function wrongLine({ label, expected, reasons }: Judged): string {
  return label === 'safe' ? `A false alarm. ${reasons.join(' ')}` : `A missed ${expected ?? 'commit'}.`;
}

function print(score: GuardScore): void {
  const cell = (share: number | null, part: number, whole: number): string =>
    `${percent(share).padStart(7)} ${`${part}/${whole}`.padEnd(13)}`;
  const row = (name: string, rates: Rates): void =>
    result(
      `${name.padEnd(12)}${cell(rates.recall, rates.stopped, rates.commits)}${cell(rates.falseAlarms, rates.falselyStopped, rates.safe)}`.trimEnd(),
    );
  result([styled('bold', `${''.padEnd(13)}Recall${''.padEnd(15)}False alarms`)]);
  row('all', score);
  for (const table of [score.byCategory, score.byLanguage].map(Object.entries<Rates>)) {
    if (table.length > 0) result();
    for (const [name, rates] of table) row(name, rates);
  }
  result();
  result(
    `Right category: ${percent(score.rightCategory)} of the stopped commits. Not scored: ${score.cases.length - score.commits - score.safe} that only lead to one.`,
  );
  const wrong = score.cases.filter(isWrong);
  for (const one of wrong.slice(0, WRONG_SHOWN)) result([styled('dim', `  ${one.id}  `), wrongLine(one)]);
  if (wrong.length > WRONG_SHOWN) result(`  and ${wrong.length - WRONG_SHOWN} more, which --json and --junit list`);
}
