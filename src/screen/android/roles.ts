/** Views get the web's roles, so that selectors, the guard and the scores are written once. */
import type { Element, View } from '../screen.js';

const ROLES: [RegExp, string][] = [
  [/EditText|AutoCompleteTextView/, 'textbox'],
  [/Switch(Compat|Material)?$|ToggleButton$/, 'switch'],
  [/CheckBox$|CheckedTextView$/, 'checkbox'],
  [/RadioButton$/, 'radio'],
  [/Button$/, 'button'],
  [/SeekBar$|RatingBar$|Slider$/, 'slider'],
  [/ProgressBar$|ProgressIndicator$/, 'progressbar'],
  [/Spinner$/, 'combobox'],
  [/\$Tab$/, 'tab'],
  [/Toast$/, 'status'],
  [/\.Dialog$/, 'dialog'],
  [/WebView$/, 'document'],
  [/RecyclerView$|ListView$|GridView$/, 'list'],
  [/Image(View)?$/, 'img'],
  [/TextView$/, 'text'],
];
const PLAIN_ROLES = new Set(['generic', 'text', 'img']);
const CLASSES_KEPT = 5000;

const rolesByClass = new Map<string, string>();

/** The role that follows from what a model is shown of a view. */
export function shownRole({ className, clickable, longClickable }: View, editable?: boolean): string {
  if (editable) return 'textbox';
  const role = roleOfClass(className);
  return (clickable || longClickable) && PLAIN_ROLES.has(role) ? 'button' : role;
}

export function roleOfClass(className: string): string {
  let role = rolesByClass.get(className);
  if (role === undefined) {
    role = ROLES.find(([pattern]) => pattern.test(className))?.[1] ?? 'generic';
    if (rolesByClass.size < CLASSES_KEPT) rolesByClass.set(className, role);
  }
  return role;
}

export function isToast({ view }: Element): boolean {
  return view !== undefined && roleOfClass(view.className) === 'status';
}

/** A picture of its own may be all that such a view shows. */
export function isSurface({ view }: Element): boolean {
  return /(Surface|Texture|Web)View$/.test(view?.className ?? '');
}
