/** One row of plain JSON for each turn. Rows depend on their own recording only, so they can be cached by it. */
import { type DescribedDifferences, described, differences } from '../../drift/differences.js';
import { type Score, score, type Transition } from '../../drift/score.js';
import { type Verdicts, verify } from '../../drift/verifiers.js';
import type { InputError } from '../../errors.js';
import type { Rollout, StoredTurn } from '../../recording/format.js';
import type { Judgement, Prediction } from '../../recording/prediction.js';
import { type Recording, unlessDamaged } from '../../recording/reader.js';
import { parsedOf, transitionOver } from '../../recording/transition.js';
import { type Action, type Category, describeAction } from '../../screen/action.js';
import type { Platform } from '../../screen/screen.js';
import { appName, screenNameIn } from './names.js';

export interface TurnRow {
  recording: string;
  turn: number;
  app: string;
  platform: Platform;
  /** The name of the screen that the action was taken on. */
  screen: string;
  kind: Action['type'];
  action: string;
  category: Category | 'safe';
  /** Why the turn is not scored. Null for a usable one. */
  leftOut: 'simulated' | 'doubtful' | 'withoutResult' | null;
  /** Null for a turn that is left out or cannot be read. */
  copyDrift: number | null;
  predictions: PredictionRow[];
  rollouts: RolloutRow[];
}

export interface PredictionRow extends Score {
  model: string;
  /** Failed or cut off. */
  failed: boolean;
  hasFormatFaults: boolean;
  verifiers: Verdicts;
  judgement?: Pick<Judgement, 'judge' | 'scores'>;
  /** Only where `explain` was asked for, and the prediction did not fail. */
  differences?: DescribedDifferences;
}

/** Its copy is of the last true screen that the model saw, `horizon` actions before the result. */
export interface RolloutRow extends Score {
  model: string;
  horizon: number;
  failed: boolean;
}

export interface RowOptions {
  includeDoubtful?: boolean;
  /** Only these models' predictions are read. */
  models?: string[];
  /** Also say what each prediction missed, invented and got wrong. */
  explain?: boolean;
  /** What cannot be read is reported here. Its turn then lacks that prediction. */
  onDamaged(error: InputError): void;
}

export function rowsOf(recording: Recording, options: RowOptions): TurnRow[] {
  return recording.turns.map((_turn, position) => rowAt(recording, position, options));
}

export function rowAt(recording: Recording, position: number, options: RowOptions): TurnRow {
  const { header, turns, captures } = recording;
  const turn = turns[position] as StoredTurn;
  const read = <Value>(reader: () => Value): Value[] => unlessDamaged(reader, options.onDamaged);
  const isWanted = (model: string): boolean => options.models?.includes(model) ?? true;
  const isDoubtful = turn.doubts.length > 0 && !options.includeDoubtful;
  const row: TurnRow = {
    recording: header.id,
    turn: turn.index,
    app: appName(header.app),
    platform: turn.platform,
    screen: read(() => screenNameIn(header.app, captures.screen(turn.before.screen)))[0] ?? '(unreadable)',
    kind: turn.action.type,
    action: describeAction(turn.action),
    category: turn.guard.verdict === 'stop' ? (turn.guard.category ?? 'unknown') : 'safe',
    leftOut: turn.simulated ? 'simulated' : !turn.after ? 'withoutResult' : isDoubtful ? 'doubtful' : null,
    copyDrift: null,
    predictions: [],
    rollouts: [],
  };
  const predictions = [...turn.predictions].filter(([model]) => isWanted(model));
  if (row.leftOut) return row;
  for (const transition of read(() => transitionOver([turn], captures))) {
    row.copyDrift = score(transition, undefined).copyDrift;
    row.predictions = predictions.flatMap(([model, file]) =>
      read(() => {
        const judged = turn.judgements?.[file];
        const [judgement] = judged ? read(() => captures.judgement(judged)) : [];
        return {
          model,
          ...assess(transition, captures.prediction(file), options.explain),
          ...(judgement && { judgement: { judge: judgement.judge, scores: judgement.scores } }),
        };
      }),
    );
  }
  row.rollouts = (turn.rollouts ?? [])
    .filter(({ model }) => isWanted(model))
    .flatMap((rollout) => read(() => rolloutRow(recording, position, rollout)).flat());
  return row;
}

function assess(transition: Transition, prediction: Prediction, explain = false): Omit<PredictionRow, 'model'> {
  const parsed = parsedOf(prediction, transition.after.platform);
  return {
    ...score(transition, parsed?.screen),
    failed: !parsed,
    hasFormatFaults: Boolean((parsed ?? prediction).formatFaults?.length),
    verifiers: verify(transition, parsed),
    ...(explain && parsed && { differences: described(differences(transition, parsed.screen)) }),
  };
}

function rolloutRow(recording: Recording, position: number, { model, horizon, file }: Rollout): RolloutRow[] {
  // A rollout passes over turns whose action was not sent.
  const steps: StoredTurn[] = [];
  for (let earlier = position; earlier >= 0 && steps.length < horizon; earlier--) {
    const turn = recording.turns[earlier] as StoredTurn;
    if (turn.after) steps.unshift(turn);
  }
  if (steps.length !== horizon || horizon < 2) return [];
  const transition = transitionOver(steps, recording.captures);
  const parsed = parsedOf(recording.captures.prediction(file), transition.after.platform);
  return [{ model, horizon, ...score(transition, parsed?.screen), failed: !parsed }];
}
