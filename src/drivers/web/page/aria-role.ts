/** Roles after ARIA in HTML, with the choices that Playwright makes where the specification leaves room. */
import { ARIA_ROLES } from '../../../screen/aria-roles.js';

const words = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

const KNOWN_ROLES = new Set([...ARIA_ROLES, 'none', 'presentation']);

export const NAMED_BY_CONTENT = words(`
  button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio option radio row
  rowheader switch tab tooltip treeitem`);

const TAG_ROLES: Record<string, string> = {
  article: 'article',
  aside: 'complementary',
  blockquote: 'blockquote',
  button: 'button',
  caption: 'caption',
  code: 'code',
  datalist: 'listbox',
  dd: 'definition',
  del: 'deletion',
  details: 'group',
  dfn: 'term',
  dialog: 'dialog',
  dt: 'term',
  em: 'emphasis',
  fieldset: 'group',
  figure: 'figure',
  frame: 'iframe',
  h1: 'heading',
  h2: 'heading',
  h3: 'heading',
  h4: 'heading',
  h5: 'heading',
  h6: 'heading',
  hr: 'separator',
  iframe: 'iframe',
  ins: 'insertion',
  li: 'listitem',
  main: 'main',
  mark: 'mark',
  math: 'math',
  menu: 'list',
  meter: 'meter',
  nav: 'navigation',
  ol: 'list',
  optgroup: 'group',
  option: 'option',
  output: 'status',
  p: 'paragraph',
  progress: 'progressbar',
  search: 'search',
  strong: 'strong',
  sub: 'subscript',
  sup: 'superscript',
  svg: 'img',
  table: 'table',
  tbody: 'rowgroup',
  textarea: 'textbox',
  tfoot: 'rowgroup',
  thead: 'rowgroup',
  time: 'time',
  tr: 'row',
  ul: 'list',
};

const INPUT_ROLES: Record<string, string> = {
  button: 'button',
  checkbox: 'checkbox',
  file: 'button',
  image: 'button',
  number: 'spinbutton',
  radio: 'radio',
  range: 'slider',
  reset: 'button',
  search: 'searchbox',
  submit: 'button',
};

const LAYOUT_PARTS = /^(thead|tbody|tfoot|tr|td|th|li)$/;
const SECTIONING =
  'article,aside,main,nav,section,[role=article],[role=complementary],[role=main],[role=navigation],[role=region]';

/** `none` for an element that is there for layout only. */
export function roleOf(element: Element): string {
  const implicit = implicitRole(element);
  if (implicit === 'iframe') return implicit;
  const explicit = element
    .getAttribute('role')
    ?.toLowerCase()
    .split(/\s+/)
    .find((role) => KNOWN_ROLES.has(role));
  if (explicit !== 'none' && explicit !== 'presentation') return explicit ?? implicit;
  return (element as HTMLElement).tabIndex >= 0 || hasLabel(element) ? implicit : 'none';
}

function implicitRole(element: Element): string {
  if (LAYOUT_PARTS.test(element.localName) && isForLayout(element.closest('table,ul,ol'))) return 'none';
  switch (element.localName) {
    case 'a':
    case 'area':
      return element.hasAttribute('href') ? 'link' : 'generic';
    case 'input':
      return inputRole(element as HTMLInputElement);
    case 'select':
      return element.hasAttribute('multiple') || (element as HTMLSelectElement).size > 1 ? 'listbox' : 'combobox';
    case 'img':
      return element.getAttribute('alt') === '' && !hasLabel(element) ? 'none' : 'img';
    case 'form':
      return hasLabel(element) ? 'form' : 'generic';
    case 'section':
      return hasLabel(element) ? 'region' : 'generic';
    case 'header':
      return element.closest(SECTIONING) ? 'generic' : 'banner';
    case 'footer':
      return element.closest(SECTIONING) ? 'generic' : 'contentinfo';
    case 'td':
      return element.closest('table')?.role?.endsWith('grid') ? 'gridcell' : 'cell';
    case 'th':
      return headerRole(element);
    default:
      return Object.hasOwn(TAG_ROLES, element.localName) ? (TAG_ROLES[element.localName] as string) : 'generic';
  }
}

function isForLayout(container: Element | null): boolean {
  return container?.role === 'presentation' || container?.role === 'none';
}

function inputRole(input: HTMLInputElement): string {
  const role = INPUT_ROLES[input.type] ?? 'textbox';
  return input.list && (role === 'textbox' || role === 'searchbox') ? 'combobox' : role;
}

function headerRole(header: Element): string {
  const scope = header.getAttribute('scope');
  if (scope) return scope.startsWith('row') ? 'rowheader' : 'columnheader';
  const besideData = [header.previousElementSibling, header.nextElementSibling].some(
    (cell) => cell?.localName === 'td' && (cell.firstElementChild || cell.textContent?.trim()),
  );
  return besideData ? 'rowheader' : 'columnheader';
}

function hasLabel(element: Element): boolean {
  return element.hasAttribute('aria-label') || element.hasAttribute('aria-labelledby');
}
