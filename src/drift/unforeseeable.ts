/** What nobody could foresee matches by its shape: the clock, a timestamp, a generated id. */
import { type Item, isField, without } from '../screen/diff.js';

export interface Knowledge {
  /** The action and the screen before it, as text. A value that stands there could be foreseen. */
  known: string;
  /** When the action was sent, in milliseconds since 1970. */
  at: number;
}

const SHAPES: [name: string, pattern: string][] = [
  ['id', String.raw`\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b`],
  ['id', String.raw`\b(?=[a-z_]*\d[a-z_]*\d)(?=[\d_]*[a-z][\d_]*[a-z])\w{10,64}\b`],
  ['id', String.raw`\b(?=\d*[a-f])[\da-f]{12,64}\b`],
  ['id', String.raw`(?<=#|\b(?:id|no\.|order|ref|reference|ticket|invoice):? ?)[a-z]{0,4}-?\d[\da-z-]{3,}\b(?![.,]\d)`],
  ['timestamp', String.raw`\b\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?`],
  ['time', String.raw`\b\d?\d:\d\d(?::\d\d(?:\.\d+)?)?(?:\s?[ap]m)?\b`],
  ['duration', String.raw`\b\d+(?:\.\d+)? ?ms\b|\b\d+\.\d+ s\b`],
];
const TOKEN = new RegExp(SHAPES.map(([, pattern]) => `(${pattern})`).join('|'), 'gi');
/** Time zones differ by quarter hours, and a clock may be read a minute late. */
const ZONE_STEP_MINUTES = 15;

/** Replaces each of the `items` that differs from a true item only in unforeseeable values by that item. */
export function alignedWith(truth: readonly Item[], items: readonly Item[], knowledge: Knowledge): readonly Item[] {
  const missing = without(truth, items).filter((item) => isUnforeseeable(item, knowledge));
  if (missing.length === 0) return items;
  const byShape = new Map<string, Item[]>();
  for (const item of missing) {
    const shape = item.element?.live ? liveShape(item) : shapeOf(item);
    byShape.set(shape, byShape.get(shape) ?? []);
    byShape.get(shape)?.push(item);
  }
  const spare = new Set(without(items, truth));
  return items.map(
    (item) => (spare.has(item) && (byShape.get(shapeOf(item))?.pop() ?? byShape.get(liveShape(item))?.pop())) || item,
  );
}

function isUnforeseeable(item: Item, knowledge: Knowledge): boolean {
  if (item.element?.live) return true;
  if (isField(item) || !/\d/.test(item.key)) return false;
  const tokens = [...item.key.matchAll(TOKEN)].map(([token]) => token);
  return (
    tokens.length > 0 && tokens.every((token) => !knowledge.known.includes(token) && isNowOrNoTime(token, knowledge.at))
  );
}

/** A time of day is the clock's only if it is about now. Any other was chosen, like a meeting's. */
function isNowOrNoTime(token: string, at: number): boolean {
  const [, minutes] = /\d:(\d\d)/.exec(token) ?? [];
  if (minutes === undefined) return true;
  const ahead = (Number(minutes) - new Date(at).getUTCMinutes() + 60) % ZONE_STEP_MINUTES;
  return ahead <= 1;
}

function shapeOf({ key }: Item): string {
  return key.replace(TOKEN, (_token, ...groups: unknown[]) => `<${SHAPES[groups.findIndex(Boolean)]?.[0]}>`);
}

/** Numbers that tick keep the words around them. Other live text, such as a rotating tip, may be anything. */
function liveShape({ key, role }: Item): string {
  return /\d/.test(key) ? `live ${key.replace(/\d+/g, '0')}` : `live ${role}`;
}
