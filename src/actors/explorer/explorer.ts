/** The explorer's loop over one session: plan, move, learn, and start a new episode when that is the way on. */
import { isSkippable, StepError, UnknownOutcomeError } from '../../errors.js';
import { missingAllowance, safeVerdict } from '../../guard/verdict.js';
import type { Turn } from '../../recording/turn.js';
import { DIALOG_REFS } from '../../screen/modal.js';
import { focusOf, type Screen } from '../../screen/screen.js';
import type { StepInput } from '../../screen/step.js';
import { escapeVariables } from '../../screen/variables.js';
import type { LiveSession } from '../../session/live-session.js';
import { isLoss } from '../../session/loss.js';
import type { Atlas } from './atlas.js';
import type { Errand, Fence } from './fence.js';
import { Hands } from './hands.js';
import type { Lead, Move } from './lead.js';
import { type Episode, type Plan, Planner } from './planner.js';
import { asksPassword, type Territory } from './territory.js';

export interface ExplorerParts {
  session: LiveSession;
  atlas: Atlas;
  fence: Fence;
  territory: Territory;
  seed: number;
  /** How many more turns may be made. */
  stepsLeft(): number;
  nextEpisode(): Promise<void>;
  /** Runs the set-up flow in a recording of its own, if there is one. */
  logIn?(): Promise<void>;
}

/** So many actions in a row without a known outcome mean that the app is not well. */
const UNKNOWN_OUTCOMES = 5;

export class Explorer {
  private readonly planner: Planner;
  private readonly hands: Hands;
  private screen!: Screen;
  private home!: { url: string; asksPassword: boolean };
  private episode: Episode = { turns: 0, moves: 0 };
  private unknowns = 0;
  /** Of the latest turn's prediction. */
  private drift: number | null | undefined;

  constructor(private readonly parts: ExplorerParts) {
    const { session, atlas, fence, seed, territory } = parts;
    this.hands = new Hands(session, territory, fence.entered);
    this.planner = new Planner(atlas, {
      seed,
      isDisposable: territory.isDisposable,
      remembers: (screen, { action }) => session.remembers(screen, action),
    });
  }

  /** Resolves to whether it ran out of new things before it ran out of steps. */
  async run(): Promise<boolean> {
    const { atlas, stepsLeft } = this.parts;
    await this.settleIn();
    while (stepsLeft() > 0) {
      const plan = this.planner.plan(this.screen, this.episode);
      if (!plan) return true;
      const isFresh = !atlas.see(this.screen).made.has(plan.leads[0]?.id ?? '');
      this.drift = undefined;
      await this.follow(plan);
      if (plan.isVariation) this.planner.noteVariation(isFresh ? this.drift : undefined);
    }
    return false;
  }

  /** Goes the way, and makes the move at its end. A way that has changed is forgotten. */
  private async follow({ restarts, leads }: Plan): Promise<void> {
    const { atlas, stepsLeft } = this.parts;
    if (restarts) await this.restart();
    const goal = leads.at(-1) as Lead;
    for (const [position, lead] of leads.entries()) {
      if (stepsLeft() <= 0) return;
      const move = atlas.movesOn(this.screen).find(({ id }) => id === lead.id);
      const previous = leads[position - 1];
      if (!move) (previous ? atlas.openedBy(previous) : atlas.atStart).delete(lead.id);
      // What is covered on the screen at hand may be in reach on another.
      if (!move || !(await this.make(move))) return restarts || previous ? this.planner.noteFailure(goal) : undefined;
    }
    if (goal) this.episode.moves++;
  }

  /** Takes the screen as it is for the start screen. */
  private async settleIn(): Promise<void> {
    const { session, atlas, territory } = this.parts;
    this.screen = await session.observe();
    const url = territory.hasLogin && session.platform === 'web' ? this.screen.url : session.driver.home;
    this.home = { url, asksPassword: asksPassword(this.screen) };
    atlas.startOn(this.screen);
  }

  /** Resolves to whether it could be made. */
  private async make(move: Move): Promise<boolean> {
    const { atlas, territory, stepsLeft } = this.parts;
    const origin = atlas.see(this.screen);
    const isFinding = move.stop !== undefined && missingAllowance(move.stop, territory.allow) !== undefined;
    this.hands.begin();
    // Each keystroke may change the screen, so the move is found anew.
    for (let now: Move | undefined = move; now && stepsLeft() > 0; ) {
      const gesture = await this.hands.next(this.screen, now, isFinding);
      if (!gesture) break;
      const wasTurn = await this.send(gesture.step, gesture.errand, gesture.isFinal ? move : undefined);
      if (gesture.isFinal && wasTurn) return true;
      const alike: Move[] = gesture.isFinal
        ? []
        : atlas.movesOn(this.screen).filter(({ action }) => action.type === move.action.type);
      const isSame = ({ element }: Move): boolean =>
        element?.ref === move.element?.ref && element?.role === move.element?.role;
      now =
        alike.find((other) => other.id === move.id && isSame(other)) ??
        alike.find(({ id }) => id === move.id) ??
        alike.find((other) => !other.element?.view && isSame(other));
    }
    origin.unreachable.add(move.id);
    return false;
  }

  /** The launch is the last turn of an episode, so that each one begins on the start screen. */
  private async restart(): Promise<void> {
    const { session, territory, logIn, stepsLeft } = this.parts;
    const answer = (ref: string) => this.send({ tapOn: { ref, optional: true } }, 'opens');
    while (this.screen.modal && stepsLeft() > 0) {
      if (!(await answer(this.screen.modal.type === 'alert' ? DIALOG_REFS.accept : DIALOG_REFS.dismiss))) break;
    }
    const launch = { launchApp: session.platform === 'web' ? { url: escapeVariables(this.home.url) } : {} };
    if (stepsLeft() > 0 && !(await this.send(launch, 'opens')))
      throw new StepError('The explorer cannot get back to the start screen.');
    // What the page would lose is only what the explorer did to it.
    if (this.screen.modal?.type === 'beforeunload' && stepsLeft() > 0) await answer(DIALOG_REFS.accept);
    if (stepsLeft() <= 0) return;
    if (territory.hasLogin && asksPassword(this.screen) && !this.home.asksPassword) {
      if (!logIn) throw new StepError('The login has ended. Save a new one, or give a set-up flow that logs in.');
      await logIn();
      await this.settleIn();
    } else await this.parts.nextEpisode();
    this.episode = { turns: 0, moves: 0 };
  }

  /** Resolves to whether a turn was made. */
  private async send(step: StepInput, errand: Errand, move?: Move): Promise<boolean> {
    const { session, atlas, fence } = this.parts;
    const before = this.screen;
    fence.errand = errand;
    let turn: Pick<Turn, 'action' | 'guard' | 'outcome' | 'writes'> | undefined;
    try {
      const made = await session.step(step);
      this.drift = made?.predictions[0]?.drift;
      turn = made;
      this.unknowns = 0;
    } catch (error) {
      const isUnknown = error instanceof UnknownOutcomeError && !isLoss(error);
      // A model that plays the app often has no answer.
      if (isUnknown && !session.isImagined && ++this.unknowns === UNKNOWN_OUTCOMES) throw error;
      if (!isUnknown && !isSkippable(error)) throw error;
      if (isUnknown && move) turn = { action: move.action, guard: safeVerdict(), outcome: 'unknown' };
    }
    this.screen = await session.observe();
    if (!turn) return false;
    this.episode.turns++;
    atlas.learn({ ...turn, before, after: turn.outcome === 'done' ? this.screen : undefined }, move);
    if (turn.action.type === 'inputText') fence.entered.add(focusOf(this.screen)?.text ?? turn.action.text);
    if (turn.action.type === 'selectOption') for (const option of turn.action.options) fence.entered.add(option);
    return true;
  }
}
