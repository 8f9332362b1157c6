import { estimateTokens, type TokenEstimate } from '../models/chat/conversation/tokens.js';
import type { Prediction } from '../recording/prediction.js';

export interface TokenTotals {
  requests: number;
  prompt: number;
  completion: number;
  /** Requests whose tokens were estimated, because the server gave no counts. */
  estimated: number;
}

/** A prediction or a judgement. */
type Reply = Pick<Prediction, 'tokens' | 'raw' | 'reasoning'>;

/**
 * One run's running totals, and the limit on them. A request starts only if it fits even when those under way run
 * to their longest. So fewer run at once near the limit, and only the last one's reply can pass it.
 */
export class TokenBudget {
  readonly totals: TokenTotals = { requests: 0, prompt: 0, completion: 0, estimated: 0 };
  /** Set once a request did not fit. None is started after that. */
  isExhausted = false;
  private reserved = 0;
  private readonly waiting: { estimate: TokenEstimate; admit: (admitted: boolean) => void }[] = [];

  constructor(readonly limit = Number.POSITIVE_INFINITY) {}

  get spent(): number {
    return this.totals.prompt + this.totals.completion;
  }

  /** Sends a request when there is room for it, in order of asking, and counts it. Undefined if there is none. */
  async spend<T extends Reply>(estimate: TokenEstimate, send: () => Promise<T>): Promise<T | undefined> {
    const admitted = await new Promise<boolean>((admit) => {
      this.waiting.push({ estimate, admit });
      this.admitWaiting();
    });
    if (!admitted) return undefined;
    try {
      const reply = await send();
      this.count(reply, estimate);
      return reply;
    } finally {
      this.reserved -= estimate.most;
      this.admitWaiting();
    }
  }

  private admitWaiting(): void {
    for (let next = this.waiting[0]; next; next = this.waiting[0]) {
      const { prompt, completion, most } = next.estimate;
      const fits = !this.isExhausted && this.spent + this.reserved + prompt + completion <= this.limit;
      if (fits) this.reserved += most;
      else if (this.reserved > 0) return;
      else this.isExhausted = true;
      this.waiting.shift();
      next.admit(fits);
    }
  }

  /** A request that brought back neither counts nor text was refused, and cost nothing. */
  private count({ tokens, raw = '', reasoning = '' }: Reply, estimate: TokenEstimate): void {
    if (!tokens && !raw && !reasoning) return;
    this.totals.requests++;
    this.totals.prompt += tokens?.prompt ?? estimate.prompt;
    this.totals.completion += tokens?.completion ?? Math.ceil(estimateTokens(raw + reasoning));
    if (!tokens) this.totals.estimated++;
  }
}

/** `toLocaleString` would take 15 ms to load its data. */
export function tokenCount(tokens: number): string {
  return String(tokens).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** Such as `12,400 of 50,000 tokens (11,900 in, 500 out)`. */
export function describeSpending({ totals, spent, limit }: TokenBudget): string {
  const share = Number.isFinite(limit) ? `${tokenCount(spent)} of ${tokenCount(limit)}` : tokenCount(spent);
  const parts = `${tokenCount(totals.prompt)} in, ${tokenCount(totals.completion)} out`;
  return `${totals.estimated > 0 ? 'about ' : ''}${share} tokens (${parts})`;
}

/** Why a run of many requests has ended early. */
export interface Stop {
  by: 'server' | 'budget' | 'interrupt';
  reason: string;
}
