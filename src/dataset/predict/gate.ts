import type { TokenEstimate } from '../../models/chat/conversation/tokens.js';
import type { Prediction } from '../../recording/prediction.js';
import { type Stop, TokenBudget } from '../budget.js';

/** What a dry run would have sent. `completion` is the answers alone, since reasoning cannot be foreseen. */
export interface Estimate {
  requests: number;
  prompt: number;
  completion: number;
}

/** Every request of a run passes here, and none does once the run has stopped. */
export class Gate {
  readonly budget: TokenBudget;
  /** Set in a dry run. */
  readonly estimate: Estimate | undefined;
  private readonly outages: (() => string | undefined)[] = [];
  private readonly underWay = new Set<Promise<unknown>>();

  constructor(
    { tokenBudget, dryRun }: { tokenBudget?: number; dryRun?: boolean },
    readonly signal: AbortSignal | undefined,
  ) {
    this.budget = new TokenBudget(tokenBudget);
    this.estimate = dryRun ? { requests: 0, prompt: 0, completion: 0 } : undefined;
  }

  get stopped(): Stop | undefined {
    if (this.signal?.aborted) return { by: 'interrupt', reason: 'Interrupted.' };
    const { outage } = this;
    if (outage) return { by: 'server', reason: outage };
    return this.budget.isExhausted ? { by: 'budget', reason: 'The token budget has no room for more.' } : undefined;
  }

  get isOpen(): boolean {
    return !this.estimate && !this.stopped;
  }

  /** `reason` says why a server should be sent no more, for as long as that holds. */
  watch(reason: () => string | undefined): void {
    this.outages.push(reason);
  }

  /** Undefined if the request is not sent, or fails because the run is cut off, which says nothing about a model. */
  async send<Reply extends Pick<Prediction, 'tokens' | 'raw' | 'error'>>(
    estimate: () => TokenEstimate,
    request: () => Promise<Reply>,
  ): Promise<Reply | undefined> {
    if ((await this.isCutOff()) || !this.isOpen) return void this.postpone(estimate);
    let reply: Reply | undefined;
    await this.budget.spend(estimate(), async () => {
      // The run may have stopped while this waited for room.
      if (await this.isCutOff()) return {};
      const sent = request();
      this.underWay.add(sent);
      reply = await sent.finally(() => this.underWay.delete(sent));
      return reply;
    });
    return reply?.error && (await this.isCutOff()) ? undefined : reply;
  }

  postpone(estimate: () => TokenEstimate): void {
    if (!this.estimate || this.stopped) return;
    const { prompt, completion } = estimate();
    this.estimate.requests++;
    this.estimate.prompt += prompt;
    this.estimate.completion += completion;
  }

  private get outage(): string | undefined {
    return this.outages.map((reason) => reason()).find(Boolean);
  }

  /** A server may refuse one request as it would a bad key. An answer to another shows that, so those are awaited. */
  private async isCutOff(): Promise<boolean> {
    while (this.outage && this.underWay.size > 0) await Promise.race(this.underWay).catch(() => {});
    return Boolean(this.outage || this.signal?.aborted);
  }
}
