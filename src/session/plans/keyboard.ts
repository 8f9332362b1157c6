import { StepError } from '../../errors.js';
import { targetOf } from '../../screen/action.js';
import { DIALOG_REFS } from '../../screen/modal.js';
import { type Element, focusOf, type Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { Setback, type Stage } from '../stage.js';
import { aimFor } from '../targets.js';
import type { Plan, StepOf } from './plan.js';

const DIALOG_KEYS: Record<string, string> = { Enter: DIALOG_REFS.accept, Escape: DIALOG_REFS.dismiss };
const ISO_EXAMPLES: Record<string, string> = {
  date: '2027-03-04',
  time: '14:30',
  'datetime-local': '2027-03-04T14:30',
  month: '2027-03',
  week: '2027-W09',
};
/** Maestro's default. */
const ERASED_BY_DEFAULT = 50;
export async function planTyping(
  stage: Stage,
  screen: Screen,
  { text, into }: StepOf<'inputText'>,
): Promise<Plan | Setback> {
  const accepts = (element: Element): boolean => element.editable === true;
  // A keypad that an app draws itself has no field, and takes key presses. Space and Enter could press a button.
  if (screen.platform === 'android' && !into && /^[a-z\d]+$/i.test(text) && !screen.elements.some(accepts))
    return { action: { type: 'inputText', text, replace: false } };
  const aimed = into
    ? await aimFor(stage, screen, { selector: into, accepts, noun: 'text field', presses: true })
    : undefined;
  if (aimed instanceof Setback) return aimed;
  const field = aimed?.element ?? focusedField(screen);
  if (field instanceof Setback) return field;
  const editable = [field, ...treeOf(screen).ancestors(field)].find(accepts);
  if (!editable)
    return new Setback(() => `The field is covered by ${field.role} ${JSON.stringify(treeOf(screen).label(field))}.`);
  // Android adds to a field by writing it anew, and a password's old text can only be read as dots.
  if (editable.view && editable.inputType === 'password' && !into && /[•●*]/.test(editable.text ?? ''))
    throw new StepError('On Android nothing can be added to a password. Type all of it, with into.');
  const example = ISO_EXAMPLES[editable.inputType ?? ''];
  if (example && text && !shapeOf(text).startsWith(shapeOf(example)))
    throw new StepError(`The field takes a value such as ${example}.`);
  if (/[\r\n]/.test(text) && editable.inputType && editable.inputType !== 'textarea') {
    throw new StepError(
      'The text has a line break, and the field takes one line. Type the text, then use pressKey: Enter.',
    );
  }
  return {
    action: { type: 'inputText', text, replace: into !== undefined, target: targetOf(screen, editable) },
    point: aimed?.point,
  };
}

export function planErasing(screen: Screen, { count = ERASED_BY_DEFAULT }: StepOf<'eraseText'>): Plan | Setback {
  const field = focusedField(screen);
  if (field instanceof Setback) return field;
  const lines = [field, ...treeOf(screen).descendants(field)]
    .filter(({ unlisted }) => !unlisted)
    .flatMap(({ text, name }, position) => text ?? (position ? name : undefined) ?? []);
  const length = [...lines.join('\n')].length;
  return { action: { type: 'eraseText', count: Math.min(count, length), target: targetOf(screen, field) } };
}

export function planKey(screen: Screen, key: string): Plan {
  const tree = treeOf(screen);
  if (screen.modal) {
    const button = (tree.byRef(DIALOG_KEYS[key]) ?? tree.byRef(DIALOG_REFS.accept)) as Element;
    return { action: { type: 'tap', target: targetOf(screen, button) } };
  }
  const element = focusOf(screen);
  // With nothing focused the body is, and that is no target.
  const isBody = element?.role === 'generic' && !tree.parent(element);
  return { action: { type: 'pressKey', key, target: element && !isBody ? targetOf(screen, element) : undefined } };
}

function focusedField(screen: Screen): Element | Setback {
  const element = focusOf(screen);
  return element?.editable
    ? element
    : new Setback(() => 'No text field has the focus. Tap one first, or name it with into.');
}

function shapeOf(text: string): string {
  return text.replace(/\d/g, '0');
}
