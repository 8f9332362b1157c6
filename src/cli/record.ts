import type { Flow } from '../actors/flow/flow.js';
import { loadFlows } from '../actors/flow/load.js';
import { type FlowResult, runFlow } from '../actors/flow/run.js';
import { shownPath } from '../config/paths.js';
import { summarise } from '../dataset/summary.js';
import { InputError, messageOf, StepError } from '../errors.js';
import { readRecording } from '../recording/reader.js';
import type { Turn } from '../recording/turn.js';
import type { Category } from '../screen/action.js';
import type { SessionOptions } from '../session/options.js';
import { askInTerminal } from './ask.js';
import { summaryLine } from './drift.js';
import { abortOnSignals, EXIT } from './exit.js';
import { counted, progress, result, resultAsJson, styled } from './output.js';
import { recordingAsJson } from './show.js';
import { stopMessage, turnLine } from './turn-line.js';

type RecordOptions = Omit<SessionOptions, 'env' | 'allow' | 'ask'> & {
  ask?: boolean;
  env?: string[];
  allow?: string[];
  json?: boolean;
};

const STATUS_EXITS = { complete: EXIT.done, failed: EXIT.failed, stopped: EXIT.stopped, interrupted: EXIT.interrupted };

export async function record(
  paths: string[],
  { env: assignments = [], allow = [], ask, json, ...rest }: RecordOptions,
): Promise<number> {
  const env = Object.fromEntries(assignments.map(parseAssignment));
  const flows = loadFlows(paths, { ...process.env, ...env }, rest.device);
  const signal = abortOnSignals();
  // The session checks the categories.
  const options = {
    ...rest,
    env,
    signal,
    ask: ask ? askInTerminal(signal) : undefined,
    allow: allow.flatMap((list) => list.split(/\s*,\s*/)) as Category[],
  };
  let status: number = EXIT.done;
  for (const flow of flows) {
    progress([styled('bold', shownPath(flow.file))]);
    try {
      const run = await recordFlow(flow, options);
      const recording = readRecording(run.path);
      if (json) resultAsJson(recordingAsJson(recording));
      else {
        const summary = summarise([recording], { onDamaged: (error) => progress(error.message) });
        result(
          `${shownPath(run.path)}  ${run.status}, ${counted(recording.turns.length, 'turn')}${summaryLine(summary)}`,
        );
      }
      status = Math.max(status, STATUS_EXITS[run.status]);
    } catch (error) {
      // One site that is down does not stop the other flows. Bad options would stop each of them.
      if (!(error instanceof StepError) && !signal.aborted) throw error;
      if (!signal.aborted) progress(messageOf(error));
      status = Math.max(status, EXIT.failed);
    }
    if (signal.aborted) return EXIT.interrupted;
  }
  return status;
}

/** Runs a flow with one line of progress for each turn. */
export async function recordFlow(flow: Flow, options: SessionOptions, print = progress): Promise<FlowResult> {
  const overlapping: Turn[] = [];
  const run = await runFlow(flow, {
    ...options,
    onTurn(turn) {
      print(turnLine(turn));
      if (turn.predictions.length === 0) overlapping.push(turn);
    },
    onClosing() {
      const unfinished = overlapping.filter(({ predictions }) => predictions.length === 0).length;
      if (unfinished > 0 && !options.signal?.aborted)
        print(`Waiting for ${counted(unfinished, 'prediction')}. Ctrl-C keeps the turns without them.`);
    },
  });
  const failures = overlapping.flatMap(({ predictions }) => predictions.flatMap(({ error }) => error ?? []));
  if (run.status === 'interrupted') print('Interrupted. The turns so far are kept.');
  else {
    if (failures.length > 0) print(`${counted(failures.length, 'prediction')} failed. The first: ${failures[0]}`);
    if (run.failure)
      print(
        `${run.failure.place}: ${run.failure.blocked ? stopMessage(run.failure.blocked) : messageOf(run.failure.error)}`,
      );
  }
  return run;
}

function parseAssignment(assignment: string): [string, string] {
  const split = assignment.indexOf('=');
  // The text is not repeated, since it may be the secret itself.
  if (split < 1) throw new InputError('--env takes NAME=VALUE.');
  return [assignment.slice(0, split), assignment.slice(split + 1)];
}
