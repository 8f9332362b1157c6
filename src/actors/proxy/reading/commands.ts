/** Sorts a session's commands. Only what is known to be harmless goes unjudged. */
import { windowsOf } from '../../../screen/android/windows.js';
import { fieldsOf } from '../upstream.js';
import { readAlert } from './alerts.js';
import { readActivation, readIntent, readLink } from './apps.js';
import { elementOf, readDrag, readPinch, readPress, readSearch, readSwipe } from './gestures.js';
import { CLOUD_NOTES, READING_ROUTES, READING_SCRIPTS, SETUP_ROUTES, SETUP_SCRIPTS } from './harmless.js';
import { readClearing, readEditorAction, readKeyCode, readTyping } from './keys.js';
import {
  acting,
  elementIn,
  type Fields,
  Illegible,
  READ,
  type Reading,
  SETUP,
  textIn,
  type Unread,
} from './reading.js';
import { readSetup } from './setup.js';
import { readShell } from './shell.js';
import { pressOn } from './touches.js';
import { readActions } from './w3c-actions.js';

export interface Command {
  method: string;
  /** Below the session, without a slash at either end. */
  route: string;
  /** Undefined if it is no JSON object. */
  body: Fields | undefined;
  isInWebView: boolean;
}

type Reader = (fields: Fields, element: string) => Reading;

const ELEMENT_IN_ROUTE = /(?<=^(?:appium\/)?(?:element|shadow)\/)[\w.:-]+(?=\/)/;
const SCRIPT_ROUTE = /^execute(\/sync|\/async|_async)?$/;
/** How a driver's or a plugin's own script starts. Appium refuses any other outside a web view. */
const EXTENSION = /^\s*[\w.-]+\s*[:=]/;
/** A `-android uiautomator` selector is code, which may call any method of a scrollable view. */
const ACTS_IN_SELECTOR = /\.\s*((long)?click(?!able)|swipe|drag|setText|clearText|pinch|perform)/i;
/** Keys that may submit a form, or press the button that gets them. */
const PRESSES_IN_TEXT = /[\r\n\ue000-\ue05d]|^\s+$/;

const hideKeyboard = (): Reading =>
  acting((screen) =>
    windowsOf(screen).some(({ view }) => view?.window === 'keyboard') ? { action: { type: 'back' } } : undefined,
  );

const ROUTES = new Map<string, Reader>(
  Object.entries<Reader>({
    'element/:id/click': (_fields, id) => acting((screen, boxOf) => pressOn(screen, 'tap', boxOf(id)), id),
    'element/:id/clear': (_fields, id) => readClearing(id),
    'element/:id/value': ({ text, value }, id) => readTyping(text ?? value, id),
    'appium/element/:id/value': ({ text, value }, id) => readTyping(text ?? value, id),
    'appium/element/:id/replace_value': ({ text, value }, id) => readTyping(text ?? value, id, true),
    keys: ({ value }) => readTyping(value, undefined),
    actions: readActions,
    back: () => acting(() => ({ action: { type: 'back' } })),
    url: ({ url }) => readLink(url),
    'alert/accept': () => readAlert('accept'),
    'alert/dismiss': () => readAlert('dismiss'),
    'appium/device/press_keycode': readKeyCode,
    'appium/device/long_press_keycode': readKeyCode,
    'appium/device/keyevent': readKeyCode,
    'appium/device/hide_keyboard': hideKeyboard,
    'appium/device/activate_app': readActivation,
    'appium/device/start_activity': readIntent,
  }),
);

const SCRIPTS = new Map<string, (fields: Fields) => Reading>(
  Object.entries<(fields: Fields) => Reading>({
    clickGesture: (fields) => readPress('tap', fields),
    doubleClickGesture: (fields) => readPress('doubleTap', fields),
    longClickGesture: (fields) => readPress('longPress', fields),
    dragGesture: readDrag,
    swipeGesture: (fields) => readSwipe('swipe', fields),
    scrollGesture: (fields) => readSwipe('scroll', fields),
    flingGesture: (fields) => readSwipe('scroll', fields),
    pinchOpenGesture: (fields) => readPinch('open', fields),
    pinchCloseGesture: (fields) => readPinch('close', fields),
    scroll: readSearch,
    scrollBackTo: readSearch,
    type: ({ text }) => readTyping(text, undefined),
    replaceElementValue: (fields) => readTyping(fields.text, elementOf(fields), true),
    pressKey: readKeyCode,
    performEditorAction: readEditorAction,
    hideKeyboard,
    acceptAlert: (fields) => readAlert('accept', fields),
    dismissAlert: (fields) => readAlert('dismiss', fields),
    deepLink: ({ url }) => readLink(url),
    activateApp: readActivation,
    startActivity: readIntent,
    shell: readShell,
  }),
);

export function readCommand({ method, route: path, body, isInWebView }: Command): Reading {
  const element = ELEMENT_IN_ROUTE.exec(path)?.[0];
  const route = path.replace(ELEMENT_IN_ROUTE, ':id');
  // Releasing actions does nothing on Android, and every finger has lifted by then.
  if (/^(GET|HEAD)$/.test(method) || (method === 'DELETE' && route === 'actions')) return READ;
  const script = SCRIPT_ROUTE.test(route) && typeof body?.script === 'string' ? body.script : undefined;
  const mobile = script === undefined ? undefined : /^mobile:\s*(\w+)\s*$/.exec(script)?.[1];
  const args = [body?.args].flat();
  const unread: Unread = { kind: 'unread', name: mobile ? `mobile: ${mobile}` : route, detail: body };
  try {
    if (SETUP_ROUTES.test(route)) return readSetup(route, body ?? {});
    if (method !== 'POST' || !body) return unread;
    if (READING_ROUTES.test(route)) return readFinding(body);
    if (READING_SCRIPTS.test(mobile ?? '') || CLOUD_NOTES.test(script ?? '')) return READ;
    if (SETUP_SCRIPTS.test(mobile ?? '')) return readSetup(unread.name, fieldsOf(args[0]));
    if (isInWebView) return readInWebView(route, body, element, mobile) ?? unread;
    if (script !== undefined && !EXTENSION.test(script)) return READ;
    return (mobile ? SCRIPTS.get(mobile)?.(fieldsOf(args[0])) : ROUTES.get(route)?.(body, element ?? '')) ?? unread;
  } catch (error) {
    if (error instanceof Illegible) return unread;
    throw error;
  }
}

function readFinding({ using, value }: Fields): Reading {
  if (using !== '-android uiautomator') return READ;
  const code = textIn(value).replace(/"(\\.|[^"\\])*"/g, '');
  if (ACTS_IN_SELECTOR.test(code)) throw new Illegible();
  return code.includes('UiScrollable') ? SETUP : READ;
}

/** The phone cannot be read there, so nothing makes a turn. */
function readInWebView(route: string, body: Fields, element?: string, mobile?: string): Reading | undefined {
  if (/^(back|forward|refresh|alert\/(dismiss|text)|element\/:id\/clear)$/.test(route)) return SETUP;
  if (mobile) return /^(hideKeyboard|activateApp)$/.test(mobile) ? SETUP : undefined;
  if (route === 'url') return { kind: 'unread', name: 'open', url: textIn(body.url) };
  if (route === 'element/:id/click') return { kind: 'unread', name: 'click', element };
  if (route === 'element/:id/value')
    return PRESSES_IN_TEXT.test(textIn(body.text ?? body.value))
      ? { kind: 'unread', name: 'press a key', element }
      : SETUP;
  if (!SCRIPT_ROUTE.test(route)) return undefined;
  const [subject] = [body.args].flat().flatMap((arg) => (typeof arg === 'string' ? [] : (elementIn(arg) ?? [])));
  return { kind: 'unread', name: 'script', detail: body.script, element: subject };
}
