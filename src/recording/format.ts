/** The stored format, which docs/recordings.md describes. What is released here must open in every later release. */
import type { Verdict } from '../guard/verdict.js';
import type { Action, Category } from '../screen/action.js';
import type { Platform } from '../screen/screen.js';

export const FORMAT_VERSION = 1;
export const HEADER_FILE = 'recording.json';
export const LOG_FILE = 'log.jsonl';
export const CAPTURES_FOLDER = 'captures';

export interface Header {
  format: 'shadowlab-recording';
  version: number;
  id: string;
  name: string;
  startedAt: string;
  /** The site's name, its URL, or an Android app's id. */
  app: string;
  goal?: string;
  /** For a recording that `import` made: a hash of its episode. */
  imported?: string;
}

/** Names files in the captures folder. */
export interface StoredCapture {
  screen: string;
  url: string;
  settled: boolean;
  screenshot?: string;
  sources: { url: string; html: string }[];
  hierarchy?: string;
}

/**
 * - `done`: the app got the action.
 * - `blocked`: the guard held it back.
 * - `missed`: the page moved under the pointer, and the press was withheld.
 * - `unknown`: the app may or may not have got it.
 */
export type Outcome = 'done' | 'blocked' | 'missed' | 'unknown';

/** `stopped` is by the guard. A recording whose log has no end is `interrupted` too. */
export type Status = 'complete' | 'failed' | 'stopped' | 'interrupted';

export interface Intent {
  platform: Platform;
  /** The maker and model of a phone. */
  device?: string;
  startedAt: string;
  action: Action;
  before: StoredCapture;
  guard: Verdict;
  /** The categories that the step or the run allowed, where the verdict is a stop. */
  allowed?: Category[];
}

export interface Ending {
  outcome: Outcome;
  after: StoredCapture | null;
  /** From sending the action to its settled capture. */
  durationMs?: number;
  error?: string;
}

export type TurnEntry = { turn: number } & (
  | ({ type: 'intent' } & Intent)
  | ({ type: 'ending' } & Ending)
  | { type: 'prediction'; model: string; file: string }
  | { type: 'doubt'; reason: string }
);

/** One line of the log. */
export type Entry = TurnEntry | { type: 'end'; status: Status; error?: string };

/** All that the log says about one turn. */
export interface StoredTurn extends Intent, Ending {
  index: number;
  doubts: string[];
  /** The file of each model's latest prediction. */
  predictions: Map<string, string>;
}

/** Folds an entry into the turns. Until its ending is known, an action's outcome is unknown. */
export function applyEntry(turns: Map<number, StoredTurn>, entry: TurnEntry): StoredTurn | undefined {
  const { type: _type, turn: index, ...fields } = entry;
  if (entry.type === 'intent') {
    turns.set(index, {
      ...(fields as Intent),
      index,
      outcome: 'unknown',
      after: null,
      doubts: [],
      predictions: new Map(),
    });
  }
  const turn = turns.get(index);
  if (turn && entry.type === 'ending') Object.assign(turn, fields);
  if (entry.type === 'doubt') turn?.doubts.push(entry.reason);
  if (entry.type === 'prediction') turn?.predictions.set(entry.model, entry.file);
  return turn;
}

/** Whether a turn can serve as ground truth. */
export function isUsable(turn: StoredTurn): turn is StoredTurn & { after: StoredCapture } {
  return turn.outcome === 'done' && turn.after !== null && turn.doubts.length === 0;
}
