/** Turns a remembered turn's result into this move's. */
import { editedText } from '../../screen/action.js';
import { numbered } from '../../screen/android/numbered.js';
import { withModal, withoutModal } from '../../screen/modal.js';
import type { Element, Screen } from '../../screen/screen.js';
import { originOf, pageOf, pathOf, resolved } from './address.js';
import { Change } from './change.js';
import { layoutLikeness } from './likeness.js';
import { inputOf, type Move } from './move.js';
import { type Outline, outlineOf, type Part, within } from './outline.js';
import { type Pairing, pairingAround } from './pairing.js';
import { patched } from './patch.js';
import { type Pair, type Reword, rewording, WORDS } from './rewording.js';

/** Below this, two screens' words do not stand for one another. */
const SAME_LAYOUT = 0.7;
const SHOWN = ['role', 'depth', 'ref', ...WORDS] as const;

/** Two screens of one place: where the remembered run last saw it, and where this run did. */
export interface Visits {
  theirs: Screen;
  ours: Screen;
}

/**
 * `echoes` pair what the two runs typed earlier. With `visits`, the turn led back to a place seen before, and the
 * change is made there.
 */
export function adapted(now: Move, then: Move, after: Screen, echoes: Pair[], visits?: Visits): Screen {
  if (!visits && echoes.every(([theirs, ours]) => theirs === ours) && isRepeat(now, then)) {
    const url = urlAfter(now, then, after, (text) => text);
    return url === after.url ? after : { ...after, url };
  }
  const [before, current] = [outlineOf(then.screen), outlineOf(now.screen)];
  const target = actedOn(before, then);
  const { pairing, row } = pairingAround(before, current, target, actedOn(current, now));
  const isAlike = layoutLikeness(now.screen, then.screen) >= SAME_LAYOUT;
  const typed: Pair = [typedInto(then), typedInto(now)];
  const reword = rewording([
    typed,
    [inputOf(then.action), inputOf(now.action)],
    ...wordPairs(row ? within(row) : target ? within(target) : [], pairing),
    ...echoes,
    ...(isAlike ? replacedWords(before, current, pairing) : []),
  ]);
  const base = visits ? outlineOf(visits.theirs) : before;
  const toCurrent = visits ? pairingAround(base, outlineOf(visits.ours)).pairing : pairing;
  const change = new Change(base, outlineOf(after), visits ? undefined : row);
  const elements = patched(change, toCurrent, { reword, field: visits ? undefined : target, typed });
  const guess = withoutModal({
    ...after,
    url: urlAfter(now, then, after, reword),
    title: after.title === then.screen.title ? now.screen.title : reword(after.title),
    elements: withOwnRefs(elements, now.screen),
  });
  return after.modal ? withModal(guess, { ...after.modal, message: reword(after.modal.message) }) : guess;
}

/** The same action on the same screen, as when a flow runs again. There is nothing to adapt, which on a long page is slow. */
function isRepeat({ screen, action }: Move, { screen: earlier, action: made }: Move): boolean {
  const isSame = (one: Element, other: Element | undefined): boolean =>
    SHOWN.every((key) => one[key] === other?.[key]) && one.states?.join() === other?.states?.join();
  return (
    JSON.stringify(action) === JSON.stringify(made) &&
    screen.title === earlier.title &&
    screen.elements.length === earlier.elements.length &&
    screen.elements.every((element, position) => isSame(element, earlier.elements[position]))
  );
}

/** The target, or the option that is chosen in it. */
function actedOn({ parts }: Outline, { action, target }: Move): Part | undefined {
  const part = target && parts.find(({ element }) => element === target);
  if (!part || action.type !== 'selectOption') return part;
  return within(part).find(({ element }) => element.role === 'option' && element.name === action.options[0]) ?? part;
}

function typedInto({ action, target }: Move): string | undefined {
  return action.type === 'inputText' || action.type === 'eraseText'
    ? editedText(target?.text ?? '', action)
    : undefined;
}

function wordPairs(parts: Part[], pairing: Pairing): Pair[] {
  return parts.flatMap((part): Pair[] => {
    const now = pairing.forth.get(part)?.element;
    return now ? WORDS.map((key) => [part.element[key], now[key]]) : [];
  });
}

/** Words that have given way to others, such as a product's name. Those that only moved have not. */
function replacedWords(before: Outline, current: Outline, pairing: Pairing): Pair[] {
  const present = new Set(current.parts.flatMap(({ element }) => WORDS.map((key) => element[key])));
  const changed = before.parts.filter((part) => part.saying !== pairing.forth.get(part)?.saying);
  return wordPairs(changed, pairing).filter(([then]) => !present.has(then));
}

function urlAfter(now: Move, then: Move, after: Screen, reword: Reword): string {
  const [here, there] = [now.screen.url, then.screen.url];
  if ('url' in now.action && 'url' in then.action && pathOf(then.action.url) === pathOf(after.url))
    return now.action.url;
  if (after.url === there) return here;
  const link = after.url === resolved(then.target?.url, there) && resolved(now.target?.url, here);
  if (link) return link;
  const page =
    pageOf(after.url) === pageOf(there)
      ? originOf(here) + pageOf(here)
      : (originOf(after.url) === originOf(there) ? originOf(here) : originOf(after.url)) + pageOf(after.url);
  const rest = pathOf(after.url).slice(pageOf(after.url).length);
  return page + rest.replace(/(?<==)[^&#]+/g, (value) => rewordedValue(value, reword));
}

function rewordedValue(encoded: string, reword: Reword): string {
  const value = new URLSearchParams(`=${encoded}`).get('') ?? '';
  return reword(value) === value ? encoded : String(new URLSearchParams({ '': reword(value) })).slice(1);
}

/** The elements come from two screens, whose refs may clash. */
function withOwnRefs(elements: Element[], current: Screen): Element[] {
  if (current.platform === 'android') return numbered(elements);
  // What was on the page before keeps its ref.
  const roles = new Map(current.elements.map(({ ref, role, name }) => [ref, `${role} ${name}`]));
  const owners = new Map<string | undefined, Element>();
  for (const element of elements) {
    if (!owners.has(element.ref) || roles.get(element.ref) === `${element.role} ${element.name}`)
      owners.set(element.ref, element);
  }
  let highest = elements.reduce((most, { ref }) => Math.max(most, Number(/\d+$/.exec(ref ?? '')) || 0), 0);
  return elements.map((element) =>
    !element.ref || owners.get(element.ref) === element ? element : { ...element, ref: `e${++highest}` },
  );
}
