/** An Android screen as a world model reads and writes it: one numbered line for each view, as in AgentWorldBench. */
import { fencedAmong, PROSE_FAULT } from '../fenced.js';
import { parseJson } from '../json.js';
import type { ParsedScreen } from '../parse.js';
import { type Element, hasState, listedElements, type Screen, type State, type View } from '../screen.js';
import { shownRole } from './roles.js';
import { boundsOf, boxOf } from './views.js';

export const VIEW_LINE = /^\s*\[\s*(\d+)\s*\]\s*\|?\s*([^\s|]*)(.*)$/s;
const ATTRIBUTE = /(?<![\w-])([\w-]+)\s*=\s*("(?:[^\\]|\\.)*?"(?=\s*(?:$|\||,?\s*[\w-]+\s*=))|'.*?'(?=\s|$)|[^\s|]*)/gs;
const NAMES = new Map([
  ['contentdescription', 'desc'],
  ['contentdesc', 'desc'],
  ['hinttext', 'hint'],
  ['resourceid', 'res'],
]);
const FLAG_STATES: [flag: string, state: State][] = [
  ['focused', 'active'],
  ['checked', 'checked'],
  ['selected', 'selected'],
];

export function viewLines(screen: Screen): string[] {
  return listedElements(screen).map(({ element }, index) => `${numberOf(index)} | ${columnsOf(element).join(' | ')}`);
}

export function numberOf(index: number | string): string {
  return `[${String(index).padStart(3)}]`;
}

function columnsOf(element: Element): string[] {
  const { name, text, placeholder, box, editable } = element;
  const { className, resourceId, clickable, longClickable, scrollable, showsHint } = element.view as View;
  const said = { text: text ?? (showsHint && placeholder), hint: placeholder, desc: name, res: resourceId };
  const flags = [
    clickable && 'clickable',
    longClickable && 'long_clickable',
    scrollable && 'scrollable',
    ...FLAG_STATES.map(([flag, state]) => hasState(element, state) && flag),
    editable && 'editable',
  ];
  return [
    className.replace(/[\s|"\p{Cc}]/gu, '_'),
    Object.entries(said)
      .flatMap(([key, value]) => (value ? `${key}=${quote(value)}` : []))
      .join(' '),
    `bounds=${boundsOf(box)}`,
    flags.filter(Boolean).join(' '),
  ].filter(Boolean);
}

/** Quoting keeps a screen's text from forging a line, also for readers that split at Unicode's line breaks. */
function quote(text: string): string {
  const hex = (character: string): string => character.charCodeAt(0).toString(16).padStart(4, '0');
  return JSON.stringify(text).replace(/[\u0085\u2028\u2029]/g, (character) => `\\u${hex(character)}`);
}

/** Models stray from the format, so nothing here throws, and only prose is dropped. */
export function parseViewLines(text: string): ParsedScreen {
  const faults = new Set<string>();
  const lines = text.split(/\r?\n/);
  const isFenced = fencedAmong(lines);
  const elements = lines.flatMap((line, position): Element | [] => {
    if (!line.trim() || line.startsWith('```')) return [];
    const [, ref, className, rest] = VIEW_LINE.exec(line) ?? [];
    if (className) return { ...parseView(className, rest ?? '', faults), ref };
    faults.add(isFenced(position) ? 'a line that is not an element' : PROSE_FAULT);
    if (!isFenced(position)) return [];
    return { depth: 0, role: 'text', text: line.trim(), view: { className: 'android.widget.TextView' } };
  });
  // Lines have no headings, and the guard tells a history from news by the title.
  const title = elements.find(
    ({ role, text, view }) => role === 'text' && text && !view?.resourceId?.includes('systemui'),
  );
  if (title) title.role = 'heading';
  return { screen: { platform: 'android', url: '', title: '', elements }, formatFaults: [...faults] };
}

function parseView(className: string, columns: string, faults: Set<string>): Element {
  const said = new Map<string, string | undefined>();
  const bare = columns.replace(ATTRIBUTE, (_whole, written: string, value: string) => {
    const key = written.toLowerCase().replace(/[-_]/g, '');
    const usual = NAMES.get(key);
    if (usual) faults.add(`${written}= for ${usual}=`);
    said.set(usual ?? key, unquote(value) || undefined);
    return /^true$/i.test(value) ? written : key === 'bounds' ? value : '';
  });
  const flags = new Set(bare.toLowerCase().replaceAll('-', '_').split(/\W+/));
  const has = (flag: string): true | undefined => flags.has(flag) || undefined;
  const editable = has('editable');
  const [text, hint] = [said.get('text'), said.get('hint')];
  const view: View = {
    className,
    resourceId: said.get('res'),
    clickable: has('clickable'),
    longClickable: has('long_clickable'),
    scrollable: has('scrollable'),
  };
  const states = FLAG_STATES.filter(([flag]) => flags.has(flag)).map(([, state]) => state);
  const role = shownRole(view, editable);
  return { depth: 0, role, name: said.get('desc'), text, placeholder: hint, states, box: boxOf(bare), editable, view };
}

function unquote(value: string): string {
  return /^["']/.test(value) ? (parseJson<string>(value) ?? value.slice(1, -1)) : value;
}
