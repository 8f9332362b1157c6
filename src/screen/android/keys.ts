/** Android's key codes, by the names that steps give keys. */
const KEY_CODES = new Map<string, number>([
  ...Object.entries({
    Home: 3,
    ArrowUp: 19,
    ArrowDown: 20,
    ArrowLeft: 21,
    ArrowRight: 22,
    DpadCenter: 23,
    VolumeUp: 24,
    VolumeDown: 25,
    Power: 26,
    Tab: 61,
    Space: 62,
    Enter: 66,
    Backspace: 67,
    ContextMenu: 82,
    Search: 84,
    PageUp: 92,
    PageDown: 93,
    Escape: 111,
    Delete: 112,
    End: 123,
    Insert: 124,
    NumpadEnter: 160,
    AppSwitch: 187,
    Lock: 223,
  }),
  ...[...'0123456789'].map((digit, offset) => [digit, 7 + offset] as const),
  ...[...'abcdefghijklmnopqrstuvwxyz'].map((letter, offset) => [letter, 29 + offset] as const),
  ...Array.from({ length: 12 }, (_, offset) => [`F${offset + 1}`, 131 + offset] as const),
]);
const META_STATES: Record<string, number> = { Shift: 1, Alt: 2, Control: 0x1000, ControlOrMeta: 0x1000, Meta: 0x10000 };

/** The keys that a browser does not have. */
export const PHONE_KEYS = ['DpadCenter', 'VolumeUp', 'VolumeDown', 'Power', 'Search', 'AppSwitch', 'Lock'];

/** Undefined for a key that Android does not have. */
export function keyEventOf(chord: string): { keycode: number; metastate?: number } | undefined {
  const held = chord.split('+');
  const key = held.pop() ?? '';
  if (/^[A-Z]$/.test(key)) held.push('Shift');
  const name = key.replace(/^(Key|Digit)(?=.$)/, '');
  const keycode = KEY_CODES.get(name.length === 1 ? name.toLowerCase() : name);
  const metastate = held.reduce((state, modifier) => state | (META_STATES[modifier] ?? 0), 0);
  return keycode === undefined ? undefined : { keycode, metastate: metastate || undefined };
}
