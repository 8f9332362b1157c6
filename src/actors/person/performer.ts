/** Makes each thing that a person does into a turn of the session and into lines of the flow. */
import { messageOf, StepError } from '../../errors.js';
import type { Answer } from '../../recording/format.js';
import type { Turn } from '../../recording/turn.js';
import { type Category, describeAction } from '../../screen/action.js';
import { type Excuse, letsThrough, type Question } from '../../session/guarding/question.js';
import type { LiveSession } from '../../session/live-session.js';
import { isLoss } from '../../session/loss.js';
import type { RelayedStep } from '../../session/plans/plan-for.js';
import { Setback } from '../../session/stage.js';
import type { FlowDraft, Line } from './flow-draft.js';
import { type Deed, transcribe } from './transcript.js';

export interface Move {
  plan: RelayedStep['plan'];
  /** Set where the app has had the action. It has been `confirmed` if that was by a dialog of the browser's own. */
  already?: 'sent' | 'confirmed';
  /** The flow's lines, if they are more or other than the one step. */
  lines?(step: Line, deed: Deed): Line[];
  point?(): Deed['point'];
}

interface Taken extends Move {
  deed?: Deed;
  /** What the person has let through. */
  allow: Category[];
  turn?: Turn;
}

export class Performer {
  session!: LiveSession;
  /** The latest turn. */
  turn: Turn | undefined;
  private move: Taken | undefined;
  /** The latest move that the app has got. A request of it may be held long after its turn. */
  private sent: Taken | undefined;

  constructor(
    private readonly draft: FlowDraft,
    private readonly putToPerson: (question: Question) => Promise<Answer | undefined>,
    readonly tell: (notice: string) => void,
  ) {}

  /** Undefined if nothing could be sent. The person is then told why. */
  async take(move: Move): Promise<Turn | undefined> {
    const current: Taken = { ...move, allow: [] };
    this.move = current;
    const plan: Move['plan'] = async (stage, screen) => {
      const planned = await move.plan(stage, screen);
      if (!(planned instanceof Setback))
        current.deed = { screen, action: planned.action, point: move.point?.() ?? planned.point };
      return planned;
    };
    try {
      return await this.session.relay({ plan, optional: true });
    } catch (error) {
      // The person sees for themselves what came of an action whose outcome is unknown.
      if (!(error instanceof StepError) || isLoss(error)) throw error;
      this.tell(messageOf(error));
      return undefined;
    } finally {
      this.move = undefined;
    }
  }

  /** From here on, requests are the current move's. */
  noteSending(): void {
    this.sent = this.move;
  }

  readonly ask = async (question: Question): Promise<Answer | undefined> => {
    const { needs, request } = question;
    const move = request ? this.sent : this.move;
    const answer = !request && move?.already === 'confirmed' ? 'allow' : await this.putToPerson(question);
    if (move && letsThrough(answer)) move.allow = [...new Set([...move.allow, ...needs])];
    if (move?.turn) this.write(move, move.turn, letsThrough(answer));
    return answer;
  };

  /** It is too late to ask about typing that the app has had. Its requests are still held. */
  readonly excuse: Excuse = ({ request, action, guard }) => {
    if (request || this.move?.already !== 'sent') return undefined;
    this.tell(`The guard would have stopped this: ${describeAction(action)}. ${guard.reasons.join(' ')}`);
    return 'report';
  };

  readonly onTurn = (turn: Turn): void => {
    this.turn = turn;
    if (!this.move || turn.outcome === 'missed') return;
    this.move.turn = turn;
    this.write(this.move, turn, turn.outcome !== 'blocked');
  };

  private write({ deed, allow, lines = (step) => [step] }: Taken, turn: Turn, isAllowed: boolean): void {
    const { draft, session } = this;
    if (!isAllowed) draft.set(turn.index, [{ comment: `Not allowed, and left out: ${describeAction(turn.action)}` }]);
    else if (deed) draft.set(turn.index, lines(transcribe({ ...deed, allow }, turn, session.redactor, draft), deed));
  }
}
