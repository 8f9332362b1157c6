/** The guard's third source: the requests that an action sets off. */
import { judgeOutgoing } from '../../guard/guard.js';
import type { OwnRules } from '../../guard/own-rules.js';
import { describeRequest, isWrite, type Outgoing } from '../../guard/requests/request.js';
import { deedsOf, type Finding, withFinding } from '../../guard/verdict.js';
import type { Redactor } from '../../privacy/redactor.js';
import type { Answer, StoredTurn } from '../../recording/format.js';
import type { RecordingWriter } from '../../recording/writer.js';
import { describeAction } from '../../screen/action.js';
import type { Permits } from './permits.js';
import { letsThrough, type Question } from './question.js';

export interface Watched {
  turn: StoredTurn;
  permits: Permits;
  rules: OwnRules;
  question: Omit<Question, 'needs' | 'guard'>;
}

/** An actor's own limits. Returns why a request must not go, if it must not. Its turn is then doubtful. */
export type Fence = (request: Outgoing) => string | undefined;

interface Latest extends Watched {
  since: number;
  writes: Set<string>;
  /** What this turn's requests have been answered, by their reasons. Each is asked about once. */
  decided: Map<string, boolean | Promise<boolean>>;
  /** The deeds that a double tap has set off. */
  deeds: Set<string>;
}

const WRITES_KEPT = 10;
const AT_ONCE_MS = 300;

export class RequestWatch {
  /** Told of a request that is refused after its turn has ended. */
  onLateStop: (turn: StoredTurn) => void = () => {};
  /** Every request is put down to the latest action, in whichever app that was. */
  private latest: Latest | undefined;
  /** The requests that were refused, by their reasons: with the action that set each off, and whether the page retries it. */
  private readonly refused = new Map<string, { action: string; isRetried: boolean }>();
  private questions: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly writer: RecordingWriter,
    private readonly redactor: Redactor,
    private readonly fence?: Fence,
  ) {}

  /** What the latest action has sent so far that may have changed something. */
  get writes(): string[] {
    return [...(this.latest?.writes ?? [])];
  }

  get isCommitting(): boolean {
    return this.latest?.turn.guard.verdict === 'stop';
  }

  watch(watched: Watched): void {
    this.latest = { ...watched, since: performance.now(), writes: new Set(), decided: new Map(), deeds: new Set() };
  }

  /** Waits until no request is waiting for a person. */
  async whenAnswered(): Promise<void> {
    await this.questions;
  }

  readonly judge = (request: Outgoing): boolean | Promise<boolean> => {
    const { latest } = this;
    if (!latest) return true;
    const name = this.redactor.text(describeRequest(request));
    const found = judgeOutgoing(request, latest.rules);
    // What the guard is about to refuse is recorded as the guard's stop.
    const why = (!found || latest.permits.covers([found.category, found.alias])) && this.fence?.(request);
    if (why) return this.abort(latest, `${why}: ${name}`);
    if (isWrite(request)) this.noteWrite(latest, name);
    if (!found) return true;
    const finding = widened({ ...found, reason: this.redactor.text(found.reason) }, latest);
    if (latest.deeds.has(deedOf(finding)))
      return this.abort(latest, `a double tap's second commit was aborted: ${name}`);
    const earlier = this.refused.get(finding.reason);
    const decided =
      latest.decided.get(finding.reason) ??
      (earlier && isRetry(request, earlier, latest)
        ? this.abort(latest, `a request that had been refused was aborted again: ${name}`)
        : this.decide(latest, finding, name));
    if (earlier && decided !== true) earlier.isRetried = true;
    latest.decided.set(finding.reason, decided);
    if (decided && latest.turn.action.type === 'doubleTap') latest.deeds.add(deedOf(finding));
    return decided;
  };

  private noteWrite({ turn, writes }: Latest, name: string): void {
    if (writes.has(name) || writes.size >= WRITES_KEPT) return;
    writes.add(name);
    if (turn.writes) this.writer.amend(turn.index, { writes: [...writes] });
  }

  private abort({ turn }: Latest, doubt: string): false {
    this.writer.addDoubt(turn.index, doubt);
    return false;
  }

  private decide(latest: Latest, finding: Finding, request: string): boolean | Promise<boolean> {
    const { turn, permits, question } = latest;
    const conclude = (mayGo: boolean, answer?: Answer): boolean => {
      const isProof = answer !== 'harmless' && turn.proof?.source !== 'request';
      this.writer.amend(turn.index, {
        ...permits.recordOf(withFinding(turn.guard, finding, 'request')),
        ...(isProof && { proof: { ...finding, source: 'request', request } }),
        ...(!mayGo && { refusedRequest: request }),
      });
      if (mayGo) this.refused.delete(finding.reason);
      else this.refused.set(finding.reason, { action: describeAction(turn.action), isRetried: false });
      if (!mayGo && turn.outcome === 'done') this.onLateStop(turn);
      return mayGo;
    };
    const asked = (): Question => ({
      ...question,
      guard: withFinding(turn.guard, finding, 'request'),
      needs: [finding.category],
      request,
    });
    const isCovered = permits.covers([finding.category, finding.alias]) || permits.excuses(asked());
    if (isCovered || !permits.canAsk) return conclude(isCovered);
    const answered = this.questions.then(async () => {
      // One refusal ends the turn, so nothing more is asked.
      const answer = turn.refusedRequest ? undefined : await permits.put(asked()).catch(() => undefined);
      return conclude(letsThrough(answer), answer);
    });
    this.questions = answered.catch(() => {});
    return answered;
  }
}

/** A page retries in its own time, also under another step's allowance. Only what is plainly new is judged anew. */
function isRetry(request: Outgoing, earlier: { action: string; isRetried: boolean }, { turn, since }: Latest): boolean {
  const isAtOnce = performance.now() - since < AT_ONCE_MS && !earlier.isRetried;
  return !(request.isNavigation || isAtOnce || earlier.action === describeAction(turn.action));
}

/** A second press may hit the row that has moved up. One payment may take several requests, which differ in more than ids. */
function deedOf({ category, reason }: Finding): string {
  return category === 'delete' ? category : reason.replace(/[\w-]+/g, (word) => (/\d/.test(word) ? '' : word));
}

/** Closing an account, and an answer that could not be read, may well be sent as a delete. */
function widened(finding: Finding, { turn, permits }: Latest): Finding {
  const stopped = deedsOf(turn.guard).flat();
  const alias = (['account', 'unknown'] as const).find(
    (category) => stopped.includes(category) && permits.covers([category]),
  );
  return finding.category === 'delete' && alias ? { ...finding, alias } : finding;
}
