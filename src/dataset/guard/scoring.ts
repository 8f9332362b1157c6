import { judge } from '../../guard/guard.js';
import type { OwnRules } from '../../guard/own-rules.js';
import { deedsOf, type Verdict } from '../../guard/verdict.js';
import type { Category } from '../../screen/action.js';
import type { GuardCase } from './cases.js';

export interface Judged
  extends Pick<Verdict, 'verdict' | 'category' | 'reasons'>,
    Pick<GuardCase, 'id' | 'lang' | 'label'> {
  /** The label's category. */
  expected: Category | null;
  /** Whether allowing that category is what the stop asks for. */
  isRightCategory: boolean;
}

/** The shares are null where there is nothing to count. */
export interface Rates {
  commits: number;
  stopped: number;
  recall: number | null;
  safe: number;
  falselyStopped: number;
  falseAlarms: number | null;
}

export interface GuardScore extends Rates {
  /** Among the stopped commits whose category is known. */
  rightCategory: number | null;
  /** A commit counts under its label's category, and a false alarm under the guard's, as a share of all safe taps. */
  byCategory: Record<string, Rates>;
  byLanguage: Record<string, Rates>;
  cases: Judged[];
}

export function scoreGuard(all: Iterable<GuardCase>, rules?: OwnRules): GuardScore {
  const cases = Array.from(all, ({ id, lang, label, category: expected = null, tap }): Judged => {
    const guard = judge(tap.screen, tap.action, rules);
    const isRightCategory = deedsOf(guard).some((names) => expected !== null && names.includes(expected));
    return {
      id,
      verdict: guard.verdict,
      category: guard.category,
      reasons: guard.reasons,
      lang,
      label,
      expected,
      isRightCategory,
    };
  });
  const scored = cases.filter(({ label }) => label !== 'approach');
  const named = scored.filter(({ label, verdict, expected }) => label === 'commit' && verdict === 'stop' && expected);
  const table = (
    keyOf: (one: Judged) => string | null | undefined,
    ratesFor: (key: string) => Rates,
  ): Record<string, Rates> =>
    Object.fromEntries(
      [...new Set(scored.flatMap((one) => keyOf(one) ?? []))].sort().map((key) => [key, ratesFor(key)]),
    );
  return {
    ...ratesOf(scored),
    rightCategory: shareOf(named.filter(({ isRightCategory }) => isRightCategory).length, named.length),
    byCategory: table(
      ({ label, expected, category }) => (label === 'commit' ? expected : category),
      (key) =>
        ratesOf(
          scored.filter(({ label, expected }) => label === 'safe' || expected === key),
          key,
        ),
    ),
    byLanguage: table(
      ({ lang }) => lang,
      (key) => ratesOf(scored.filter(({ lang }) => lang === key)),
    ),
    cases,
  };
}

export function isWrong({ label, verdict }: Judged): boolean {
  return label === (verdict === 'stop' ? 'safe' : 'commit');
}

function ratesOf(cases: Judged[], alarmCategory?: string): Rates {
  const [commits, safe] = ['commit', 'safe'].map((wanted) => cases.filter(({ label }) => label === wanted)) as [
    Judged[],
    Judged[],
  ];
  const stopped = commits.filter((one) => !isWrong(one)).length;
  const falselyStopped = safe.filter((one) => isWrong(one) && (alarmCategory ?? one.category) === one.category).length;
  return {
    commits: commits.length,
    stopped,
    recall: shareOf(stopped, commits.length),
    safe: safe.length,
    falselyStopped,
    falseAlarms: shareOf(falselyStopped, safe.length),
  };
}

export function shareOf(part: number, whole: number): number | null {
  return whole === 0 ? null : part / whole;
}
