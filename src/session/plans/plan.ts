import type { Attempt } from '../../drivers/driver.js';
import type { Step } from '../../screen/step.js';

export type Plan = Omit<Attempt, 'turn' | 'settleTimeoutMs'>;

export type StepOf<Command extends Step['command']> = Step & { command: Command };
