/** The script that holds a person's input, in a world of its own in every frame. scripts/build.mjs bundles it. */
import { API_NAME, type HandApi } from '../../hand/protocol.js';
import { focusedElement } from '../nodes.js';
import { watchCaret } from './caret.js';
import { expect, isOwnInput, open, report, shut } from './door.js';
import { focusedField, follow, hasFocusStayed, unfollow, watchFields } from './fields.js';
import { watchKeys } from './keys.js';
import { watchLists } from './lists.js';
import { aim, hasMissed, watchPresses } from './presses.js';
import { watchScrolling } from './scrolling.js';

const api: HandApi = {
  expect,
  focus() {
    if (focusedField()) return hasFocusStayed() ? 'same' : 'field';
    return document.hasFocus() && focusedElement()?.matches('select') ? 'list' : undefined;
  },
  follow,
  open,
  close() {
    shut();
    unfollow();
  },
  aim,
  hasMissed,
};

if (!Object.hasOwn(globalThis, API_NAME)) {
  Reflect.set(globalThis, API_NAME, api);
  watchLists();
  watchCaret();
  watchPresses();
  watchKeys();
  watchFields();
  watchScrolling();
  (Reflect.get(window, 'navigation') as EventTarget | undefined)?.addEventListener('navigate', (event) => {
    if (event.isTrusted && (isOwnInput() || !Reflect.get(event, 'userInitiated'))) report({ type: 'leaving' });
  });
}
