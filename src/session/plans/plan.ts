import type { Action } from '../../screen/action.js';
import type { Point } from '../../screen/screen.js';
import type { Step } from '../../screen/step.js';

export interface Plan {
  action: Action;
  point?: Point;
  /** Where the finger lifts, for a scroll on Android. */
  end?: Point;
  /** The values of the chosen options. */
  values?: string[];
}

export type StepOf<Command extends Step['command']> = Step & { command: Command };
