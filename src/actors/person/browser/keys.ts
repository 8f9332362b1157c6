/** Keys, runs of typing, and choices in native lists. */
import { type Edit, isTyping } from '../../../drivers/web/hand/protocol.js';
import { SET_WHOLE } from '../../../drivers/web/sender.js';
import { StepError } from '../../../errors.js';
import { type Action, targetOf } from '../../../screen/action.js';
import { type Element, focusOf } from '../../../screen/screen.js';
import { planKey } from '../../../session/plans/keyboard.js';
import type { Heard, HeardOf, Moves } from './moves.js';

type Typed = HeardOf<'key' | 'text' | 'edit'>;

const WAKE_MS = 1000;

export class Keys {
  /** Edits overtake the keys that wait, so the latest is kept apart from them. */
  private edit: Edit | undefined;
  private isInRun = false;

  constructor(private readonly moves: Moves) {}

  /** Returns whether the edit begins a run of its own, as one by an input method or a date picker does. */
  hear(edit: Edit): boolean {
    const isFirst = !this.edit && !this.isInRun;
    this.edit = edit;
    return isFirst;
  }

  async handle(input: Typed): Promise<void> {
    const { tab } = input;
    if (input.type === 'edit') return this.edit && this.type(input);
    const focus = await tab.focus();
    if (continuesRun(input) && (focus === 'field' || focus === 'same')) return this.type(input);
    if (input.type === 'text') return this.moves.performer.tell('Text was left out: no field had the focus.');
    // Moving through a list is no turn. The choice that comes of it is.
    if (focus === 'list' && (input.text !== undefined || /^(Alt\+)?(Arrow|Page|Home|End)/.test(input.key)))
      return tab.press(input.key);
    const relay = () => this.moves.relay(() => tab.press(input.key));
    await this.moves.performer.take({
      async plan(_stage, screen) {
        if (screen.modal) throw new StepError('A key was left out: a dialog is open.');
        return { ...planKey(screen, input.key), relay: relay() };
      },
    });
  }

  async choose({ options, values }: HeardOf<'choice'>): Promise<void> {
    await this.moves.performer.take({
      async plan(_stage, screen) {
        const list = focusOf(screen);
        if (list?.inputType !== 'select') throw new StepError('A choice was left out: its list has lost the focus.');
        return { action: { type: 'selectOption', options, target: targetOf(screen, list) }, values };
      },
    });
  }

  /** The keys that have waited are sent, and then the person's own go straight in, until they do something else. */
  private async type(first: Typed): Promise<void> {
    const { moves } = this;
    const { inbox } = moves;
    const { tab } = first;
    this.isInRun = true;
    const before = await moves.before(first);
    const cutShort = moves.beginRun();
    await Promise.all([tab.begin(), this.edit || tab.follow()]);
    await send(first);
    while (!cutShort.aborted) {
      if (inbox.items.length === 0) await tab.letThrough('typing');
      const next = await inbox.peek(WAKE_MS);
      if (!next && !inbox.isEnded) continue;
      if (next?.tab !== tab || !continuesRun(next) || (await tab.focus()) !== 'same') break;
      await send(inbox.items.shift() as Typed);
    }
    // A navigation that is held would hold this call too.
    await Promise.race([tab.hold(), cutShort.aborted || new Promise(() => {})]);
    const { edit } = this;
    this.edit = undefined;
    this.isInRun = false;
    const field = focusOf(before.screen);
    // The screen from before may not show the focus in this field.
    if (edit?.isPassword && field?.inputType !== 'password')
      moves.performer.session.redactor.secrets.addOfKind(edit.value, 'password');
    const action = edit && actionFor(edit, field);
    if (action) await moves.takeLate(first, before, { ...action, target: field && targetOf(before.screen, field) });
  }
}

function continuesRun(input: Heard): boolean {
  return input.type === 'text' || (input.type === 'key' && isTyping(input));
}

async function send(input: Typed): Promise<void> {
  if (input.type === 'edit') return;
  const isOnKeyboard = input.type === 'key' && /^[ -~]?$/.test(input.text ?? '');
  await (isOnKeyboard ? input.tab.press(input.key) : input.tab.insert(input.text ?? ''));
}

/** What was corrected on the way is left out. Undefined if the field is as it was. */
function actionFor({ value, typed }: Edit, field: Element | undefined): Action | undefined {
  const { text: old = '', inputType } = field ?? {};
  if (!typed && value === old) return undefined;
  const isLong = inputType === undefined || inputType === 'textarea';
  if (SET_WHOLE.test(inputType ?? ''))
    return value === old ? undefined : { type: 'inputText', text: value, replace: true };
  if (old.trim() === '' && inputType !== undefined) return { type: 'inputText', text: typed || value, replace: false };
  const isAdded = isLong && typed && value.endsWith(typed) && (value !== typed || old === '');
  return { type: 'inputText', text: isAdded ? typed : value, replace: !isAdded };
}
