/** A session as an agent outside shadowlab drives it: one checked step at a time, each of which it may give up. */
import type { Place } from '../../config/destination.js';
import { StepError } from '../../errors.js';
import { type Recording, readRecording } from '../../recording/reader.js';
import type { Turn } from '../../recording/turn.js';
import type { Capture } from '../../screen/capture.js';
import type { Screen } from '../../screen/screen.js';
import type { Step } from '../../screen/step.js';
import { escapeVariables } from '../../screen/variables.js';
import { type ActorOptions, LiveSession } from '../../session/live-session.js';
import { isActing } from '../../session/plans/plan-for.js';
import type { Preview } from '../../session/preview.js';
import type { Offer } from '../untrusted/offer.js';
import { checkRefs } from '../untrusted/refs.js';
import { parseUntrustedStep } from '../untrusted/step.js';

export interface VisitOptions extends Omit<ActorOptions, keyof Place | 'signal'> {
  offer: Offer;
}

export class Visit {
  /** The latest screen, redacted. */
  screen!: Screen;
  private session!: LiveSession;
  private readonly ending = new AbortController();
  private untold: Turn[] = [];
  private toldLateStop: Turn | undefined;
  private check: ((screen: Screen) => void) | undefined;

  private constructor(private readonly offer: Offer) {}

  /** `signal` gives up the opening only. */
  static async open(place: Place, { offer, goal, ...options }: VisitOptions, signal: AbortSignal): Promise<Visit> {
    const visit = new Visit(offer);
    const giveUp = (): void => visit.interrupt();
    signal.addEventListener('abort', giveUp);
    try {
      visit.session = await LiveSession.open({
        ...options,
        ...place,
        goal: goal && escapeVariables(goal),
        script: offer.variables?.map((name) => `\${${name}}`),
        signal: visit.ending.signal,
        onLook: (screen) => visit.check?.(screen),
        onTurn(turn) {
          visit.untold.push(turn);
          options.onTurn?.(turn);
        },
      });
      await visit.look();
      return visit;
    } catch (error) {
      await visit.session?.close('interrupted');
      throw error;
    } finally {
      signal.removeEventListener('abort', giveUp);
    }
  }

  async look(): Promise<Capture> {
    const capture = await this.session.capture();
    this.screen = capture.screen;
    return capture;
  }

  /** `seen` is the screen that the agent took its refs from. After `signal` aborts, nothing more is sent. */
  async act(input: unknown, seen: Screen, signal: AbortSignal): Promise<Turn | undefined> {
    const step = parseUntrustedStep(input, this.screen, this.offer);
    const turn = await this.watching(step, seen, signal, () => this.session.run(step));
    const result = isActing(step) && turn?.after ? this.session.lastResult : undefined;
    if (result) this.screen = result;
    else await this.look();
    return turn;
  }

  async preview(input: unknown, seen: Screen, signal: AbortSignal): Promise<Preview> {
    const step = parseUntrustedStep(input, this.screen, this.offer);
    return this.watching(step, seen, signal, () => this.session.previewOne(step));
  }

  /** The turns that have ended since the last call, and one whose request has been refused since it was told. */
  takeTurns(): Turn[] {
    const { lateStop } = this.session;
    const turns = new Set([...(lateStop && lateStop !== this.toldLateStop ? [lateStop] : []), ...this.untold]);
    this.toldLateStop = lateStop;
    this.untold = [];
    return [...turns];
  }

  /** Ends whatever is under way. `finish` must follow. */
  interrupt(): void {
    this.ending.abort();
  }

  /** `failure` is the agent's reason for giving up. */
  async finish(failure?: string): Promise<Recording> {
    const { session } = this;
    await (failure ? session.close('failed', session.redactor.text(failure)) : session.close());
    return readRecording(session.path);
  }

  private async watching<Value>(
    step: Step,
    seen: Screen,
    signal: AbortSignal,
    work: () => Promise<Value>,
  ): Promise<Value> {
    const earlier = this.untold.length;
    this.check = (screen) => {
      if (signal.aborted) throw new StepError('The call was cancelled.');
      const hasActed = this.untold.slice(earlier).some(({ outcome }) => outcome === 'done');
      if (isActing(step) && !hasActed) checkRefs(step, seen, screen);
    };
    try {
      return await work();
    } finally {
      this.check = undefined;
    }
  }
}
