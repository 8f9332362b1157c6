/** From one XML node to one element, without regard to those around it. */
import type { Box, Element, State, View } from '../screen.js';
import { decodeEntities } from './entities.js';
import { roleOfClass, shownRole } from './roles.js';
import type { XmlNode } from './xml.js';

const BOUNDS = /\[\s*(-?\d+)\s*,\s*(-?\d+)\s*\]\s*\[\s*(-?\d+)\s*,\s*(-?\d+)\s*\]/;
const STATES: [attribute: string, value: string, state: State][] = [
  ['checked', 'true', 'checked'],
  ['enabled', 'false', 'disabled'],
  ['focused', 'true', 'active'],
  ['selected', 'true', 'selected'],
];
/** Android shows a password's last character for a moment. */
const LAST_TYPED = /^([•●*])(\1*)[^•●*]$/u;

export function boxOf(bounds: string | undefined): Box | undefined {
  const match = BOUNDS.exec(bounds ?? '');
  if (!match) return undefined;
  const [x, y, right, bottom] = match.slice(1).map(Number) as [number, number, number, number];
  return { x, y, width: right - x, height: bottom - y };
}

export function boundsOf({ x, y, width, height }: Box = { x: 0, y: 0, width: 0, height: 0 }): string {
  return `[${x},${y}][${x + width},${y + height}]`;
}

export function elementOf({ tag, attributes }: XmlNode): Element & { view: View } {
  const is = (name: string): true | undefined => attributes[name] === 'true' || undefined;
  const said = (name: string): string | undefined => {
    const text = decodeEntities(attributes[name] ?? '');
    return text.trim() ? text : undefined;
  };
  const className = said('class') ?? (tag === 'node' ? 'android.view.View' : tag);
  const editable = roleOfClass(className) === 'textbox' || is('editable') || (is('password') && is('focusable'));
  const text = is('password') ? said('text')?.replace(LAST_TYPED, '$1$2$1') : said('text');
  const hint = said('hint') ?? (is('showing-hint') && text);
  const showsHint =
    editable && text && (attributes['showing-hint'] ? is('showing-hint') : text === hint) ? true : undefined;
  const view: View = {
    className,
    resourceId: said('resource-id'),
    clickable: is('clickable'),
    longClickable: is('long-clickable'),
    scrollable: is('scrollable'),
    showsHint,
    order: Number(attributes['drawing-order']) || undefined,
  };
  const id = view.resourceId?.replace(/^[^/]*:id\//, '');
  const box = boxOf(attributes.bounds);
  const states = STATES.filter(([name, value]) => attributes[name] === value).map(([, , state]) => state);
  const role = shownRole(view, editable);
  const isPlain = ['button', 'generic', 'text'].includes(role);
  const isHeading = role === 'text' && (is('heading') || id === 'alertTitle');
  return {
    depth: 0,
    role: is('checkable') && isPlain ? 'checkbox' : isHeading ? 'heading' : role,
    name: said('content-desc'),
    text: showsHint ? undefined : text,
    placeholder: hint,
    states: states.length > 0 ? states : undefined,
    box,
    id,
    editable,
    inputType: editable && (is('password') ? 'password' : is('multiline') && 'textarea'),
    // A view that its list has clipped away may be given a bottom above its top.
    transparent: box && (box.width < 0 || box.height < 0) ? true : undefined,
    view,
  };
}
