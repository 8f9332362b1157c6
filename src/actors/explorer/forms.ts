/** Which fields go with a button, and the steps that fill them. */
import { type Element, hasState, isToggle, type Screen } from '../../screen/screen.js';
import type { StepInput } from '../../screen/step.js';
import { treeOf } from '../../screen/tree.js';
import { escapeVariables } from '../../screen/variables.js';
import { valueFor } from './values.js';

/** Of the fields that are not marked as required, only so many are filled. */
const OPTIONAL_FIELDS = 8;

export function isTextField({ editable, inputType = '', limits }: Element): boolean {
  return editable === true && !/^(range|color)$/.test(inputType) && limits?.readonly === undefined;
}

export function isField(element: Element): boolean {
  return element.editable === true || element.inputType === 'select' || isToggle(element);
}

/** An empty field on Android shows its hint as its text. */
export function holdsText({ text, placeholder, view }: Element): boolean {
  return Boolean(text) && text !== placeholder && !view?.showsHint;
}

/** Those of its form. Without one, those that come just before it, past a link or a button that backs out. */
export function fieldsFor(controls: Element[], at: number, isAside: (control: Element) => boolean): Element[] {
  const button = controls[at] as Element;
  if (button.submits) return controls.filter((field) => field.form?.key === button.form?.key && isField(field));
  if (button.role !== 'button' || isAside(button)) return [];
  const start = controls.findLastIndex((other, place) => place < at && !isField(other) && !isAside(other));
  const fields = controls
    .slice(start + 1, at)
    .filter((field) => isField(field) && field.form?.key === button.form?.key);
  // Ticks alone are a list's, unless the button waits for them.
  return fields.every(isToggle) && !hasState(button, 'disabled') ? [] : fields;
}

/** What is still to be filled. A value that is there is never replaced. A button that is disabled may wait for a tick. */
export function blanksAmong(screen: Screen, fields: Element[], button?: Element): Element[] {
  const isWaiting = button !== undefined && hasState(button, 'disabled');
  const usable = fields.filter((field) => !hasState(field, 'disabled'));
  const wanted = usable.filter((field) => isTextField(field) || field.inputType === 'select').slice(0, OPTIONAL_FIELDS);
  return usable.filter((field) => {
    const isRequired = hasState(field, 'required');
    if (!isToggle(field)) {
      const isBlank = isTextField(field) ? !holdsText(field) : isUnchosen(screen, field, isRequired || isWaiting);
      return isBlank && (isRequired || wanted.includes(field));
    }
    const group = field.role === 'radio' ? usable.filter((other) => other.fieldName === field.fieldName) : [field];
    const isNeeded = field.role === 'radio' || isRequired || (isWaiting && field.role === 'checkbox');
    return isNeeded && group[0] === field && !group.some((other) => hasState(other, 'checked'));
  });
}

/** A screen's text must not be read as a variable, or a page could have a secret typed into it. */
export function fillingStep(screen: Screen, field: Element): StepInput {
  const into = { ref: field.ref };
  if (isToggle(field)) return { tapOn: { ...into, optional: true } };
  if (field.editable) return { inputText: { text: escapeVariables(valueFor(screen, field)), into, optional: true } };
  return { selectOption: { option: escapeVariables(otherOption(screen, field) ?? ''), into, optional: true } };
}

export function optionsOf(screen: Screen, list: Element): Element[] {
  return treeOf(screen)
    .descendants(list)
    .filter(({ role }) => role === 'option');
}

/** The first real option of a list that is not chosen. */
export function otherOption(screen: Screen, list: Element): string | undefined {
  return optionsOf(screen, list).find(
    (option) =>
      option.name && option.optionValue !== '' && !hasState(option, 'selected') && !hasState(option, 'disabled'),
  )?.name;
}

/** A prompt such as "Choose one" asks for a choice. An option without words is a fair "none". */
function isUnchosen(screen: Screen, list: Element, isRequired: boolean): boolean {
  if (list.inputType !== 'select' || !otherOption(screen, list)) return false;
  const chosen = optionsOf(screen, list).find((option) => hasState(option, 'selected'));
  return chosen?.name ? chosen.optionValue === '' : isRequired;
}
