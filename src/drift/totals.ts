import type { Score } from './score.js';

/** Each figure is null where there is no turn to take it from. */
export interface Totals {
  turns: number;
  drift: number | null;
  copyDrift: number | null;
  /** 1 − Σ drift ÷ Σ copy drift: 1 for the truth, 0 for a copy. Null if nothing changed. */
  skill: number | null;
  changeF1: number | null;
}

export function totalsOf(scores: readonly Score[]): Totals {
  const drift = mean(scores.map((score) => score.drift));
  const copyDrift = mean(scores.map((score) => score.copyDrift));
  return {
    turns: scores.length,
    drift,
    copyDrift,
    skill: drift !== null && copyDrift ? 1 - drift / copyDrift : null,
    changeF1: mean(scores.flatMap((score) => score.changeF1 ?? [])),
  };
}

function mean(values: number[]): number | null {
  return values.length > 0 ? values.reduce((sum, value) => sum + value, 0) / values.length : null;
}
