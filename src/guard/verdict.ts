import type { Category } from '../screen/action.js';

/** `profile` is a user's own rule, and `precedent` an earlier turn in which the same action proved sensitive. */
export const SOURCES = ['rules', 'profile', 'prediction', 'precedent', 'request'] as const;
export type Source = (typeof SOURCES)[number];

/** Plain JSON, as stored in recordings. */
export interface Verdict {
  verdict: 'safe' | 'stop';
  category: Category | null;
  /** Sentences for a person. Screen text stands in JSON quotes. */
  reasons: string[];
  /** One entry for each deed: the categories of which any one allows it, its own first. Missing when safe. */
  deeds?: Category[][];
  /** What called for the stop. Missing when safe. */
  sources?: Source[];
}

/** One sensitive deed that a rule or a prediction points to. */
export interface Finding {
  category: Category;
  /** Another honest name for the same deed, as `account` is for deleting an account. */
  alias?: Category;
  reason: string;
}

export function safeVerdict(): Verdict {
  return { verdict: 'safe', category: null, reasons: [] };
}

export function deedsOf({ verdict, category, deeds }: Verdict): Category[][] {
  return verdict === 'safe' ? [] : (deeds ?? [[category ?? 'unknown']]);
}

/** Adds a stop. A finding about a deed that the verdict already names adds only its reason. */
export function withFinding(verdict: Verdict, { category, alias, reason }: Finding, source: Source): Verdict {
  const names = alias ? [category, alias] : [category];
  const deeds = deedsOf(verdict);
  const known = deeds.some((deed) => deed.some((name) => names.includes(name)));
  return {
    verdict: 'stop',
    category: verdict.category === null || verdict.category === 'unknown' ? category : verdict.category,
    reasons: [...verdict.reasons, reason],
    deeds: known ? deeds : [...deeds, names],
    sources: [...new Set([...(verdict.sources ?? []), source])],
  };
}

/** The category that still has to be allowed, or undefined if the action may go. */
export function missingAllowance(verdict: Verdict, allowed: readonly Category[]): Category | undefined {
  return deedsOf(verdict).find((names) => !names.some((name) => allowed.includes(name)))?.[0];
}

/** All that would have to be allowed besides. */
export function missingAllowances(verdict: Verdict, allowed: readonly Category[]): Category[] {
  const next = missingAllowance(verdict, allowed);
  return next ? [next, ...missingAllowances(verdict, [...allowed, next])] : [];
}
