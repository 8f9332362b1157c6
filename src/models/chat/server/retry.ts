import type { Failure } from './failure.js';

const FIRST_DELAY_MS = 500;
const LONGEST_DELAY_MS = 30_000;
const LONGEST_RETRY_AFTER_MS = 120_000;
const OUTAGES: Failure['kind'][] = ['unreachable', 'dropped', 'server-error'];

/** Once one request has spent its retries on an outage, the others get a single try each until the server is back. */
export class RetryPolicy {
  private serverIsDown = false;

  constructor(private readonly retries: number) {}

  /** Takes note of how a try ended. Gives the time to wait before the next, or undefined if there is to be none. */
  delayAfter(failure: Failure | undefined, retriesSoFar: number): number | undefined {
    const outage = failure !== undefined && OUTAGES.includes(failure.kind);
    this.serverIsDown = outage && (this.serverIsDown || retriesSoFar >= this.retries);
    if (!outage && failure?.kind !== 'rate-limit') return undefined;
    const { retryAfterMs = 0 } = failure;
    if (this.serverIsDown || retriesSoFar >= this.retries || retryAfterMs > LONGEST_RETRY_AFTER_MS) return undefined;
    const backoff = Math.min(FIRST_DELAY_MS * 2 ** retriesSoFar, LONGEST_DELAY_MS);
    // The jitter keeps requests that failed together from coming back together.
    return Math.max(retryAfterMs, backoff * (1 - Math.random() / 2));
  }
}
