/** Has the world model predict several candidates side by side, and lets the policy choose. Nothing is sent to the app. */
import { InputError } from '../../errors.js';
import type { Candidate, Lookahead } from '../../recording/decision.js';
import { isMapping } from '../../screen/json.js';
import type { Screen } from '../../screen/screen.js';
import { shortened } from '../../screen/shortened.js';
import type { Step } from '../../screen/step.js';
import type { LiveSession } from '../../session/live-session.js';
import type { Preview } from '../../session/preview.js';
import { describeChanges } from './changes.js';
import { type Proposed, readProposal, type Situation, THOUGHT_LIMIT } from './proposal.js';
import { type JsonObject, wordsOf } from './talk/json-reply.js';
import type { Policy, Talk } from './talk/policy.js';
import { alternativesRequest, choiceRequest } from './talk/prompts.js';
import { objectSchema, proposalSchema, SENTENCE } from './talk/schemas.js';

type ProposedStep = Proposed & { move: { step: Step } };

const OUTLOOK_TOKENS = 600;
const ERROR_LIMIT = 200;

/** If the policy gives no alternative or makes no choice, its first proposal stands. */
export async function lookAhead(
  first: ProposedStep,
  count: number,
  { session, policy, talk, situation }: { session: LiveSession; policy: Policy; talk: Talk; situation: Situation },
): Promise<{ chosen: Proposed; lookahead: Lookahead }> {
  const others = await policy.ask(talk, {
    about: { proposal: first.proposal, request: alternativesRequest(count - 1) },
    schema: () => {
      const items = proposalSchema(situation, { stepsOnly: true });
      return objectSchema({ alternatives: { type: 'array', items, minItems: 1, maxItems: count - 1 } });
    },
    read: (reply) => readAlternatives(reply, situation),
  });
  const all = distinct([first, ...('value' in others ? others.value : [])]).slice(0, count);
  const steps = all.map(({ move }) => move.step);
  const previews = await session.previewAll(steps).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    return steps.map(() => error);
  });
  const tokens = Math.min(policy.roomForQuestion(talk) / (all.length + 2), OUTLOOK_TOKENS);
  const candidates = all.map(({ proposal }, position) => ({
    ...proposal,
    ...outlookOf(previews[position] as Preview | Error, situation.screen, tokens),
  }));
  const unchosen = (error: string) => ({ chosen: first, lookahead: { candidates, chosen: 0, error } });
  if (all.length === 1) return unchosen('message' in others ? others.message : 'The policy gave no other step.');

  const choice = await policy.ask(talk, {
    about: { proposal: first.proposal, request: choiceRequest(talk.hide(candidates)) },
    schema: () => objectSchema({ reason: SENTENCE, choice: { enum: all.map((_, position) => position + 1) } }),
    read({ choice: number, reason }) {
      const chosen = Number(wordsOf(number, ERROR_LIMIT)) - 1;
      if (!all[chosen]) throw new InputError(`"choice" must be a number from 1 to ${all.length}.`);
      return { chosen, reason: wordsOf(reason, THOUGHT_LIMIT) };
    },
  });
  if ('failure' in choice) return unchosen(choice.message);
  const { proposal, move } = all[choice.value.chosen] as Proposed;
  // The note was about this screen, whichever step follows.
  const chosen = { move, proposal: { ...proposal, note: proposal.note ?? first.proposal.note } };
  return { chosen, lookahead: { candidates, ...choice.value } };
}

/** One that cannot be used does not cost the others. */
function readAlternatives({ alternatives }: JsonObject, situation: Situation): ProposedStep[] {
  if (!Array.isArray(alternatives)) throw new InputError('"alternatives" must be a list.');
  let problem: InputError | undefined;
  const steps = alternatives.flatMap((alternative) => {
    try {
      const proposed = readProposal(isMapping(alternative) ? alternative : { action: alternative }, situation);
      return isStep(proposed) ? proposed : [];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problem ??= error;
      return [];
    }
  });
  if (problem && steps.length === 0) throw problem;
  return steps;
}

export function isStep(proposed: Proposed): proposed is ProposedStep {
  return proposed.move.kind === 'step';
}

function distinct(all: ProposedStep[]): ProposedStep[] {
  const keys = all.map(({ move }) => JSON.stringify(move.step));
  return all.filter((_, position) => keys.indexOf(keys[position] as string) === position);
}

function outlookOf(
  preview: Preview | Error,
  before: Screen,
  tokens: number,
): Pick<Candidate, 'model' | 'outlook' | 'stop'> {
  if (preview instanceof Error) return { outlook: `No prediction. ${shortened(preview.message, ERROR_LIMIT)}` };
  const { prediction, screen, guard } = preview;
  const stop = guard.verdict === 'stop' ? (guard.category ?? 'unknown') : undefined;
  // Without a basis memory repeats the screen, which would read as a forecast that nothing happens.
  const changes =
    screen && prediction.basis !== null
      ? describeChanges(before, screen, tokens)
      : `No prediction. ${screen ? 'The world model has nothing to go by.' : 'The world model failed.'}`;
  return { model: prediction.model, stop, outlook: stop ? `It is sensitive: ${stop}.\n${changes}` : changes };
}
