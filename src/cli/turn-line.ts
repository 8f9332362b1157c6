import type { Flag } from '../guard/flags.js';
import { missingAllowances } from '../guard/verdict.js';
import type { ScoredPrediction, Turn } from '../recording/turn.js';
import { describeAction } from '../screen/action.js';
import { shortened } from '../screen/shortened.js';
import { figure, type Line, styled } from './output.js';

const ACTION_WIDTH = 54;
const BAR_WIDTH = 10;

/** One line that says what was done, how wrong the prediction was, and what stands out. */
export function turnLine(turn: Turn): Line {
  const shown = shortened(describeAction(turn.action), ACTION_WIDTH);
  const head = `${String(turn.index).padStart(3)}  ${shown.padEnd(ACTION_WIDTH)}  `;
  if (turn.outcome === 'blocked')
    return [
      head,
      styled(
        'red',
        `STOPPED before the ${turn.refusedRequest ? 'request' : 'action'}: ${missingAllowances(turn.guard, turn.allowed ?? []).join(', ')}`,
      ),
    ];
  if (turn.outcome === 'missed') return [head, styled('yellow', 'not sent: the page moved under the pointer')];
  if (turn.outcome === 'unknown')
    return [
      head,
      styled(
        'red',
        turn.simulated
          ? `not simulated: ${turn.predictions[0]?.basis === null ? 'nothing to go by' : 'the model gave no screen'}`
          : 'outcome unknown',
      ),
    ];
  const several = turn.predictions.length > 1;
  return [
    head,
    ...(turn.predictions.length === 0 ? [styled('dim', 'no prediction yet')] : []),
    ...turn.predictions.flatMap((prediction, position) => [
      `${position ? '  ' : ''}${several ? `${prediction.model} ` : ''}`,
      ...(turn.simulated
        ? [
            styled(
              'dim',
              `simulated ${prediction.isLoose ? 'loosely, ' : ''}by ${prediction.basis ?? prediction.model}`,
            ),
          ]
        : predictionParts(prediction)),
    ]),
    ...(turn.guard.verdict === 'stop'
      ? [
          styled(
            'yellow',
            `  ${turn.guard.category}${turn.allowed ? ` allowed${turn.answer ? ' by a person' : ''}` : ''}`,
          ),
        ]
      : []),
    ...turn.doubts.map((doubt) => styled('yellow', `  doubtful: ${doubt}`)),
  ];
}

function predictionParts({ status, error, drift, basis, sent }: ScoredPrediction): Exclude<Line, string> {
  if (status !== 'ok') return [styled('red', `prediction ${status}: ${error}`)];
  const filled = Math.ceil((drift ?? 0) * BAR_WIDTH);
  return [
    `drift ${figure(drift)} `,
    styled('yellow', '█'.repeat(filled)),
    styled('dim', '·'.repeat(BAR_WIDTH - filled)),
    ...(basis === null ? [styled('dim', '  nothing to go by')] : []),
    ...(sent?.cut ? [styled('yellow', `  the model saw the screen without ${sent.cut.omittedLines} lines`)] : []),
  ];
}

export function flagLine({ ref, category, reason }: Flag): string {
  return `${ref.padStart(6)}  ${category.padEnd(10)}  ${reason}`;
}

/** Why a turn was blocked, and what would let it through. */
export function stopMessage(
  turn: Pick<Turn, 'action' | 'guard' | 'allowed' | 'refusedRequest'>,
  holder = 'step',
): string {
  const { action, guard, allowed = [] } = turn;
  const missing = missingAllowances(guard, allowed);
  const needed = [...allowed, ...missing];
  const written = needed.length > 1 ? `[${needed.join(', ')}]` : needed[0];
  return [
    `The guard stopped ${turn.refusedRequest ? `this step's request ${turn.refusedRequest}, and the server did not get it` : 'this step, and nothing was sent'}: ${describeAction(action)}`,
    ...guard.reasons.map((reason) => `  ${reason}`),
    `To permit it, add "allow: ${written}" to the ${holder}, or pass ${missing.map((name) => `--allow ${name}`).join(' ')}.`,
  ].join('\n');
}
