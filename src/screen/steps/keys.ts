import { PHONE_KEYS } from '../android/keys.js';
import { didYouMean } from '../suggest.js';
import { quoted } from './problems.js';
import { filledText, reject } from './values.js';

/** Not a key of the keyboard: `pressKey` makes the `back` step of it. */
export const BACK_KEY = 'Back';

const MODIFIERS = ['Control', 'Shift', 'Alt', 'Meta', 'ControlOrMeta'];
const KEYS = [
  ...MODIFIERS,
  ...PHONE_KEYS,
  ...'Enter Backspace Tab Escape Space Delete Insert Home End PageUp PageDown CapsLock ContextMenu'.split(' '),
  ...'ArrowUp ArrowDown ArrowLeft ArrowRight'.split(' '),
  ...Array.from({ length: 12 }, (_, index) => `F${index + 1}`),
];
/** Playwright's names for keys by their place on the keyboard. */
const KEY_CODES = [
  ...[...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => `Key${letter}`),
  ...[...'0123456789'].flatMap((digit) => [`Digit${digit}`, `Numpad${digit}`]),
  ...'Minus Equal Comma Period Slash Backslash Semicolon Quote Backquote'.split(' '),
  ...'BracketLeft BracketRight NumpadEnter'.split(' '),
];
const ALIASES = {
  return: 'Enter',
  esc: 'Escape',
  del: 'Delete',
  spacebar: 'Space',
  up: 'ArrowUp',
  down: 'ArrowDown',
  left: 'ArrowLeft',
  right: 'ArrowRight',
  ctrl: 'Control',
  cmd: 'Meta',
  command: 'Meta',
  option: 'Alt',
  menu: 'ContextMenu',
  recents: 'AppSwitch',
  remotedpadup: 'ArrowUp',
  remotedpaddown: 'ArrowDown',
  remotedpadleft: 'ArrowLeft',
  remotedpadright: 'ArrowRight',
  remotedpadcenter: 'DpadCenter',
};
const NAMES = new Map([
  ...[...KEYS, ...KEY_CODES].map((name) => [name.toLowerCase(), name] as const),
  ...Object.entries(ALIASES),
]);
const TV_KEY = /^(remote(?!dpad).+|tvinput.*)$/;

/** A key or a combination, under Maestro's or the web's name in any case, as Playwright names it. */
export const key = filledText.transform((written, context) => {
  if (folded(written) === 'back') return BACK_KEY;
  if (TV_KEY.test(folded(written)))
    return reject(context, `the key ${quoted(written)} is not supported: it is a TV's.`);
  // The last part may be the plus key itself.
  const parts = written.trim().split(/(?<=[^+])\+(?=.)/);
  const names: string[] = [];
  for (const [index, part] of parts.entries()) {
    const name = nameOf(part.trim(), names);
    if (name === undefined) return reject(context, unknownKey(part.trim()));
    if (index < parts.length - 1 && !MODIFIERS.includes(name)) {
      return reject(context, `only ${MODIFIERS.join(', ')} can be held with another key.`);
    }
    names.push(name);
  }
  return names.join('+');
});

function nameOf(part: string, held: string[]): string | undefined {
  if (!/^[!-~]$/.test(part)) return NAMES.get(folded(part));
  // People write Ctrl+A without meaning Shift, and pages compare the key with "a".
  return held.length > 0 && !held.includes('Shift') ? part.toLowerCase() : part;
}

function folded(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

function unknownKey(name: string): string {
  const suggestion =
    didYouMean(name, [...KEYS, BACK_KEY]) ??
    'Keys look like Enter, ArrowDown or Control+a. To type text, use inputText.';
  return `unknown key ${quoted(name)}. ${suggestion}`;
}
