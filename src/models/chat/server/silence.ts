import type { ResolvedModel } from '../../../config/model-profile.js';

export interface Watch {
  /** Aborts after too long a silence, with an explanation as its reason. */
  signal: AbortSignal;
  heard(): void;
  stop(): void;
}

/**
 * Times out on silence, never on length. A request that has not begun may be queued behind our others on a server
 * with few slots, so its clock starts again whenever any of them is heard.
 */
export class SilenceWatcher {
  private readonly notBegun = new Set<NodeJS.Timeout>();

  constructor(private readonly limits: Pick<ResolvedModel, 'firstTokenTimeoutSeconds' | 'silenceTimeoutSeconds'>) {}

  watch(): Watch {
    const controller = new AbortController();
    const abortAfter = (setting: keyof typeof this.limits, when: string) => {
      const seconds = this.limits[setting];
      const reason = `The server was silent for ${seconds} s ${when}. If it is only slow, raise ${setting}.`;
      return setTimeout(() => controller.abort(reason), seconds * 1000);
    };
    let timer = abortAfter('firstTokenTimeoutSeconds', 'before its reply');
    this.notBegun.add(timer);
    return {
      signal: controller.signal,
      heard: () => {
        if (this.notBegun.delete(timer)) {
          clearTimeout(timer);
          timer = abortAfter('silenceTimeoutSeconds', 'in the middle of its reply');
        }
        timer.refresh();
        for (const waiting of this.notBegun) waiting.refresh();
      },
      stop: () => {
        this.notBegun.delete(timer);
        clearTimeout(timer);
      },
    };
  }
}
