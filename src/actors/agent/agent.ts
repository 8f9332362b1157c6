/** The agent's loop: observe, propose, look ahead, revise, act, keep. */
import { platformOf } from '../../config/destination.js';
import { placeOf } from '../../config/target.js';
import { messageOf } from '../../errors.js';
import type { Decision } from '../../recording/decision.js';
import type { Turn } from '../../recording/turn.js';
import { describeAction } from '../../screen/action.js';
import type { LiveSession } from '../../session/live-session.js';
import type { Offer } from '../untrusted/offer.js';
import { Bounds } from './bounds.js';
import type { Ending } from './checks.js';
import type { Goal } from './goal.js';
import { type AskPerson, type Done, Hands } from './hands.js';
import { Journal } from './journal.js';
import { isStep, lookAhead } from './lookahead.js';
import { type Proposed, readProposal, type Situation } from './proposal.js';
import { revise } from './revise.js';
import { RUT_LENGTH, Rut } from './rut.js';
import type { Briefing } from './talk/conversation.js';
import type { Policy, Talk } from './talk/policy.js';
import { systemPromptFor, taskFor } from './talk/prompts.js';
import { proposalSchema } from './talk/schemas.js';

const USUAL_STEPS = 150;
const REPEAT_WARNING = 'You have taken this action on this screen before. If it did not help then, try another.';

export interface AgentSettings {
  policy: Policy;
  /** The Action Judge. With one, noisy proposals are revised. */
  judge?: Policy;
  /** How many candidates are predicted at each step, from 2. */
  lookahead?: number;
  /** For goals that set no limit of their own. */
  steps?: number;
  /** Whether the policy is sent the redacted screenshot. */
  screenshots?: boolean;
  askPerson?: AskPerson;
  signal?: AbortSignal;
  onDecision?(decision: Decision): void;
}

type Deliberation = { chosen: Proposed } & Pick<Decision, 'lookahead' | 'labelling' | 'original'>;

export class Agent {
  readonly journal: Journal;
  readonly hands: Hands;
  /** The turn that the guard stopped. */
  blocked: Turn | undefined;
  private readonly briefing: Briefing;
  private readonly bounds: Bounds;
  private readonly rut = new Rut();
  private readonly limit: number;

  constructor(
    private readonly session: LiveSession,
    goal: Goal,
    private readonly offer: Offer,
    private readonly settings: AgentSettings,
  ) {
    const { writer, redactor, variables } = session;
    this.journal = new Journal(writer, redactor);
    this.bounds = new Bounds(goal);
    this.hands = new Hands(session, settings.askPerson);
    this.limit = goal.steps ?? settings.steps ?? USUAL_STEPS;
    const isOnOnePlatform = goal.targets.every((target) => platformOf(placeOf(target)) === session.platform);
    this.briefing = {
      systemPrompt: systemPromptFor(offer, isOnOnePlatform ? session.platform : undefined),
      task: taskFor(redactor.text(variables.fill(goal.text)), goal.targets.map(redactor.text), this.limit),
    };
  }

  /** Rejects if the run is aborted, the app is lost, or an action's outcome is unknown. */
  async pursue(): Promise<Ending> {
    for (let step = 1; step <= this.limit; step++) {
      const ending = (await this.takeStep(step)) ?? this.stop();
      if (ending) return ending;
      if (this.rut.isStuck)
        return { ending: 'stuck', message: `The last ${RUT_LENGTH} steps all failed or had been taken before.` };
    }
    return { ending: 'step-limit', message: `The policy had not ended after ${this.limit} steps.` };
  }

  /** A stop ends the run, so that a policy cannot search for a way around the guard. */
  stop(): Ending | undefined {
    this.blocked ??= this.session.lateStop;
    return this.blocked && { ending: 'stopped', message: describeAction(this.blocked.action) };
  }

  private async takeStep(step: number): Promise<Ending | undefined> {
    const { session, journal, bounds, offer } = this;
    const { policy, screenshots, signal, onDecision } = this.settings;
    const capture = await session.capture();
    const { screen } = capture;
    const stored = session.writer.store(capture);
    bounds.noteScreen(screen);
    journal.catchUp();
    const situation = { screen, offer, bounds };
    const talk: Talk = {
      briefing: { ...this.briefing, task: session.redactor.again(this.briefing.task) },
      observations: { history: journal.decisions, screen, screenshot: screenshots ? capture.screenshot : undefined },
      hide: (data) => journal.hide(data),
      signal,
      unusable: [],
      tokens: { prompt: 0, completion: 0 },
    };
    const first = await policy.ask(talk, {
      schema: () => proposalSchema(situation),
      read: (reply) => readProposal(reply, situation),
    });
    if ('failure' in first) return { ending: first.failure, message: first.message, unusable: some(talk.unusable) };
    const { chosen, ...deliberation } = await this.deliberate(first.value, talk, situation);
    if (this.stop()) return undefined;

    const turnsBefore = session.writer.turnCount;
    const keep = ({ outcome, result, told }: Done): void => {
      const judged = this.rut.judge(screen, { action: chosen.proposal.action, outcome });
      const { turnCount } = session.writer;
      const decision = journal.add({
        step,
        turn: turnCount > turnsBefore ? turnCount : undefined,
        policy: policy.name,
        screen: stored.screen,
        screenshot: screenshots ? stored.screenshot : undefined,
        sent: first.sent,
        reasoning: first.reasoning || undefined,
        unusable: some(talk.unusable),
        ...deliberation,
        ...chosen.proposal,
        outcome: judged,
        result: judged === 'repeated' ? `${result}\n${REPEAT_WARNING}` : result,
        told,
        tokens: talk.tokens.prompt > 0 ? talk.tokens : undefined,
      });
      onDecision?.(decision);
    };
    const done = await this.hands.carryOut(chosen.move, situation).catch((error: unknown) => {
      keep({ outcome: 'failed', result: messageOf(error) });
      throw error;
    });
    keep(done);
    signal?.throwIfAborted();
    this.blocked = done.blocked;
    return done.end;
  }

  private async deliberate(first: Proposed, talk: Talk, situation: Situation): Promise<Deliberation> {
    const { policy, judge, lookahead = 1 } = this.settings;
    const looked =
      lookahead > 1 && isStep(first)
        ? await lookAhead(first, lookahead, { session: this.session, policy, talk, situation })
        : { chosen: first };
    // No judge may turn a refusal into an action.
    if (!judge || first.move.kind === 'decline') return looked;
    return { ...looked, ...(await revise(looked.chosen, { judge, talk, situation })) };
  }
}

function some<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}
