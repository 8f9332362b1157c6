/** Single turns: what each prediction missed, invented and got wrong. */
import type { PredictionRow, TurnRow } from '../../dataset/drift/rows.js';
import type { ScoredTurn } from '../../dataset/drift/totals.js';
import { VERIFIER_TITLES, VERIFIERS } from '../../drift/verifiers.js';
import { JUDGED_ASPECTS } from '../../recording/prediction.js';
import { shortened } from '../../screen/shortened.js';
import { figure } from '../output.js';
import { type Cell, csvLines } from './csv.js';
import { type Block, joined, quoted, type Words } from './page.js';

const LEFT_OUT = { simulated: 'simulated', doubtful: 'doubtful', withoutResult: 'no screen after' };
const SHORT_TEXT = 70;

/** `most` shortens each list of elements, and puts it on one line. */
export function turnBlock(turn: ScoredTurn, most?: number): Block {
  const { drift, action, screen, failed, verifiers, differences } = turn;
  const broken = VERIFIERS.filter((name) => verifiers[name] === 'fail').map((name) => VERIFIER_TITLES[name]);
  const text = (words: string): Words => quoted(most ? shortened(words, SHORT_TEXT) : words);
  const { missed = [], invented = [], wrong = [] } = differences ?? {};
  return {
    item: [`${figure(drift)}  `, text(action), ' on ', quoted(screen), failed ? ' (failed)' : ''],
    under: [
      [`turn ${turn.turn} of `, quoted(turn.recording)],
      ...(broken.length > 0 && !failed ? [`fails: ${broken.join(', ')}`] : []),
      ...listed('missed', missed.map(text), most),
      ...listed('invented', invented.map(text), most),
      ...listed(
        'wrong',
        wrong.map(({ truth, predicted }) => [text(predicted), ' should be ', text(truth)]),
        most && 1,
      ),
    ],
  };
}

function listed(name: string, entries: Words[], most: number | undefined): Words[] {
  if (!most || entries.length === 0) return entries.map((entry) => [`${name}: `, entry]);
  const rest = entries.length > most ? ` and ${entries.length - most} more` : '';
  return [[`${name}: `, joined(entries.slice(0, most), ', '), rest]];
}

export function everyTurn(rows: TurnRow[], model: string): Block[] {
  return rows.map((row) => {
    const prediction = row.predictions.find((one) => one.model === model);
    if (prediction) return turnBlock({ ...row, ...prediction });
    return {
      item: [
        'n/a   ',
        quoted(row.action),
        ' on ',
        quoted(row.screen),
        ` (${row.leftOut ? LEFT_OUT[row.leftOut] : 'no prediction'})`,
      ],
      under: [[`turn ${row.turn} of `, quoted(row.recording)]],
    };
  });
}

interface Entry {
  row: TurnRow;
  model?: string;
  prediction?: PredictionRow;
}

/** One line for each turn and model, also where the turn is left out or has no prediction. */
export function turnsAsCsv(rows: TurnRow[], models: string[]): string[] {
  const entries = rows.flatMap((row): Entry[] =>
    models.length === 0
      ? [{ row }]
      : models.map((model) => ({ row, model, prediction: row.predictions.find((one) => one.model === model) })),
  );
  const each = <Name extends string>(names: readonly Name[], read: (entry: Entry, name: Name) => Cell) =>
    Object.fromEntries(names.map((name) => [name, (entry: Entry) => read(entry, name)]));
  return csvLines(entries, {
    ...each(
      ['recording', 'turn', 'app', 'platform', 'screen', 'kind', 'action', 'category'],
      ({ row }, name) => row[name],
    ),
    model: ({ model }) => model,
    status: ({ row, prediction }) => row.leftOut ?? (!prediction ? 'unpredicted' : prediction.failed ? 'failed' : 'ok'),
    ...each(['drift', 'copyDrift', 'changeF1'], ({ prediction }, name) => prediction?.[name]),
    ...each(VERIFIERS, ({ prediction }, name) => prediction?.verifiers[name]),
    ...each(['missed', 'invented'], ({ prediction }, name) => prediction?.differences?.[name].join('\n')),
    wrong: ({ prediction }) =>
      prediction?.differences?.wrong.map(({ truth, predicted }) => `${predicted} should be ${truth}`).join('\n'),
    judge: ({ prediction }) => prediction?.judgement?.judge,
    ...each(JUDGED_ASPECTS, ({ prediction }, name) => prediction?.judgement?.scores?.[name]),
  });
}
