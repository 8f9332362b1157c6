import type { Score } from '../drift/score.js';
import { type Totals, totalsOf } from '../drift/totals.js';
import type { InputError } from '../errors.js';
import type { StoredTurn } from '../recording/format.js';
import { type Recording, unlessDamaged } from '../recording/reader.js';
import { scored } from '../recording/turn.js';
import { describeAction } from '../screen/action.js';

export interface ScoredTurn extends Score {
  recording: string;
  turn: number;
  action: string;
  failed: boolean;
}

export interface ModelSummary extends Totals {
  model: string;
  /** Failed and cut-off predictions. They are among `turns`, at drift 1. */
  failed: number;
  /** Usable turns that this model has no prediction for. */
  unpredicted: number;
  /** Predictions that left the format. Their content is scored all the same. */
  formatFaults: number;
  worst: ScoredTurn[];
}

export interface Summary {
  recordings: number;
  /** Turns left out because their capture is doubtful. */
  doubtful: number;
  /** Turns with no screen after them: blocked, missed or of unknown outcome. */
  withoutResult: number;
  /** The model with the most turns first. */
  models: ModelSummary[];
}

const WORST = 5;

export function summarise(
  recordings: Recording[],
  options: { includeDoubtful?: boolean; onDamaged(error: InputError): void },
): Summary {
  const all = recordings.flatMap(({ turns }) => turns);
  const isScored = ({ after, doubts }: StoredTurn): boolean =>
    after !== null && (options.includeDoubtful || doubts.length === 0);
  const byModel = new Map<string, (ScoredTurn & { hasFormatFaults: boolean })[]>();
  for (const { header, turns, captures } of recordings) {
    for (const turn of turns.filter(isScored)) {
      for (const [model, file] of turn.predictions) {
        const [prediction] = unlessDamaged(() => scored(turn, captures, captures.prediction(file)), options.onDamaged);
        if (!prediction) continue;
        const { drift, copyDrift, changeF1, status, formatFaults } = prediction;
        const where = { recording: header.id, turn: turn.index, action: describeAction(turn.action) };
        const rows = byModel.get(model) ?? [];
        rows.push({
          ...where,
          drift: drift ?? 1,
          copyDrift: copyDrift ?? 0,
          changeF1,
          failed: status !== 'ok',
          hasFormatFaults: Boolean(formatFaults?.length),
        });
        byModel.set(model, rows);
      }
    }
  }
  const usable = all.filter(isScored).length;
  const withoutResult = all.filter(({ after }) => after === null).length;
  const models = [...byModel].map(([model, rows]) => ({
    model,
    ...totalsOf(rows),
    failed: rows.filter(({ failed }) => failed).length,
    unpredicted: usable - rows.length,
    formatFaults: rows.filter(({ hasFormatFaults }) => hasFormatFaults).length,
    worst: rows
      .filter(({ drift }) => drift > 0)
      .sort((a, b) => b.drift - a.drift)
      .slice(0, WORST)
      .map(({ hasFormatFaults: _, ...row }) => row),
  }));
  return {
    recordings: recordings.length,
    doubtful: all.length - withoutResult - usable,
    withoutResult,
    models: models.sort((a, b) => b.turns - a.turns),
  };
}
