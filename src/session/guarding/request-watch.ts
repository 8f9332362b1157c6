/** The guard's third source: the requests that an action sets off. */
import { judgeOutgoing } from '../../guard/guard.js';
import type { OwnRules } from '../../guard/own-rules.js';
import { describeRequest, isWrite, type Outgoing } from '../../guard/requests/request.js';
import { deedsOf, type Finding, type Verdict, withFinding } from '../../guard/verdict.js';
import type { Redactor } from '../../privacy/redactor.js';
import type { StoredTurn } from '../../recording/format.js';
import type { RecordingWriter } from '../../recording/writer.js';
import type { Permits } from './permits.js';
import type { Question } from './question.js';

export interface Watched {
  turn: StoredTurn;
  permits: Permits;
  rules: OwnRules;
  question: Omit<Question, 'needs' | 'guard'>;
}

const WRITES_KEPT = 10;
const AT_ONCE_MS = 300;

export class RequestWatch {
  /** Told of a request that is refused after its turn has ended. */
  onLateStop: (turn: StoredTurn) => void = () => {};
  /** The last turn of each browser, to which that browser puts down its requests. */
  private readonly watched = new Map<object, Watched & { since: number; writes: Set<string>; isRefused?: true }>();
  /** By the reason, which names the request. Its retries are refused without another question. */
  private readonly refused = new Set<string>();
  private questions: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly writer: RecordingWriter,
    private readonly redactor: Redactor,
  ) {}

  watch(driver: object, watched: Watched): void {
    this.watched.set(driver, { ...watched, since: performance.now(), writes: new Set() });
  }

  /** What the driver's last turn has sent so far, once no question is open. */
  async outcomeFor(driver: object): Promise<{ writes: string[]; isRefused: boolean }> {
    await this.whenAnswered();
    const { writes = [], isRefused = false } = this.watched.get(driver) ?? {};
    return { writes: [...writes], isRefused };
  }

  async whenAnswered(): Promise<void> {
    await this.questions;
  }

  readonly judge = (request: Outgoing, index: number): boolean | Promise<boolean> => {
    const watched = [...this.watched.values()].find(({ turn }) => turn.index === index);
    if (!watched) return true;
    const name = this.redactor.text(describeRequest(request));
    if (isWrite(request) && watched.writes.size < WRITES_KEPT) watched.writes.add(name);
    const found = judgeOutgoing(request, watched.rules);
    if (!found) return true;
    const finding = { ...found, reason: this.redactor.text(found.reason) };
    const { turn, permits, question } = watched;
    // A page retries in its own time. What comes at once, or loads a page, is this action's own attempt.
    const isNewAttempt = request.isNavigation || performance.now() - watched.since < AT_ONCE_MS;
    const isCovered = (): boolean => permits.missingFor(withRequest(turn.guard, finding)).length === 0;
    const isRetry = (): boolean =>
      !isCovered() && this.refused.has(finding.reason) && (watched.isRefused === true || !isNewAttempt);
    const conclude = (mayGo: boolean): boolean => {
      if (!turn.guard.reasons.includes(finding.reason)) {
        const proof = turn.proof?.source === 'request' ? turn.proof : { ...finding, source: 'request' as const };
        this.writer.amend(index, { ...permits.recordOf(withRequest(turn.guard, finding)), proof });
      }
      if (mayGo) return true;
      this.refused.add(finding.reason);
      if (turn.outcome === 'done') this.onLateStop(turn);
      watched.isRefused = true;
      return false;
    };
    const refuseRetry = (): false => {
      if (!watched.isRefused) this.writer.addDoubt(index, `a request that had been refused was aborted again: ${name}`);
      return false;
    };
    if (isRetry()) return refuseRetry();
    if (isCovered() || !permits.canAsk) return conclude(isCovered());
    const answered = this.questions.then(async () =>
      isRetry()
        ? refuseRetry()
        : conclude(
            await permits
              .clear({ ...question, guard: withRequest(turn.guard, finding), request: name })
              .catch(() => false),
          ),
    );
    this.questions = answered.catch(() => {});
    return answered;
  };
}

/** Closing an account, and an allowed answer that could not be read, may well be sent as a delete. */
function withRequest(verdict: Verdict, finding: Finding): Verdict {
  const wider = deedsOf(verdict).find((names) => names.includes('account') || names.includes('unknown'))?.[0];
  return withFinding(
    verdict,
    finding.category === 'delete' && wider ? { ...finding, alias: wider } : finding,
    'request',
  );
}
