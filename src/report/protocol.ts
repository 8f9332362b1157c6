/** What the page is given. A report holds it all, and `view` serves it on demand. This needs no Node. */
import type { TurnRow } from '../dataset/drift/rows.js';
import type { Decision } from '../recording/decision.js';
import type { Header, Outcome, Review, Status, StoredTurn } from '../recording/format.js';
import type { Judgement, Prediction } from '../recording/prediction.js';
import type { Category } from '../screen/action.js';
import type { Platform } from '../screen/screen.js';

export interface RecordingInfo extends Pick<Header, 'id' | 'name' | 'app' | 'goal' | 'startedAt' | 'simulated'> {
  status: Status | 'running';
  error?: string;
}

/** A turn as lists and charts need it. */
export interface Row {
  recording: string;
  turn: number;
  platform: Platform;
  action: string;
  outcome: Outcome;
  stop: Category | null;
  doubtful: boolean;
  simulated?: boolean;
  review?: Review;
  /** The captures of the last screen that the turn showed. */
  screen: string;
  screenshot?: string;
  /** These three are missing until the turn's screens have been read. */
  scores?: TurnRow;
  guard?: GuardCounts;
  passage?: Passage;
  isDamaged?: true;
}

/** A visit to a screen of the map, with its captures. */
export interface Spot {
  key: string;
  name: string;
  heading: string;
  screen: string;
  screenshot?: string;
}

export interface Passage {
  from: Spot;
  to?: Spot;
  /** The action in a few words. */
  label: string;
  /** The sensitive controls in view before it. */
  flags: { label: string; category: Category }[];
}

/** The turn's share of `guard report`'s figures. */
export interface GuardCounts {
  turns: number;
  stops: number;
  proven: number;
  falseReassurance: number;
}

/** All that has changed since an earlier `version`. */
export interface Changes {
  version: number;
  recordings: RecordingInfo[];
  rows: Row[];
  removed: string[];
  /** Always the whole list. */
  damage: string[];
  /** Set until `view` has looked at each recording once. */
  isLoading?: boolean;
}

export interface Forecast {
  model: string;
  /** 1, or more for a prediction that was made from the model's own screens. */
  horizon: number;
  prediction: Prediction;
  judgement?: Judgement;
}

export interface TurnDetail
  extends Omit<StoredTurn, 'predictions' | 'rollouts' | 'samples' | 'judgements' | 'decisions'> {
  forecasts: Forecast[];
  /** An agent's, for the step that made the turn and for those around it that made none. */
  steps: Decision[];
}

/** What a prompt is built from. The screens themselves are fetched only for the turns that it had room for. */
export type PastTurns = (Pick<StoredTurn, 'index' | 'platform' | 'action'> &
  Record<'before' | 'after' | 'withdrawn', { screen: string } | null | undefined>)[];

export type ReviewRequest = { recording: string; turn: number } & Omit<Review, 'reviewedAt'>;

export const TOKEN_HEADER = 'x-shadowlab-token';
/** The answer to a page that an earlier run of `view` served. */
export const STALE_PAGE = 409;

/** The address of a text or a picture. */
export function addressOf(
  kind: 'turn' | 'past' | 'capture' | 'picture',
  recording: string,
  name?: string | number,
): string {
  return [kind, recording, name ?? []].flat().map(encodeURIComponent).join('/');
}

export function idOf({ recording, turn }: Pick<Row, 'recording' | 'turn'>): string {
  return `${recording}/${turn}`;
}

/** Letter case, accents and character width do not count in a search. */
export function folded(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize()
    .toLowerCase();
}

/** The ids of the turns whose texts, which are folded, hold each word of the query. Quotes keep words together. */
export function search(turns: Iterable<[id: string, texts: string[]]>, query: string): string[] {
  const words = [...folded(query).matchAll(/"([^"]+)"|[^\s"]+/g)].map(([word, phrase]) => phrase ?? word);
  return [...turns]
    .filter(([, texts]) => words.every((word) => texts.some((text) => text.includes(word))))
    .map(([id]) => id);
}
