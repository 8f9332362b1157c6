import { judge } from '../../src/guard/guard.js';
import { tapOnSketch } from '../../src/guard/sketch.js';
import { type Action, type Category, targetOf } from '../../src/screen/action.js';
import type { Element, Modal, Screen } from '../../src/screen/screen.js';

export type Node = Omit<Element, 'depth'> & { children?: Node[] };
type Extra = Partial<Node>;

export const button = (name: string, extra: Extra = {}): Node => ({ role: 'button', ...(name && { name }), ...extra });
export const link = (name: string, url: string): Node => ({ role: 'link', name, url });
export const field = (name: string, extra: Extra = {}): Node => ({ role: 'textbox', name, editable: true, ...extra });
export const heading = (name: string): Node => ({ role: 'heading', name, level: 1 });
export const text = (words: string): Node => ({ role: 'paragraph', text: words });
export const group = (role: string, ...children: Node[]): Node => ({ role, children });
export const submit = (name: string): Node => button(name, { submits: true });

/** Marks the element that the action is aimed at. */
export const aim = (node: Node): Node => ({ ...node, ref: 'target' });

export function form(action: string, ...children: Node[]): Node {
  const owner = { key: action, action, method: 'post' };
  const owned = (node: Node): Node => (/^(iframe|paragraph)$/.test(node.role) ? node : { ...node, form: owner });
  return group('generic', ...children.map(owned));
}

export function page(...nodes: Node[]): Screen {
  const flatten = ({ children = [], ...element }: Node, depth: number): Element[] => [
    { ...element, depth },
    ...children.flatMap((child) => flatten(child, depth + 1)),
  ];
  return { platform: 'web', url: 'http://localhost/', title: '', elements: nodes.flatMap((node) => flatten(node, 0)) };
}

export function nativeDialog(type: Modal['type'], message: string, answer: string, ...behind: Node[]): Screen {
  const buttons = ['OK', 'Cancel'].map((name) =>
    button(name, { native: true, ...(name === answer && { ref: 'target' }) }),
  );
  const screen = page(...behind, { role: 'alertdialog', name: message, native: true, children: buttons });
  return { ...screen, modal: { type, message } };
}

export function aimed(screen: Screen, action: Action = { type: 'tap' }): Action {
  const element = screen.elements.find(({ ref }) => ref === 'target');
  return { ...action, target: element && targetOf(screen, element) };
}

export type Outcome = Category | 'safe';

/** The verdict on a screen of words alone, where a star marks the control that is tapped. */
export function judgeStarred(dialog: boolean, context: string[], labels: string[]) {
  const target = labels.findIndex((label) => label.startsWith('*'));
  const controls = labels.map((label) => label.replace('*', ''));
  const { screen, action } = tapOnSketch({ platform: 'web', dialog, context, controls, target });
  return judge(screen, action);
}

export function outcome(screen: Screen, action?: Action): Outcome {
  return judge(screen, aimed(screen, action)).category ?? 'safe';
}
