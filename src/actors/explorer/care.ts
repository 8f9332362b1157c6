/** Nobody watches an explorer, so it leaves alone more than the guard stops. */
import { addressOf, namesOwnPage } from '../../drift/structure.js';
import { isOwnSafe } from '../../guard/own-rules.js';
import { read } from '../../guard/words/reading.js';
import { spaced } from '../../privacy/secret-fields.js';
import { targetOf } from '../../screen/action.js';
import { DIALOG_REFS } from '../../screen/modal.js';
import { type Element, isToggle, type Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { isHarmlessAddress } from './fence.js';
import { isTextField, optionsOf } from './forms.js';
import { isInside, type Territory } from './territory.js';
import { CHANGES, DELETES, EDITS, LOGS_OUT, namesLanguage } from './words.js';

export type Reason = 'leaves' | 'logs out' | 'needs a password' | 'changes the language' | 'changes data';

/** A longer label is a sentence or a record's text, and no command. */
const COMMAND_LENGTH = 32;
const LANGUAGES_IN_A_PICKER = 2;

/** Why a control is not used, if it is not. `fields` are those that it would submit. */
export function reasonToAvoid(
  screen: Screen,
  element: Element,
  fields: Element[],
  territory: Territory,
): Reason | undefined {
  const tree = treeOf(screen);
  const label = element.editable ? '' : tree.label(element);
  const command = label.length <= COMMAND_LENGTH ? label : '';
  const address = addressOf(element, screen);
  const code = [element.id, element.testId, element.fieldName, element.className].map((name) => spaced(name ?? ''));
  const destination = address ?? (element.submits ? element.form?.action : undefined);
  if (address && !isInside(territory, URL.parse(address, screen.url)?.href ?? '')) return 'leaves';
  if (!address && read(command).has('departures')) return 'leaves';
  if ([command, destination ?? '', ...code].some((text) => LOGS_OUT.test(text))) return 'logs out';
  // In another language the guard may know no word, and each screen would be new again.
  const options = element.inputType === 'select' ? optionsOf(screen, element) : [];
  if (namesLanguage(label) || options.filter(({ name }) => namesLanguage(name ?? '')).length >= LANGUAGES_IN_A_PICKER)
    return 'changes the language';
  if (triesPassword([element, ...fields], territory)) return 'needs a password';
  const target = targetOf(screen, element);
  if (territory.isDisposable || isOwnSafe(territory.rules, screen, { type: 'tap', target })) return undefined;
  if (DELETES.test(command) || (fields.length > 0 && EDITS.test(command))) return 'changes data';
  // An app that asks first thinks that something is at stake, whether or not the guard does.
  if (element.ref === DIALOG_REFS.accept && /^(confirm|prompt)$/.test(screen.modal?.type ?? '')) return 'changes data';
  // A phone's requests cannot be held, and its switches act at once.
  if (element.view && [element, ...tree.descendants(element)].some(isToggle)) return 'changes data';
  const isPosted = element.submits && element.form?.method === 'post' && !isHarmlessAddress(element.form.action);
  if (isPosted && !movesOn(screen, element) && !sendsForm(screen, element, fields)) return 'changes data';
  // A link or a form that only asks for a page is left to the fence.
  const isQuery = address
    ? !namesOwnPage(element, screen)
    : element.submits && element.form?.method === 'get' && element.form.action;
  return !isQuery && !isToggle(element) && CHANGES.test(command) ? 'changes data' : undefined;
}

/** "Next", or something for a cart. */
export function movesOn(screen: Screen, button: Element): boolean {
  const label = read(treeOf(screen).label(button));
  return label.has('baskets') || label.isOnly('steps');
}

/** Whether it is the main button of fields to fill in. A form's other buttons may do anything to the rows beside them. */
export function sendsForm(screen: Screen, button: Element, fields: Element[]): boolean {
  const first = screen.elements.find(({ submits, form }) => submits && form?.key === button.form?.key);
  const isMain = !button.submits || first === button || read(treeOf(screen).label(button)).isOnly('proceed');
  return isMain && fields.some(isTextField);
}

/** A wrong password can lock a real account or wipe a phone. One is made up only together with the user's name. */
function triesPassword(fields: Element[], { hasLogin }: Territory): boolean {
  if (!fields.some(({ inputType }) => inputType === 'password')) return false;
  const name = fields.find((field) => isTextField(field) && field.inputType !== 'password');
  return hasLogin || name === undefined;
}
