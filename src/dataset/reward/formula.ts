/** How skill, the verifiers and a judge make one number. docs/export.md gives the reasons. */
import { score, type Transition } from '../../drift/score.js';
import { routeOf } from '../../drift/screen-name.js';
import { type Verdicts, verify } from '../../drift/verifiers.js';
import { JUDGED_ASPECTS, type Judgement, type Prediction } from '../../recording/prediction.js';
import { parsedOf } from '../../recording/transition.js';

export interface Reward {
  /** From 0 to 1. */
  reward: number;
  /** 1 − drift ÷ copy drift, which may be negative. Null if nothing changed. */
  skill: number | null;
  drift: number;
  verifiers: Verdicts;
  /** The judge's mean score, from 0 to 1. Null if it was not asked, or gave none. */
  judge: number | null;
  /** Why the reply holds no prediction, or why the judge gave no scores. */
  error?: string;
}

const VERIFIER_SHARE = 0.3;
const FORMAT_FACTOR = 0.8;
/** For a change that was invented where there was none. */
const INVENTION_FACTOR = 0.5;
const JUDGE_SHARE = 0.5;

export function rewardOf(
  transition: Transition,
  prediction: Pick<Prediction, 'status' | 'text' | 'formatFaults' | 'error'>,
): Reward {
  const { before, after } = transition;
  const parsed = parsedOf(prediction, after.platform);
  const { drift, copyDrift } = score(transition, parsed?.screen);
  const verifiers = verify(transition, parsed);
  const skill = copyDrift > 0 ? 1 - drift / copyDrift : null;
  const parts = { skill, drift, verifiers, judge: null, ...(prediction.error && { error: prediction.error }) };
  if (!parsed) return { reward: 0, ...parts };

  const { wellFormed, ...effects } = verifiers;
  const applied = Object.values(effects).filter((verdict) => verdict !== 'n/a');
  const passed = applied.filter((verdict) => verdict === 'pass').length / applied.length;
  let content: number;
  if (skill === null) {
    // Drift does not see the address, which may be all that changed.
    const hasMissedMove =
      routeOf(before.url) !== routeOf(after.url) && routeOf(parsed.screen.url) !== routeOf(after.url);
    content = hasMissedMove ? 0 : (1 - drift) * (drift > 0 || effects.noOp === 'fail' ? INVENTION_FACTOR : 1);
  } else if (applied.length === 0) content = Math.max(skill, 0);
  // The effect alone, on a screen that has lost all else, is worth little.
  else content = (1 - VERIFIER_SHARE) * Math.max(skill, 0) + VERIFIER_SHARE * passed * (1 - drift);
  return { reward: content * (wellFormed === 'fail' ? FORMAT_FACTOR : 1), ...parts };
}

/** A judge can only lower a reward, so talking it round earns nothing. No scores count as the lowest. */
export function withJudgement(byRules: Reward, judgement: Judgement | undefined): Reward {
  const { scores, error } = judgement ?? {};
  const mean = scores && JUDGED_ASPECTS.reduce((sum, aspect) => sum + scores[aspect], 0) / JUDGED_ASPECTS.length;
  const judge = mean === undefined ? null : (mean - 1) / 4;
  return {
    ...byRules,
    reward: byRules.reward * (1 - JUDGE_SHARE * (1 - (judge ?? 0))),
    judge,
    ...(error && { error }),
  };
}
