/** Carries out what was decided, and words what came of it for the policy. */
import { InputError, isSkippable, messageOf, StepError } from '../../errors.js';
import { deedsOf, type Verdict } from '../../guard/verdict.js';
import { kindNamedBy } from '../../privacy/secret-fields.js';
import type { Decision } from '../../recording/decision.js';
import { WriteError } from '../../recording/files.js';
import type { Turn } from '../../recording/turn.js';
import { describeAction } from '../../screen/action.js';
import { looksSame } from '../../screen/diff.js';
import type { Screen } from '../../screen/screen.js';
import { shortened } from '../../screen/shortened.js';
import type { Step } from '../../screen/step.js';
import type { LiveSession } from '../../session/live-session.js';
import { isActing } from '../../session/plans/plan-for.js';
import { checkRefs } from '../untrusted/refs.js';
import { describeChanges } from './changes.js';
import type { Ending } from './checks.js';
import type { Move, Situation } from './proposal.js';

/** Puts a question of the policy's to the person. Undefined or empty if there is no answer. */
export type AskPerson = (question: string, isSecret: boolean) => Promise<string | undefined>;

export type Done = Pick<Decision, 'outcome' | 'result' | 'told'> & { end?: Ending; blocked?: Turn };

const RESULT_TOKENS = 60;
const RESULT_LIMIT = 600;
const ENDS = { done: 'done', giveUp: 'gave-up', decline: 'declined' } as const;
/** What answers a question about a secret without being one, as "yes" does. */
const PLAIN_ANSWER = /^\p{L}{1,4}$|\p{L}\s+\p{L}/u;

export class Hands {
  /** The last sensitive action that was sent, for as long as the screen looks as it did before it. */
  private committed: { screen: Screen; turn: Turn } | undefined;
  /** Sees each screen that the step under way goes by, and throws if the step must not go on there. */
  onLook: ((screen: Screen) => void) | undefined;

  constructor(
    private readonly session: LiveSession,
    private readonly askPerson: AskPerson | undefined,
  ) {}

  /** Rejects if the run cannot go on, as when the app is lost or an action's outcome is unknown. */
  async carryOut(move: Move, situation: Situation): Promise<Done> {
    if (move.kind === 'ask' || move.kind === 'askSecret') return this.ask(move.text, move.kind === 'askSecret');
    if (move.kind !== 'step')
      return { outcome: 'done', result: 'The run has ended.', end: { ending: ENDS[move.kind], message: move.text } };
    try {
      return await this.run(move.step, situation);
    } catch (error) {
      if (!isSkippable(error) && (!(error instanceof InputError) || error instanceof WriteError)) throw error;
      return { outcome: 'failed', result: shortened(`Failed. ${messageOf(error)}`, RESULT_LIMIT) };
    }
  }

  private async run(step: Step, { screen: seen, bounds }: Situation): Promise<Done> {
    // The app has gone on while the models were thinking.
    const now = await this.session.observe();
    checkRefs(step, seen, now);
    bounds.check(step, now);
    await this.refuseSecondCommit(step, now);
    // It also goes on while the step waits for its target, or for its prediction.
    this.onLook = (screen) => {
      bounds.check(step, screen);
      if (isActing(step)) checkRefs(step, seen, screen);
    };
    const turn = await this.session.run(step).finally(() => {
      this.onLook = undefined;
    });
    bounds.noteStep(step);
    if (!turn) return { outcome: 'done', result: `Done: ${step.command}.` };
    const action = describeAction(turn.action);
    if (!turn.after) return { outcome: 'blocked', result: `The guard stopped it: ${action}.`, blocked: turn };
    if (turn.guard.verdict === 'stop') this.committed = { screen: now, turn };
    const changes = describeChanges(now, this.session.lastResult as Screen, RESULT_TOKENS);
    return { outcome: 'done', result: `Done: ${shortened(action, RESULT_LIMIT)}.\n${changes}` };
  }

  /** A policy that sees no effect presses again, and with `--allow payment` that would pay twice. */
  private async refuseSecondCommit(step: Step, now: Screen): Promise<void> {
    if (this.committed && !looksSame(this.committed.screen, now)) this.committed = undefined;
    const earlier = this.committed?.turn;
    if (!earlier) return;
    const guard = await this.session.verdictOn(step);
    if (guard && repeats(guard, earlier))
      throw new StepError(
        `This was sent already and may have taken effect, so it is not sent again: ${describeAction(earlier.action)}.`,
      );
  }

  private async ask(question: string, asksForSecret: boolean): Promise<Done> {
    const { redactor } = this.session;
    const kind = kindNamedBy([question]);
    const answer = (await this.askPerson?.(redactor.again(question), asksForSecret))?.trim();
    if (!answer)
      return { outcome: 'done', result: 'Nobody answered.', end: { ending: 'needs-person', message: question } };
    const isSecret = asksForSecret || (kind && !PLAIN_ANSWER.test(answer));
    const told = isSecret ? redactor.secrets.addOfKind(answer, kind ?? 'secret') : redactor.text(answer);
    return {
      outcome: 'done',
      result: isSecret ? 'The user gave a secret. Type its stand-in.' : 'The user answered.',
      told,
    };
  }
}

/** The same deed may go by another control, or by a key. */
function repeats(guard: Verdict, earlier: Turn): boolean {
  const done = deedsOf(earlier.guard).flat();
  return deedsOf(guard).some((names) => names.some((name) => done.includes(name)));
}
