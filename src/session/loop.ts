/** The loop: observe, find the target, predict, guard, act, settle, observe, score, append. */
import { StepError, UnknownOutcomeError } from '../errors.js';
import { flagsOf } from '../guard/flags.js';
import type { Redactor } from '../privacy/redactor.js';
import type { StoredTurn } from '../recording/format.js';
import { scored, type Turn, withPredictions } from '../recording/turn.js';
import type { RecordingWriter } from '../recording/writer.js';
import { type Category, describeAction } from '../screen/action.js';
import type { Screen } from '../screen/screen.js';
import { act } from './acting.js';
import { Backlog } from './backlog.js';
import type { Forecast, Forecaster } from './forecaster.js';
import { foresee, situationOf } from './foreseeing.js';
import { Permits } from './guarding/permits.js';
import { type Ask, type Excuse, questionAbout } from './guarding/question.js';
import { type Fence, RequestWatch } from './guarding/request-watch.js';
import { confirm, type Located, locate, type Proposal } from './locating.js';
import { isLoss, LostInActionError } from './loss.js';
import { expectationOf } from './simulation.js';
import type { Stage } from './stage.js';

export interface LoopParts {
  stage: Stage;
  redactor: Redactor;
  forecaster: Forecaster;
  writer: RecordingWriter;
  goal: string | undefined;
  /** Categories that every step may commit. */
  allow: Category[];
  ask: Ask | undefined;
  excuse?: Excuse;
  fence?: Fence;
  signal: AbortSignal | undefined;
  onTurn?(turn: Turn): void;
  /** Called once a turn has ended and has its prediction, which may be long after `onTurn`. */
  onPredicted?(turn: Turn): void;
  /** Called once the first action's intent is on disk. If it rejects, the action is not sent. */
  beforeFirstAction?(recording: string): Promise<void>;
}

/** How often a step starts afresh when the page has moved before the app got anything. */
const ATTEMPTS = 3;
/** After a longer wait than this, the target and its verdict are checked again. */
const STALE_AFTER_MS = 20;
/** By then the gesture is out. */
const FLAGGING_DELAY_MS = 10;

export class Loop {
  /** The latest turn's real screens. */
  last: { before: Screen; after: Screen } | undefined;
  /** A turn that had ended when one of its requests was refused. */
  lateStop: Turn | undefined;
  readonly requests: RequestWatch;
  /** The turn that a request would be put down to, as its caller has it. */
  private published: Turn | undefined;
  private hasLeave = false;
  private readonly backlog = new Backlog();

  constructor(private readonly parts: LoopParts) {
    const { stage, writer, redactor } = parts;
    stage.onLateChange = (turn) => writer.addDoubt(turn, "the action's own work changed the screen after the capture");
    this.requests = new RequestWatch(writer, redactor, parts.fence);
    this.requests.onLateStop = (turn) => {
      writer.finish(turn.index, { outcome: 'blocked', after: null });
      const published = this.published?.index === turn.index ? this.published : undefined;
      this.lateStop = Object.assign(
        published ?? {},
        withPredictions(turn, writer.captures, published?.predictions ?? []),
      );
    };
  }

  async take(step: Proposal): Promise<Turn> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const turn = await this.attempt(step);
      if (turn && turn.outcome !== 'missed') return turn;
    }
    throw new StepError(`The page changed under the target ${ATTEMPTS} times, so nothing was sent.`);
  }

  /** Waits for the predictions that overlap the run. */
  async drain(): Promise<void> {
    this.parts.forecaster.leave();
    await this.backlog.whenEmpty();
  }

  private async attempt(step: Proposal): Promise<Turn | undefined> {
    const { stage, redactor, forecaster, writer, signal } = this.parts;
    writer.check();
    if (!forecaster.mayLeave) await this.backlog.whenNotFull();
    const isLeft = this.backlog.isFull;
    await this.requests.whenAnswered();
    const seen = await locate(stage, step);
    const seenAt = performance.now();
    const { rules } = stage;
    const foreseeing = { ...this.parts, rules, memoryOnly: isLeft };
    redactor.noteTyping(seen.capture.screen, seen.action);
    const before = await redactor.capture(seen.capture);
    const situation = situationOf(foreseeing, seen, before.screen);
    const { action } = situation;
    writer.replaceGoal(situation.goal);
    const stored = writer.store(before);
    const flushed = writer.flush();

    const { forecasts, foresights, guard } = await foresee(foreseeing, situation, seen.verdict);
    signal?.throwIfAborted();
    const permits = new Permits(step.allow ?? [], this.parts.allow, this.parts.ask, (asked) =>
      this.parts.excuse?.(asked, before.screen),
    );
    const question = questionAbout(before.screen, action, foresights);
    const isBlocked = !(await permits.clear({ ...question, guard }));
    signal?.throwIfAborted();
    // An intent that outlasts a power cut must not name a capture that does not.
    await flushed;
    await this.requests.whenAnswered();
    const standing = async (plan: Located, since: number): Promise<Located | undefined> => {
      const isFresh = isBlocked || performance.now() - since < STALE_AFTER_MS;
      const now = isFresh ? plan : await confirm(stage, plan, step, guard);
      signal?.throwIfAborted();
      return now;
    };
    const confirmed = await standing(seen, seenAt);
    if (!confirmed) return undefined;

    const turn = writer.begin({
      platform: before.screen.platform,
      device: stage.driver.device,
      simulated: stage.driver.isImagined,
      startedAt: new Date().toISOString(),
      action,
      before: stored,
      ...permits.recordOf(guard),
    });
    const recorded = forecasts.chosen.then((forecast) => {
      // A prediction that the user cut short says nothing about the model.
      if (isLeft || (forecast.prediction.status !== 'ok' && forecaster.signal.aborted)) return undefined;
      writer.addPrediction(turn.index, forecast.prediction);
      return forecast;
    });
    this.backlog.track(recorded);
    if (forecaster.waits) await recorded;
    const current = isBlocked ? confirmed : await this.clearToSend(turn, confirmed, standing);
    if (!current) return this.publish(turn, recorded);
    if (isBlocked) writer.finish(turn.index, { outcome: 'blocked', after: null });
    else {
      this.requests.watch({ turn, permits, rules, question });
      // Until now, requests were put down to the last action of the recording before this one, if there was one.
      stage.judgeRequest = this.requests.judge;
    }
    // The other controls are judged while the app is at work.
    const flagging = stage
      .pause(isBlocked ? 0 : FLAGGING_DELAY_MS)
      .then(() => writer.amend(turn.index, { sensitive: flagsOf(before.screen, rules) }));
    const expected = turn.simulated ? await expectationOf(forecasts) : undefined;
    const acting = { ...this.parts, requests: this.requests };
    const [acted] = await Promise.all([
      isBlocked ? undefined : act(acting, turn, { ...current, expected }, before, step.waitToSettleTimeoutMs),
      flagging,
    ]);
    if (acted?.after) this.last = { before: current.capture.screen, after: acted.after };
    void writer.flush();
    writer.check();
    forecaster.witness({ recording: writer.id, turn, captures: writer.captures });
    const result = await this.publish(turn, recorded);
    if (turn.outcome !== 'unknown') return result;
    const warning = turn.simulated ? '' : 'the outcome is unknown, and the action is not sent again. ';
    const message = `${describeAction(turn.action)}: ${warning}${turn.error}`;
    throw isLoss(acted?.cause) ? new LostInActionError(message) : new UnknownOutcomeError(message);
  }

  /** The actor's leave may take long, as over a queue. The turn is missed if it is refused, or the plan no longer stands. */
  private async clearToSend(
    turn: StoredTurn,
    plan: Located,
    standing: (plan: Located, since: number) => Promise<Located | undefined>,
  ): Promise<Located | undefined> {
    const { writer, beforeFirstAction } = this.parts;
    let current: Located | undefined;
    try {
      writer.check();
      const since = performance.now();
      const asksLeave = beforeFirstAction && !this.hasLeave;
      if (asksLeave) await beforeFirstAction(writer.id);
      this.hasLeave = true;
      current = asksLeave ? await standing(plan, since) : plan;
      return current;
    } finally {
      if (!current) writer.finish(turn.index, { outcome: 'missed', after: null });
    }
  }

  private async publish(turn: StoredTurn, recorded: Promise<Forecast | undefined>): Promise<Turn> {
    const { writer, forecaster, onTurn, onPredicted } = this.parts;
    const result = withPredictions(turn, writer.captures, []);
    if (turn.outcome !== 'blocked' || turn.refusedRequest) this.published = result;
    const filled = recorded.then((forecast) => {
      if (!forecast) return;
      result.predictions.push(scored(turn, writer.captures, forecast.prediction, forecast.parsed));
      onPredicted?.(result);
    });
    this.backlog.track(filled);
    if (forecaster.waits) await filled;
    onTurn?.(result);
    return result;
  }
}
