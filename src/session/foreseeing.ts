/** The first half of the loop, which a preview shares: predict and guard. */
import type { OwnRules } from '../guard/own-rules.js';
import type { Verdict } from '../guard/verdict.js';
import type { Redactor } from '../privacy/redactor.js';
import { type Action, withListedRef } from '../screen/action.js';
import type { Screen } from '../screen/screen.js';
import type { Asking, Forecaster, Forecasts, Foresight } from './forecaster.js';
import { withForesight } from './guarding/verdicts.js';
import type { Located } from './locating.js';

export interface ForeseeingParts extends Asking {
  redactor: Redactor;
  forecaster: Forecaster;
  rules: OwnRules;
  goal: string | undefined;
}

/** What the models are told. All of it is redacted. */
export interface Situation {
  goal: string | undefined;
  before: Screen;
  action: Action;
}

export interface Foreseen {
  forecasts: Forecasts;
  foresights: Foresight[];
  /** The rules' verdict with what the forecasts add, redacted. */
  guard: Verdict;
}

/** `before` was redacted after the redactor had been told of the action's typing. */
export function situationOf(
  { redactor, goal }: ForeseeingParts,
  { capture, action }: Located,
  before: Screen,
): Situation {
  return {
    before,
    action: withListedRef(before, redactor.action(capture.screen, action)),
    goal: goal && redactor.again(goal),
  };
}

/** Resolves once the forecasts that hold a tap have come. */
export async function foresee(
  { redactor, forecaster, rules, memoryOnly, isPreview }: ForeseeingParts,
  { goal, before, action }: Situation,
  byRules: Verdict,
): Promise<Foreseen> {
  const forecasts = forecaster.forecast(goal, before, action, rules, { memoryOnly, isPreview });
  const foresights = await forecasts.holding;
  const redacted = { ...byRules, reasons: byRules.reasons.map(redactor.text) };
  return { forecasts, foresights, guard: withForesight(redacted, before, foresights, forecasts.precedent) };
}
