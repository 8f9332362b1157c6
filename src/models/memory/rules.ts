/** What some actions do on any screen. */
import { type Action, editedText } from '../../screen/action.js';
import { DIALOG_REFS, withoutModal } from '../../screen/modal.js';
import { type Element, hasState, type Screen, type State } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';

export interface Guess {
  screen: Screen;
  /** The turn or rule that the guess goes by. Null if there is none, and the screen is only repeated. */
  basis: string | null;
}

const TOGGLES = new Set(['checkbox', 'switch', 'menuitemcheckbox']);

export function applyRule(screen: Screen, action: Action, previousPage: () => Screen | undefined): Guess | undefined {
  const tree = treeOf(screen);
  const target = tree.byRef(action.target?.ref);
  const edit = (basis: string, change: (element: Element) => Element): Guess => {
    const elements = screen.elements.map((element) => withState(change(element), 'active', element === target));
    return { screen: { ...screen, elements }, basis };
  };
  const editTarget = (basis: string, change: (element: Element) => Element): Guess =>
    edit(basis, (element) => (element === target ? change(element) : element));

  if (action.type === 'back') {
    const page = previousPage();
    return page && { screen: page, basis: 'the rule for going back' };
  }
  if (!target) return undefined;
  if (action.type === 'inputText' || action.type === 'eraseText') {
    return editTarget('the rule for typing', (field) => ({
      ...field,
      text: editedText(field.text ?? '', action) || undefined,
    }));
  }
  if (action.type === 'selectOption') {
    return edit('the rule for choosing', (element) =>
      tree.contains(target, element)
        ? withState(element, 'selected', action.options.includes(element.name ?? ''))
        : element,
    );
  }
  if (action.type !== 'tap') return undefined;
  if (target.ref === DIALOG_REFS.dismiss || screen.modal?.type === 'alert')
    return { screen: withoutModal(screen), basis: 'the rule for dialogs' };
  if (TOGGLES.has(target.role))
    return editTarget('the rule for toggling', (box) => withState(box, 'checked', !hasState(box, 'checked')));
  if (target.role === 'radio') {
    const isInGroup = ({ role, fieldName }: Element): boolean => role === 'radio' && fieldName === target.fieldName;
    return edit('the rule for toggling', (element) =>
      isInGroup(element) ? withState(element, 'checked', element === target) : element,
    );
  }
  return target.editable && editTarget('the rule for focus', (field) => field);
}

function withState(element: Element, state: State, isSet: boolean): Element {
  if (hasState(element, state) === isSet) return element;
  const states = isSet ? [...(element.states ?? []), state] : element.states?.filter((other) => other !== state);
  return { ...element, states };
}
