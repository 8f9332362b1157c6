/** AgentWorldBench's files: `{domain}_test.jsonl`, and `predictions.jsonl` as its infer step writes it. */
import { responseText } from '../../models/chat/conversation/turn-text.js';
import type { Prediction } from '../../recording/prediction.js';
import { transitionOver } from '../../recording/transition.js';
import { factsOf } from '../row-turn.js';
import type { ExportJob } from './job.js';
import { isKept, type Trajectory, type TrueTurn } from './selection.js';
import { answerText, type Worded, wordTurn } from './wording.js';

export interface BenchCounts {
  /** Rows whose messages a model really got. The others are as it would have got them. */
  asSent: number;
  /** Of the test rows. `failed` ones have an empty `gen`, and `missing` ones are not in the file. */
  predictions: { ok: number; failed: number; missing: number };
}

const PREDICTIONS_FILE = 'predictions.jsonl';
const ROWS_PER_TRAJECTORY = 5;

export function writeBench(job: ExportJob, { allTurns }: { allTurns?: boolean }): BenchCounts {
  const counts: BenchCounts = { asSent: 0, predictions: { ok: 0, failed: 0, missing: 0 } };
  const model = job.wording.profile.name;
  for (const trajectory of job.trajectories) {
    const { recording, platform, side = 'test' } = trajectory;
    const turns = allTurns ? trajectory.turns : spread(trajectory.turns);
    job.leaveOut('beyondFive', trajectory.turns.length - turns.length);
    for (const turn of turns) {
      const read = job.attempt(() => {
        const worded = wordTurn(recording, turn, job.wording);
        if (!worded) return job.leaveOut('tooLarge');
        const file = turn.predictions.get(model);
        const prediction = file === undefined ? undefined : recording.captures.prediction(file);
        return { row: rowOf(trajectory, turn, worded), wasSent: worded.wasSent, prediction };
      });
      if (!read) continue;
      const { row, wasSent, prediction } = read;
      job.addRow(`${platform}_${side}.jsonl`, row);
      job.countTurns(trajectory);
      if (wasSent) counts.asSent++;
      if (side === 'train') continue;
      counts.predictions[!prediction ? 'missing' : prediction.status === 'ok' ? 'ok' : 'failed']++;
      if (prediction) job.addRow(PREDICTIONS_FILE, { ...row, ...generationOf(prediction) });
    }
  }
  return counts;
}

/** The first, the last and three evenly between, and any that a person has kept. */
function spread(turns: TrueTurn[]): TrueTurn[] {
  const step = (turns.length - 1) / (ROWS_PER_TRAJECTORY - 1);
  const places = Array.from({ length: ROWS_PER_TRAJECTORY }, (_, place) => Math.round(place * step));
  return turns.filter((turn, position) => places.includes(position) || isKept(turn));
}

function rowOf(
  { recording, platform, app, length }: Trajectory,
  turn: TrueTurn,
  { conversation, sent }: Worded,
): object {
  const { header, captures } = recording;
  const { system, prompts, responses } = conversation;
  return {
    task: platform,
    id: header.id,
    system_str: system,
    prompt: prompts,
    response: [...responses, responseText(captures.text(turn.after.screen))],
    current_prompt: prompts.at(-1) as string,
    // The reference takes it for the place in `prompt`, which lacks any turns that were dropped.
    turn_idx: prompts.length,
    total_turns: length,
    // The fields from here on are ours.
    app,
    recording_turn: turn.index,
    turn_facts: factsOf(transitionOver([turn], captures), sent.cut !== undefined),
  };
}

/** The reference would take a draft in cut-off reasoning for a prediction. An empty `gen` is its mark of a failure. */
function generationOf({ model, status, raw, text, error }: Prediction): object {
  return status === 'ok' ? { model, gen: raw ?? answerText(text) } : { model, gen: '', error_message: error };
}
