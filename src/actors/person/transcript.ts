/** From a turn to the lines of the flow. The turn is redacted, and whatever redaction took out stays out. */
import type { Redactor } from '../../privacy/redactor.js';
import type { Turn } from '../../recording/turn.js';
import type { Action } from '../../screen/action.js';
import type { Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { escapeVariables } from '../../screen/variables.js';
import { type StepOptions, stepFor } from '../flow/step-for.js';
import type { FlowDraft, Line } from './flow-draft.js';

/** What really happened, with nothing redacted. */
export interface Deed extends Pick<StepOptions, 'point' | 'allow'> {
  screen: Screen;
  action: Action;
}

const KINDS: [RegExp, string][] = [
  [/^[^\s@]+@\S+$/, 'EMAIL'],
  [/^\+[\d -]+$/, 'PHONE'],
];

export function transcribe(deed: Deed, turn: Turn, redactor: Redactor, draft: FlowDraft): Line {
  const { screen, action, point, allow } = deed;
  const shown = turn.action;
  if (shown.type === 'pressKey' && (action.type !== 'pressKey' || action.key !== shown.key)) {
    if (action.type === 'pressKey' && screen.platform === 'web' && !treeOf(screen).byRef(action.target?.ref)?.editable)
      return { comment: 'A key that went into no field is left out, since it may be part of a secret.' };
    const text = draft.variableFor('?', 'KEY');
    return action.type === 'pressKey' ? { inputText: text } : { tapOn: { text, ...(allow?.length && { allow }) } };
  }
  const real = valuesOf(action);
  const written = (value: string): string => {
    const standIn =
      action.type === 'upload' ? redactor.text(draft.pathTo(value)) : valuesOf(shown)[real.indexOf(value)];
    const plain = action.type === 'upload' ? draft.pathTo(value) : value;
    if (standIn === plain) return escapeVariables(action.type === 'openLink' ? nearby(value, screen.url) : plain);
    if (standIn && /^\$\{\w+\}$/.test(standIn)) return standIn;
    return draft.variableFor(value, nameFor(standIn ?? '', action));
  };
  return stepFor(screen, action, { point, allow, written, mayWrite: writableOn(screen, redactor) });
}

/** Whether a selector may hold a text of the real screen. */
export function writableOn(screen: Screen, redactor: Redactor): (text: string) => boolean {
  const textsOn = ({ elements }: Screen): (string | undefined)[] =>
    elements.flatMap(({ name, content, placeholder, text, id, testId }) => [
      name,
      content,
      placeholder,
      text,
      id,
      testId,
    ]);
  const hidden = new Set(textsOn(screen));
  for (const text of textsOn(redactor.screen(screen))) hidden.delete(text);
  return (text) => !hidden.has(text) && redactor.text(text) === text;
}

function valuesOf(action: Action): string[] {
  if (action.type === 'inputText') return [action.text];
  if (action.type === 'selectOption') return action.options;
  return action.type === 'openLink' ? [action.url] : [];
}

/** `[card number]` gives CARD_NUMBER. */
function nameFor(standIn: string, { type }: Action): string {
  const kind = /^\[([a-z -]+?)(?: \d+)?\]$/i.exec(standIn)?.[1];
  if (kind && kind !== 'redacted') return kind.replace(/[ -]/g, '_').toUpperCase();
  const usual = type === 'openLink' ? 'LINK' : type === 'upload' ? 'FILE' : 'TEXT';
  return KINDS.find(([pattern]) => pattern.test(standIn))?.[1] ?? usual;
}

/** A site may have another port in the next run. */
function nearby(url: string, current: string): string {
  const origin = /^https?:\/\/[^/]+(?=\/(?!\/))/.exec(url)?.[0];
  return origin && current.startsWith(`${origin}/`) ? url.slice(origin.length) : url;
}
