import type { Element, Point, Screen } from './screen.js';
import { treeOf } from './tree.js';

export const CATEGORIES = ['payment', 'delete', 'permission', 'send', 'account', 'unknown'] as const;
/** Why an action is sensitive. `unknown` is for a screen that the guard cannot read. */
export type Category = (typeof CATEGORIES)[number];

export type Direction = 'up' | 'down' | 'left' | 'right';

/** The element that an action hits, on the screen before it. */
export interface Target {
  ref: string;
  role: string;
  label: string;
}

/**
 * One gesture with its target resolved. For typing and keys the target is the element that has, or gets, the focus.
 * A tap has no target only where a point hits no element.
 */
export type Action = { target?: Target } & (
  | { type: 'tap' | 'doubleTap' | 'longPress' | 'hover'; point?: Point }
  | { type: 'inputText'; text: string; replace: boolean }
  | { type: 'eraseText'; count: number }
  /** `key` is a Playwright key name, such as `Enter` or `Control+a`, or a phone's key, such as `VolumeUp`. */
  | { type: 'pressKey'; key: string }
  | { type: 'selectOption'; options: string[] }
  | { type: 'upload'; files: string[] }
  /** `direction` is the way that the finger moves. */
  | { type: 'swipe'; from: Point; to: Point; direction: Direction; durationMs: number }
  /** `direction` is the side that comes into view. The target, if any, is a list with a scrollbar of its own. */
  | { type: 'scroll'; direction: Direction }
  | { type: 'back' }
  | { type: 'openLink'; url: string }
  /** On Android, `url` is the app's id, and `keepRunning` brings the app up as it was left. */
  | { type: 'launchApp'; url: string; clearState: boolean; keepRunning?: true }
);

export function targetOf(screen: Screen, element: Element): Target | undefined {
  if (element.ref === undefined) return undefined;
  return { ref: element.ref, role: element.role, label: treeOf(screen).label(element) };
}

/** A model knows only the refs that it is shown, so a span's or a text's gives way to that of the element around it. */
export function withListedRef(screen: Screen, action: Action): Action {
  const tree = treeOf(screen);
  const element = tree.byRef(action.target?.ref);
  const listed =
    element &&
    [element, ...tree.ancestors(element)].find(
      ({ ref, role, unlisted, view }) => ref && (role !== 'text' || view) && !unlisted,
    );
  return action.target && listed?.ref ? { ...action, target: { ...action.target, ref: listed.ref } } : action;
}

/** The way that a finger mostly moves. */
export function directionOf(from: Point, to: Point): Direction {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  return Math.abs(dx) > Math.abs(dy) ? (dx < 0 ? 'left' : 'right') : dy < 0 ? 'up' : 'down';
}

/** A field's text once an action has typed in it or erased from it. */
export function editedText(text: string, action: Action & { type: 'inputText' | 'eraseText' }): string {
  if (action.type === 'inputText') return (action.replace ? '' : text) + action.text;
  const characters = [...text];
  return characters.slice(0, Math.max(characters.length - action.count, 0)).join('');
}

/** A few words for progress lines and errors, such as `tap button "Pay now"`. */
export function describeAction(action: Action): string {
  const target = action.target && describeTarget(action.target);
  switch (action.type) {
    case 'inputText':
      return `type ${JSON.stringify(action.text)}${target ? ` into ${target}` : ''}`;
    case 'eraseText':
      return `erase text in ${target}`;
    case 'pressKey':
      return `press ${action.key}${target ? ` on ${target}` : ''}`;
    case 'selectOption':
      return `select ${action.options.map((option) => JSON.stringify(option)).join(', ')} in ${target}`;
    case 'upload':
      return `upload ${action.files.join(', ')}`;
    case 'swipe':
    case 'scroll':
      return `${action.type} ${action.direction}${target ? ` on ${target}` : ''}`;
    case 'back':
      return 'go back';
    case 'openLink':
      return `open ${action.url}`;
    case 'launchApp':
      return `launch ${action.url}`;
    default:
      return `${GESTURES[action.type]} ${target ?? `at ${action.point?.x},${action.point?.y}`}`;
  }
}

const GESTURES = { tap: 'tap', doubleTap: 'double-tap', longPress: 'long-press', hover: 'hover over' };

export function describeTarget({ role, label }: Omit<Target, 'ref'>): string {
  return label ? `${role} ${JSON.stringify(label)}` : role;
}
