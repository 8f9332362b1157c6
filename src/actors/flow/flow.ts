import type { DeviceProfile } from '../../config/device.js';
import type { SiteProfile } from '../../config/site.js';
import type { Selector } from '../../screen/selector.js';
import type { Step } from '../../screen/step.js';

/** A checked flow with its subflows inlined. Its texts still hold their `${NAME}`s, so that secrets stay names. */
export interface Flow {
  /** An absolute path. */
  file: string;
  name: string;
  goal?: string;
  /**
   * A header's `url` beside its `site` has become the profile's URL. It and the `appId` may hold variables. Beside a
   * `url` or a `site`, the `device` is the one that a `switchTo` goes to.
   */
  target: { url?: string; site?: SiteProfile; appId?: string; device?: DeviceProfile };
  /** A value may refer to the entries before it and to the environment. An entry hides the environment's. */
  env: Record<string, string>;
  /** The environment's variables that are not secret. */
  publicVariables: string[];
  commands: FlowCommand[];
  /** Runs last, whether or not the commands passed. */
  onComplete: FlowCommand[];
}

export type FlowCommand = {
  /** `file:line:column` */
  place: string;
} & (
  | { kind: 'step'; step: Step }
  /** `env` works as the flow's does, inside the group only. `when` does not see it. */
  | { kind: 'group'; when?: Condition; env: Record<string, string>; optional: boolean; commands: FlowCommand[] }
  | { kind: 'repeat'; times?: number; while?: Condition; optional: boolean; commands: FlowCommand[] }
);

/** Every field that is set must hold. */
export interface Condition {
  visible?: Selector;
  notVisible?: Selector;
  /** `web`, `android` or `ios`. */
  platform?: string;
}
