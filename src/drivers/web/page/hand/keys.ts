/** Keys are withheld and reported, except those that Node sends and those of a run of typing that it has opened. */
import { isTyping } from '../../hand/protocol.js';
import { withhold } from '../withhold.js';
import { isWithoutField } from './caret.js';
import { isExpected, isOpenTo, isOwnInput, noteOwnInput, onRealEvents, reportWithheld } from './door.js';
import { focusedField, hasFocusStayed, noteCorrection, noteEntered } from './fields.js';

const NAMED = /^(Enter|Backspace|Tab|Escape|Delete|Insert|Home|End|Page(Up|Down)|Arrow\w+|F\d+)$/;
/** The browser's own shortcuts, which do nothing to the app. */
const BROWSERS =
  /^(F(5|6|11|12)|(Control|Meta)\+(Shift\+)?([flnpqrtw=+\d[\]-]|Tab|Page\w+)|Control\+Shift\+[ij]|Alt\+(d|F4))$/;
const BROWSERS_OUTSIDE_FIELDS = /^((Control|Meta)\+c|Meta\+Arrow(Left|Right))$/;
const HISTORY = navigator.platform.startsWith('Mac') ? /^$/ : /^Alt\+Arrow(Left|Right)$/;

/** By each key's place, whether the app has yet to see it come up. */
const isDown = new Map<string, boolean>();
/** What the last key that was let through is about to type. */
let keyText: string | undefined;

export function watchKeys(): void {
  onRealEvents(['keydown'], onKeyDown);
  onRealEvents<KeyboardEvent>(['keyup'], (event) => {
    if (isDown.get(event.code) === false) withhold(event);
    else if (isDown.has(event.code)) isDown.set(event.code, false);
  });
  onRealEvents(['beforeinput'], onBeforeInput);
  onRealEvents<InputEvent>(['textInput'], (event) => onStrayText(event, event.data ?? ''));
  onRealEvents<KeyboardEvent>(['keypress'], (event) => {
    const text = String.fromCodePoint(event.charCode);
    if (text !== keyText) onStrayText(event, text);
  });
}

function onKeyDown(event: KeyboardEvent): void {
  const pressed = describe(event);
  // Modifiers do nothing alone, and an input method's keys cannot be held.
  if (!pressed || event.isComposing) return void isDown.delete(event.code);
  const { key, text } = pressed;
  if (BROWSERS.test(key) || HISTORY.test(key) || (BROWSERS_OUTSIDE_FIELDS.test(key) && !focusedField()))
    return void event.stopImmediatePropagation();
  if (isExpected(key) || (isOpenTo('typing') && hasFocusStayed() && isTyping(pressed))) {
    if (text === undefined && isTyping(pressed) && !key.endsWith('+v')) noteCorrection();
    isDown.set(event.code, true);
    keyText = text;
    return void noteOwnInput();
  }
  if (!isDown.get(event.code)) isDown.set(event.code, false);
  withhold(event);
  reportWithheld({ type: 'key', ...pressed });
}

/** Text may come without a key: from a menu's Paste, an emoji picker or dictation. */
function onBeforeInput(event: InputEvent): void {
  const { inputType, cancelable, isComposing } = event;
  const text = inputType.startsWith('insert')
    ? (event.data ?? event.dataTransfer?.getData('text/plain') ?? null)
    : null;
  // What an input method composes counts once it is committed.
  if (isComposing) return void noteEntered('');
  // A busy page runs input ahead of timers, so the person's text may come while a key still counts as under way.
  const isOfOwnKey = isOwnInput() && (inputType !== 'insertText' || text === keyText);
  keyText = undefined;
  if (isExpected(text) || isOfOwnKey) {
    if (hasFocusStayed()) noteEntered(text);
  } else if (!text || !cancelable || (isOpenTo('typing') && hasFocusStayed())) noteEntered(text);
  else withholdText(event, text);
}

/** With no field in focus, there may be no `beforeinput`. */
function onStrayText(event: Event, text: string): void {
  if (isWithoutField() && /\P{Cc}/u.test(text)) withholdText(event, text);
}

function withholdText(event: Event, text: string): void {
  withhold(event);
  reportWithheld({ type: 'text', text });
}

function describe(event: KeyboardEvent): { key: string; text?: string } | undefined {
  const { key, code, ctrlKey, metaKey, altKey, shiftKey } = event;
  const isCharacter = /^\P{Cc}$/u.test(key);
  if (!isCharacter && !NAMED.test(key)) return undefined;
  const isAscii = /^[!-~]$/.test(key);
  const name =
    key === ' '
      ? 'Space'
      : isCharacter && !isAscii
        ? code.replace(/^(?:Key|Digit)(.)$/, (_, last) => last.toLowerCase())
        : key;
  // AltGr and a Mac's Option key make characters.
  const isCommand = (ctrlKey || metaKey || (altKey && /^[a-z\d]$/i.test(key))) && !event.getModifierState('AltGraph');
  if (isCharacter && !isCommand) return { key: name, text: key };
  const held = Object.entries({ Control: ctrlKey, Meta: metaKey, Alt: altKey, Shift: shiftKey });
  const modifiers = held.flatMap(([modifier, isHeld]) => (isHeld ? modifier : []));
  return { key: [...modifiers, isAscii ? key.toLowerCase() : name].join('+') };
}
