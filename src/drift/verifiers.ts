/** Rules for an action's main effect. Whether one applies follows from the truth alone, so all models face the same. */
import { type Item, isField, without } from '../screen/diff.js';
import type { ParsedScreen } from '../screen/parse.js';
import { isToggle, type Screen } from '../screen/screen.js';
import { groupedBy } from './grouped.js';
import { f1, type Transition, yardstickOf } from './score.js';
import { dialogOf, headingOf, routeOf } from './screen-name.js';

export const VERIFIERS = ['wellFormed', 'rightScreen', 'typedText', 'toggleFlipped', 'noOp'] as const;
export type Verifier = (typeof VERIFIERS)[number];
export type Verdicts = Record<Verifier, 'pass' | 'fail' | 'n/a'>;

export const VERIFIER_TITLES: Record<Verifier, string> = {
  wellFormed: 'well-formed',
  rightScreen: 'right screen reached',
  typedText: 'typed text present',
  toggleFlipped: 'toggle flipped',
  noOp: 'no-op recognised',
};

/** Undefined where the rule does not apply. */
type Rule = ((predicted: Screen) => boolean) | undefined;

/** Screens that share less than this are different screens. */
const SAME_SCREEN = 0.5;
/** A heading also changes within a screen, so it marks a move only along with this much drift. */
const NEW_HEADING_DRIFT = 0.25;
const STAYING_ACTIONS = new Set(['scroll', 'swipe', 'inputText', 'eraseText']);
const ON = /\b(?:checked|mixed|pressed)\b/;

/** `predicted` is undefined for a prediction that failed, which fails each rule that applies. */
export function verify(transition: Transition, predicted: ParsedScreen | undefined): Verdicts {
  const { truth, aligned } = yardstickOf(transition);
  const verdict = (rule: Rule) => (!rule ? 'n/a' : predicted && rule(predicted.screen) ? 'pass' : 'fail');
  const moved = hasMoved(transition);
  return {
    wellFormed: verdict(
      (screen) => !predicted?.formatFaults.length && (aligned(screen).length > 0 || truth.length === 0),
    ),
    rightScreen: verdict(moved ? rightScreen(transition) : undefined),
    typedText: verdict(typedText(transition)),
    toggleFlipped: verdict(moved ? undefined : toggleFlipped(transition)),
    noOp: verdict(noOp(transition)),
  };
}

function hasMoved(transition: Transition): boolean {
  const { before, action, after } = transition;
  const { copyDrift } = yardstickOf(transition);
  if (copyDrift === 0) return false;
  if (routeOf(before.url) !== routeOf(after.url) || dialogOf(before) !== dialogOf(after)) return true;
  if (STAYING_ACTIONS.has(action.type)) return false;
  return 1 - copyDrift < SAME_SCREEN || (copyDrift >= NEW_HEADING_DRIFT && headingOf(before) !== headingOf(after));
}

/** A model cannot know all that a new screen holds, so the right heading or dialog will do for the content. */
function rightScreen(transition: Transition): Rule {
  const { before, after } = transition;
  const { truth, copy, aligned } = yardstickOf(transition);
  return (predicted) => {
    const guess = aligned(predicted);
    const likeness = f1(guess, truth);
    if (!isAt(predicted, after) || Boolean(dialogOf(predicted)) !== Boolean(dialogOf(after))) return false;
    if (dialogOf(after) && dialogOf(after) !== dialogOf(before) && dialogOf(predicted) === dialogOf(after)) return true;
    if (likeness <= f1(guess, copy)) return false;
    const heading = headingOf(after);
    return (
      likeness >= SAME_SCREEN || (heading !== '' && heading !== headingOf(before) && heading === headingOf(predicted))
    );
  };
}

/** Android's text has no address, and a missing one on the web is a fault of format. */
function isAt(predicted: Screen, { url }: Screen): boolean {
  return !predicted.url || routeOf(predicted.url) === routeOf(url);
}

/** The value to show is the true one, since an app may mask, shorten or format what was typed. */
function typedText(transition: Transition): Rule {
  const { action } = transition;
  if (action.type !== 'inputText') return undefined;
  const { truth, copy, aligned } = yardstickOf(transition);
  const values = (items: readonly Item[]): Item[] =>
    items.map((item) => ({ ...item, key: `${isField(item)} ${item.text}` }));
  const fresh = without(values(truth), values(copy)).filter(({ text }) => text);
  const holdsTyped = ({ text }: Item): boolean => action.text !== '' && text.includes(action.text);
  const shown = fresh.filter(isField).find(holdsTyped) ?? fresh.find(isField) ?? fresh.find(holdsTyped);
  if (!shown) return undefined;
  const bare = (text: string): string => text.replace(/\s/g, '');
  const place = truth.filter(isField).findIndex(({ element }) => element === shown.element);
  return (predicted) => {
    const guess = aligned(predicted);
    if (!isField(shown)) return without(values(guess), values(copy)).some(holdsTyped);
    const fields = guess.filter(isField);
    const named = fields.filter(({ label }) => label === shown.label);
    const isUnique =
      named.length === 1 && truth.filter((item) => isField(item) && item.label === shown.label).length === 1;
    const field = isUnique ? named[0] : fields[place];
    return field !== undefined && bare(field.text) === bare(shown.text);
  };
}

/** Each toggle that flipped must be predicted so, and none that stayed may flip. */
function toggleFlipped(transition: Transition): Rule {
  const { type, target } = transition.action;
  // These bring other rows into view, whose toggles only look flipped.
  if (STAYING_ACTIONS.has(type) || target?.role === 'link' || target?.role === 'tab') return undefined;
  const { truth, copy, aligned } = yardstickOf(transition);
  const buttons = new Set([...copy, ...truth].filter(({ states }) => ON.test(states)).map(nameOf));
  if (buttons.size === 0) return undefined;
  const toggles = (items: readonly Item[]): Item[] =>
    items.filter((item) => isToggle(item) || buttons.has(nameOf(item)));
  const now = toggles(truth);
  const earlier = counterparts(now, toggles(copy));
  const flipped = now.filter((item) => earlier.has(item) && stateOf(earlier.get(item)) !== stateOf(item));
  if (flipped.length === 0) return undefined;
  return (predicted) => {
    const guessed = counterparts(now, toggles(aligned(predicted)));
    const isRight = (item: Item): boolean => stateOf(guessed.get(item)) === stateOf(item);
    return (
      flipped.every((item) => guessed.has(item)) &&
      [...earlier.keys()].every((item) => !guessed.has(item) || isRight(item))
    );
  };
}

/** By name, and in order among those of one name. One toggle may have another name, as its words may say its state. */
function counterparts(toggles: Item[], others: Item[]): Map<Item, Item> {
  const zipped = (ours: Item[], theirs: Item[] = []): [Item, Item][] =>
    ours.length === theirs.length ? ours.map((item, position) => [item, theirs[position] as Item]) : [];
  const byName = groupedBy(others, nameOf);
  const named = new Map([...groupedBy(toggles, nameOf)].flatMap(([name, ours]) => zipped(ours, byName.get(name))));
  const taken = new Set(named.values());
  const rest = zipped(
    toggles.filter((item) => !named.has(item)),
    others.filter((item) => !taken.has(item)),
  );
  const renamed = rest.filter(([ours, theirs]) => nameOf(ours) !== nameOf(theirs));
  return renamed.length === 1 ? new Map([...named, ...rest]) : named;
}

function nameOf({ role, label, text }: Item): string {
  return `${role}\n${label || text}`;
}

function stateOf(item: Item | undefined): string | undefined {
  return ON.exec(item?.states ?? '')?.[0];
}

function noOp(transition: Transition): Rule {
  const { before, after } = transition;
  const { truth, copyDrift, aligned } = yardstickOf(transition);
  if (copyDrift > 0 || routeOf(before.url) !== routeOf(after.url)) return undefined;
  return (predicted) => isAt(predicted, after) && f1(aligned(predicted), truth) === 1;
}
