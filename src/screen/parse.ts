import { parseViewLines } from './android/text.js';
import { fencedAmong, PROSE_FAULT } from './fenced.js';
import { parseJson } from './json.js';
import { type Element, type Modal, type Platform, type Screen, STATES, type State } from './screen.js';

export interface ParsedScreen {
  screen: Screen;
  /** Ways in which the text left the format. They are reported apart from drift, which is about content. */
  formatFaults: string[];
}

const ITEM = /^(\s*)- ?(.*)$/s;
const QUOTED_KEY = /^'((?:[^']|'')*)'(.*)$/s;
const HEAD =
  /^([a-zA-Z][\w-]*)(?: "((?:[^"\\]|\\.)*)")?((?: ?\[[\w-]+(?:=(?:"(?:[^"\\]|\\.)*"|[^\]]*))?\])*)(?::\s?(.*))?$/s;
const ATTRIBUTE = /\[([\w-]+)(?:=("(?:[^"\\]|\\.)*"|[^\]]*))?\]/gs;
const PROPERTY = /^\/(\w+):\s?(.*)$/s;
const PAGE_LINE = /^(- )?Page (URL|Title):(.*)$/s;
const DIALOG = /^\["(alert|confirm|prompt|beforeunload)" dialog with message (".*")\]/s;

/** Reads a screen back from text. Models stray from the format, so nothing here throws, and only prose is dropped. */
export function parseScreen(text: string, platform: Platform = 'web'): ParsedScreen {
  if (platform === 'android') return parseViewLines(text);
  const screen: Screen = { platform: 'web', url: '', title: '', elements: [] };
  const faults = new Set<string>();
  const snapshot = new SnapshotReader(screen.elements, faults);
  let section = 'Snapshot';
  const lines = text.split(/\r?\n/);
  const isFenced = fencedAmong(lines);
  for (const [position, line] of lines.entries()) {
    if (section === 'Page' && line.startsWith('```yaml')) {
      faults.add('no Snapshot heading');
      section = 'Snapshot';
    }
    if (!line.trim() || line.startsWith('```')) continue;
    const [, dash, fact, value = ''] = PAGE_LINE.exec(line) ?? [];
    if (fact && !dash) faults.add(`Page ${fact} without its dash`);
    if (fact) screen[fact === 'URL' ? 'url' : 'title'] = value.trim();
    else if (line.startsWith('### ')) section = line.slice(4).trim();
    else if (section === 'Snapshot' || section === 'Page state') snapshot.read(line, isFenced(position));
    else if (section === 'Modal state') screen.modal ??= parseModal(line.replace(/^- /, ''));
    else if (section === 'Events') screen.events = [...(screen.events ?? []), line.replace(/^- /, '')];
  }
  if (!screen.url) faults.add('no page URL');
  return { screen, formatFaults: [...faults] };
}

function parseModal(line: string): Modal | undefined {
  if (line.startsWith('[File chooser]')) return { type: 'fileChooser', message: '' };
  const [, type, message = ''] = DIALOG.exec(line) ?? [];
  return type ? { type: type as Modal['type'], message: unquote(message) } : undefined;
}

class SnapshotReader {
  private readonly open: { indent: number; element: Element }[] = [];

  constructor(
    private readonly elements: Element[],
    private readonly faults: Set<string>,
  ) {}

  read(line: string, isFenced: boolean): void {
    const [, indent = '', item] = ITEM.exec(line) ?? [];
    while ((this.open.at(-1)?.indent ?? -1) >= indent.length) this.open.pop();
    const parent = this.open.at(-1)?.element;
    const [, property, value = ''] = PROPERTY.exec(item ?? '') ?? [];
    if (property && parent) {
      if (property === 'url' || property === 'placeholder') parent[property] = unquote(value);
      return;
    }
    const written = this.elementOf(item);
    // "- Note: …" has the form of an element, but no role begins with a capital.
    if (!isFenced && !/^[a-z]/.test(written?.role ?? '')) {
      this.faults.add(PROSE_FAULT);
      return;
    }
    const element = written ?? this.stray(item ?? line.trim());
    if (parent && isValueOf(parent, element) && this.elements.at(-1) === parent) {
      parent.text = element.text;
      return;
    }
    this.elements.push(element);
    this.open.push({ indent: indent.length, element });
  }

  private elementOf(item: string | undefined): Element | undefined {
    const [, quotedKey, rest] = QUOTED_KEY.exec(item ?? '') ?? [];
    const head = HEAD.exec(quotedKey === undefined ? (item ?? '') : quotedKey.replaceAll("''", "'") + rest);
    if (!head) return undefined;
    const [, role = '', name, attributes = '', value] = head;
    const element: Element = { depth: this.open.length, role };
    if (name) element.name = unquote(`"${name}"`);
    if (value) element.text = unquote(value);
    for (const [, key = '', setting] of attributes.matchAll(ATTRIBUTE)) this.applyAttribute(element, key, setting);
    return element;
  }

  private applyAttribute(element: Element, key: string, setting: string | undefined): void {
    const state = key === 'focused' ? 'active' : setting === 'mixed' ? 'mixed' : key;
    if (key === 'ref') element.ref = setting;
    else if (key === 'level') element.level = Number(setting);
    else if (key === 'cursor') element.pointer = true;
    else if (key === 'value') {
      this.faults.add('a value written as [value=…]');
      if (unquote(setting ?? '')) element.text = unquote(setting ?? '');
    } else if (STATES.includes(state as State) && setting !== 'false') {
      element.states = [...(element.states ?? []), state as State];
    }
  }

  private stray(text: string): Element {
    this.faults.add('a line that is not an element');
    return { depth: this.open.length, role: 'text', text };
  }
}

/** Under a field with a placeholder, the value is written as a child. */
function isValueOf(parent: Element, child: Element): boolean {
  return parent.placeholder !== undefined && parent.text === undefined && child.role === 'text';
}

function unquote(value: string): string {
  const trimmed = value.trim();
  if (/^'.*'$/s.test(trimmed)) return trimmed.slice(1, -1).replaceAll("''", "'");
  if (!/^".*"$/s.test(trimmed)) return trimmed;
  return parseJson<string>(trimmed) ?? trimmed.slice(1, -1);
}
