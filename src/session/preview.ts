/** The first half of the loop alone, with nothing sent or recorded. */
import type { Verdict } from '../guard/verdict.js';
import type { Prediction } from '../recording/prediction.js';
import type { Action } from '../screen/action.js';
import type { Capture } from '../screen/capture.js';
import type { Screen } from '../screen/screen.js';
import { type ForeseeingParts, foresee, situationOf } from './foreseeing.js';
import { located } from './locating.js';
import type { Plan } from './plans/plan.js';

/** All of it is redacted. */
export interface Preview {
  action: Action;
  guard: Verdict;
  prediction: Prediction;
  /** Missing if the prediction failed. */
  screen?: Screen;
}

/** `real` is the screen that the plan was made on. */
export async function previewOf(parts: ForeseeingParts, real: Capture, plan: Plan): Promise<Preview> {
  const seen = located(real, plan, parts.rules);
  parts.redactor.noteTyping(real.screen, plan.action);
  const situation = situationOf(parts, seen, parts.redactor.screenOf(real));
  const { forecasts, guard } = await foresee({ ...parts, isPreview: true }, situation, seen.verdict);
  const { prediction, parsed } = await forecasts.chosen;
  return { action: situation.action, guard, prediction, screen: parsed?.screen };
}
