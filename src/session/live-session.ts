import type { Driver } from '../drivers/driver.js';
import { AppLostError, isSkippable, StepError, UnknownOutcomeError } from '../errors.js';
import type { OwnRules } from '../guard/own-rules.js';
import type { Verdict } from '../guard/verdict.js';
import { redactedError } from '../privacy/errors.js';
import type { Redactor } from '../privacy/redactor.js';
import type { Status } from '../recording/format.js';
import type { Turn } from '../recording/turn.js';
import type { RecordingWriter } from '../recording/writer.js';
import type { Action } from '../screen/action.js';
import type { Capture } from '../screen/capture.js';
import { renderScreen } from '../screen/render.js';
import type { Platform, Screen } from '../screen/screen.js';
import type { Selector } from '../screen/selector.js';
import { parseStep, type Step, type StepInput } from '../screen/step.js';
import type { ActorOptions } from './actor-options.js';
import { isLoss } from './loss.js';
import { openParts, type SessionParts } from './opening.js';
import type { RelayedStep } from './plans/plan-for.js';
import { type Preview, previewOf } from './preview.js';
import type { Session, TurnOf } from './session.js';
import type { Variables } from './variables.js';

export type { ActorOptions };

/** A session as the actors inside shadowlab have it. It runs what they ask in order. */
export class LiveSession implements Session {
  /** Resolves to the error of the last thing that was asked of the session, if that failed. */
  private queue: Promise<unknown> = Promise.resolve();
  private closing: Promise<void> | undefined;
  private lastTurn: Turn | undefined;

  private constructor(
    private readonly parts: SessionParts,
    private readonly signal: AbortSignal | undefined,
  ) {
    // Closing the driver ends whatever a step is waiting for.
    signal?.addEventListener('abort', this.onAbort);
  }

  static async open(options: ActorOptions): Promise<LiveSession> {
    return new LiveSession(await openParts(options), options.signal);
  }

  get id(): string {
    return this.parts.writer.id;
  }

  get platform(): Platform {
    return this.parts.stage.driver.platform;
  }

  get isImagined(): boolean {
    return this.parts.stage.driver.isImagined === true;
  }

  /** A turn that had been returned as done when one of its requests was refused. */
  get lateStop(): Turn | undefined {
    return this.parts.loop.lateStop;
  }

  /** Whether the latest action to be sent is a sensitive one. */
  get isCommitting(): boolean {
    return this.parts.loop.requests.isCommitting;
  }

  /** The screen after the latest action, redacted. It takes no new look. */
  get lastResult(): Screen | undefined {
    const { loop, redactor } = this.parts;
    return loop.last && redactor.screen(loop.last.after);
  }

  get path(): string {
    return this.parts.writer.path;
  }

  /** For an actor that has text of its own to store or to show. */
  get redactor(): Redactor {
    return this.parts.redactor;
  }

  get variables(): Variables {
    return this.parts.variables;
  }

  get writer(): RecordingWriter {
    return this.parts.writer;
  }

  async step<const Input extends StepInput>(step: Input): Promise<TurnOf<Input>> {
    return (await this.run(parseStep(step))) as Turn;
  }

  /** As `step`, for one that has been parsed. */
  run(step: Step): Promise<Turn | undefined> {
    return this.inOrder(async () => {
      try {
        const turn = await this.parts.commands.run(step);
        this.lastTurn = turn ?? this.lastTurn;
        return turn;
      } catch (error) {
        if (step.optional && isSkippable(error)) return undefined;
        const waitingFor = this.parts.stage.lastSeen?.waitingFor;
        if (waitingFor && isSkippable(error))
          (error as Error).message += `\nThe screen has not settled: still waiting for ${waitingFor}.`;
        throw error;
      }
    });
  }

  relay(step: RelayedStep): Promise<Turn> {
    return this.inOrder(async () => {
      this.lastTurn = await this.parts.loop.take(step);
      return this.lastTurn;
    });
  }

  async preview(step: StepInput): Promise<Preview> {
    return this.previewOne(parseStep(step));
  }

  /** As `preview`, for a step that has been parsed. */
  async previewOne(step: Step, { memoryOnly = false } = {}): Promise<Preview> {
    const [preview] = await this.previewAll([step], { memoryOnly });
    if (preview instanceof Error) throw preview;
    return preview as Preview;
  }

  /** What the rules and memory would say of a step. Undefined if its target is not there. */
  async verdictOn(step: Step): Promise<Verdict | undefined> {
    try {
      return (await this.previewOne(step, { memoryOnly: true })).guard;
    } catch (error) {
      if (!isSkippable(error)) throw error;
      return undefined;
    }
  }

  /** The model gets the requests side by side. A step whose target is not there gives its error. */
  previewAll(steps: Step[], { memoryOnly = false } = {}): Promise<(Preview | Error)[]> {
    return this.inOrder(async () => {
      const { stage, commands } = this.parts;
      const parts = { ...this.parts, rules: stage.rules, memoryOnly };
      const previews: (Promise<Preview> | Error)[] = [];
      for (const step of steps) {
        try {
          const { capture, plan } = await commands.plan(step);
          previews.push(previewOf(parts, capture, plan));
        } catch (error) {
          if (!isSkippable(error)) throw error;
          previews.push(this.redacted(error) as Error);
        }
      }
      return Promise.all(previews);
    });
  }

  /** Ends the recording as complete and begins another, with the app, memory and the known secrets as they are. */
  nextRecording(name?: string): Promise<void> {
    return this.inOrder(async () => {
      const { stage, loop, writer, forecaster, begin } = this.parts;
      await stage.lookBack();
      await loop.drain();
      await writer.flush();
      writer.check();
      Object.assign(this.parts, begin(name));
      this.lastTurn = undefined;
      forecaster.beginRecording();
      writer.close('complete');
    });
  }

  /** The driver in front, for an actor that asks where a gesture would land. Actions go through `run`. */
  get driver(): Pick<Driver, 'aim' | 'home'> {
    return this.parts.stage.driver;
  }

  /** The user's own rules for the app in front. */
  get rules(): OwnRules {
    return this.parts.stage.rules;
  }

  /** Whether memory knows what the action does on a redacted screen. */
  remembers(screen: Screen, action: Action): boolean {
    return this.parts.forecaster.remembers(screen, action);
  }

  isVisible(selector: Selector): Promise<boolean> {
    return this.inOrder(() => this.parts.commands.isVisible(selector));
  }

  observe(): Promise<Screen & { text: string }> {
    return this.inOrder(async () => {
      const screen = this.parts.redactor.screenOf(await this.parts.stage.observe());
      return { ...structuredClone(screen), text: renderScreen(screen) };
    });
  }

  /** As `observe`, with the screenshot and the sources. It is not a copy. */
  capture(): Promise<Capture> {
    return this.inOrder(async () => this.parts.redactor.capture(await this.parts.stage.observe()));
  }

  close(status?: Status, error?: string): Promise<void> {
    this.closing ??= this.queue.then((lastError) => this.finish(status, error, lastError));
    return this.closing;
  }

  private readonly onAbort = (): void => void this.parts.stage.close();

  private async finish(status: Status | undefined, error: string | undefined, lastError: unknown): Promise<void> {
    const { stage, loop, writer } = this.parts;
    try {
      if (!(lastError instanceof AppLostError || lastError instanceof UnknownOutcomeError)) await stage.lookBack();
      await loop.requests.whenAnswered();
      await Promise.all([stage.close(), loop.drain()]);
    } finally {
      await writer.flush();
      this.signal?.removeEventListener('abort', this.onAbort);
      const isStopped = this.lastTurn?.outcome === 'blocked' || (status === 'complete' && loop.lateStop);
      if (this.signal?.aborted || status === 'interrupted') writer.close('interrupted', error);
      else if (!status && isLoss(lastError)) writer.close('interrupted', lastError.message);
      else writer.close(isStopped && status !== 'failed' ? 'stopped' : (status ?? 'complete'), error);
    }
  }

  private redacted(error: unknown): unknown {
    const { stage, redactor } = this.parts;
    // The error may quote a screen that no turn has shown to the redactor.
    if (stage.lastSeen) redactor.screenOf(stage.lastSeen);
    return redactedError(error, redactor);
  }

  /** One thing at a time, even for a caller that does not await. */
  private inOrder<Value>(work: () => Promise<Value>): Promise<Value> {
    if (this.closing) return Promise.reject(new StepError('The session is closed.'));
    const result = this.queue.then(work).catch((error: unknown) => {
      throw this.redacted(error);
    });
    this.queue = result.then(
      () => undefined,
      (error: unknown) => error,
    );
    return result;
  }
}
