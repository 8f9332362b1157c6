import { viewLines } from './android/text.js';
import { listedElements, type Modal, type Screen, type ShownElement, type State } from './screen.js';

const texts = new WeakMap<Screen, string>();

/** The screen as a world model reads it, in the forms of AgentWorldBench. The web's is Playwright MCP's text. */
export function renderScreen(screen: Screen): string {
  let text = texts.get(screen);
  if (text === undefined) {
    text = (screen.platform === 'android' ? viewLines(screen) : sections(screen)).join('\n');
    texts.set(screen, text);
  }
  return text;
}

function sections(screen: Screen): string[] {
  const page = listedElements(screen);
  return [
    '### Page',
    `- Page URL: ${oneLine(screen.url)}`,
    ...(screen.title ? [`- Page Title: ${oneLine(screen.title)}`] : []),
    ...(screen.modal ? ['### Modal state', modalLine(screen.modal)] : []),
    '### Snapshot',
    '```yaml',
    ...page.map(({ element, depth }, position) =>
      elementLines(element, depth, (page[position + 1]?.depth ?? 0) > depth),
    ),
    '```',
    ...(screen.events?.length ? ['### Events', ...screen.events.map((event) => `- ${oneLine(event)}`)] : []),
  ];
}

function modalLine({ type, message }: Modal): string {
  return type === 'fileChooser'
    ? '- [File chooser]: can be handled by browser_file_upload'
    : `- ["${type}" dialog with message ${JSON.stringify(message)}]: can be handled by browser_handle_dialog`;
}

function elementLines(element: ShownElement, depth: number, hasChildren: boolean): string {
  const indent = '  '.repeat(depth);
  if (element.role === 'text') return `${indent}- text: ${scalar(element.text ?? '')}`;
  const head = `${indent}- ${quoteKey(keyOf(element))}`;
  if (element.url === undefined && element.placeholder === undefined && !hasChildren) {
    return element.text === undefined ? head : `${head}: ${scalar(element.text)}`;
  }
  let lines = `${head}:`;
  if (element.url !== undefined) lines += `\n${indent}  - /url: ${scalar(element.url)}`;
  if (element.placeholder !== undefined) lines += `\n${indent}  - /placeholder: ${scalar(element.placeholder)}`;
  if (element.text !== undefined) lines += `\n${indent}  - text: ${scalar(element.text)}`;
  return lines;
}

const STATES_AFTER_LEVEL: readonly State[] = ['pressed', 'required', 'selected'];

function keyOf({ role, name, states = [], level, ref, pointer }: ShownElement): string {
  let early = '';
  let late = '';
  for (const state of states) {
    if (STATES_AFTER_LEVEL.includes(state)) late += ` [${state}]`;
    else early += state === 'mixed' ? ' [checked=mixed]' : ` [${state}]`;
  }
  return (
    role +
    (name ? ` ${JSON.stringify(name)}` : '') +
    early +
    (level ? ` [level=${level}]` : '') +
    late +
    (ref ? ` [ref=${ref}]` : '') +
    (pointer ? ' [cursor=pointer]' : '')
  );
}

/** Text that YAML would read as syntax, a number or a keyword. Quoting also keeps screen text from forging a line. */
const NOT_PLAIN = /^$|^[\s\-&*[\],?!>|@"'#%]|\s$|:(\s|$)|\s#|[{}`\p{Cc}]|^(y|n|yes|no|true|false|on|off|null|~)$/iu;

function isPlain(text: string): boolean {
  return !NOT_PLAIN.test(text) && Number.isNaN(Number(text));
}

function scalar(text: string): string {
  return isPlain(text) ? text : JSON.stringify(text);
}

function quoteKey(key: string): string {
  return isPlain(key) ? key : `'${key.replaceAll("'", "''")}'`;
}

function oneLine(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}
