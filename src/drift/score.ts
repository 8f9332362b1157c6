import type { Action } from '../screen/action.js';
import { type Item, itemsOf, without } from '../screen/diff.js';
import type { Screen } from '../screen/screen.js';
import { alignedWith, type Knowledge } from './unforeseeable.js';

export interface Transition {
  before: Screen;
  action: Action;
  after: Screen;
  /** When the action was sent, in milliseconds since 1970. */
  at: number;
}

export interface Score {
  /** 1 − F1 between the predicted and the true elements. */
  drift: number;
  /** The same for the unchanged screen as the prediction. */
  copyDrift: number;
  /** F1 over added and removed elements. Null if nothing changed. */
  changeF1: number | null;
}

/** `predicted` is undefined for a prediction that failed, which counts as wholly wrong. */
export function score({ before, action, after, at }: Transition, predicted: Screen | undefined): Score {
  const truth = itemsOf(after);
  const steady = itemsOf(before).filter(({ element }) => !element?.live);
  const knowledge: Knowledge = { known: JSON.stringify(action) + steady.map(({ key }) => key).join('\n'), at };
  const copy = alignedWith(truth, itemsOf(before), knowledge);
  const copyDrift = 1 - f1(copy, truth);
  if (!predicted) return { drift: 1, copyDrift, changeF1: copyDrift > 0 ? 0 : null };
  const guess = alignedWith(truth, itemsOf(predicted), knowledge);
  return {
    drift: 1 - f1(guess, truth),
    copyDrift,
    changeF1: copyDrift > 0 ? f1(changes(copy, guess), changes(copy, truth)) : null,
  };
}

/** From 0 for screens with nothing in common to 1 for equal ones. */
export function similarity(one: Screen, other: Screen): number {
  return f1(itemsOf(one), itemsOf(other));
}

function f1(predicted: readonly Item[], truth: readonly Item[]): number {
  const total = predicted.length + truth.length;
  return total === 0 ? 1 : (2 * (predicted.length - without(predicted, truth).length)) / total;
}

function changes(before: readonly Item[], after: readonly Item[]): Item[] {
  const signed = (sign: string) => (item: Item) => ({ ...item, key: sign + item.key });
  return [...without(after, before).map(signed('+')), ...without(before, after).map(signed('-'))];
}
