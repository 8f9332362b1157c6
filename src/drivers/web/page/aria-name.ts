/** Accessible names that come from labels and attributes. Names from content are gathered while the tree is built. */
import { shadowOf, squeeze } from './nodes.js';

const CAPTIONS: Record<string, string> = {
  fieldset: 'legend',
  figure: 'figcaption',
  table: 'caption',
  svg: 'title',
  g: 'title',
};
const BUTTON_DEFAULTS: Record<string, string> = { submit: 'Submit', reset: 'Reset', button: '', image: 'Submit' };

/** The name that the author gave, which outranks the element's content. */
export function givenName(element: Element): string {
  const labelledBy = element.getAttribute('aria-labelledby');
  if (labelledBy) {
    const root = element.getRootNode() as Document | ShadowRoot;
    const labels = labelledBy.split(/\s+/).flatMap((id) => root.getElementById(id) ?? []);
    const name = squeeze(labels.map((label) => label.getAttribute('aria-label') ?? spokenText(label)).join(' '));
    if (name) return name;
  }
  return squeeze(element.getAttribute('aria-label') ?? '') || squeeze(nativeName(element));
}

/** The name of last resort. */
export function hintedName(element: Element): string {
  return squeeze(element.getAttribute('title') || element.getAttribute('placeholder') || '');
}

function nativeName(element: Element): string {
  const tag = element.localName;
  if (tag === 'img' || tag === 'area') return element.getAttribute('alt') ?? '';
  if (tag === 'optgroup' || tag === 'option') return element.getAttribute('label') ?? '';
  if (Object.hasOwn(CAPTIONS, tag)) {
    const caption = [...element.children].find((child) => child.localName === CAPTIONS[tag]);
    return caption ? spokenText(caption) : '';
  }
  const isInput = element instanceof HTMLInputElement;
  if (isInput && element.type in BUTTON_DEFAULTS)
    return element.alt || element.value || (BUTTON_DEFAULTS[element.type] ?? '');
  const labels = labelsOf(element)
    .map((label) => spokenText(label, element))
    .join(' ');
  return labels || (isInput && element.type === 'file' ? 'Choose File' : '');
}

let labelIndex: Map<Element, Element[]> | undefined;

/** A control's own `labels` searches the whole document, which is quadratic on a page of many controls. */
export function indexLabels(labels: Element[]): void {
  labelIndex = new Map();
  for (const label of labels) {
    const { control } = label as HTMLLabelElement;
    if (control) labelIndex.set(control, [...(labelIndex.get(control) ?? []), label]);
  }
}

function labelsOf(element: Element): Element[] {
  return labelIndex?.get(element) ?? [];
}

/** A label's text. Fields inside it are left out, so that no value ends up in a name. */
function spokenText(label: Element, named?: Element): string {
  const labelIsHidden = !label.checkVisibility();
  const speak = (node: Node): string => {
    if (node.nodeType === Node.TEXT_NODE) return node.nodeValue ?? '';
    if (
      !(node instanceof Element) ||
      node === named ||
      node.matches('input,select,textarea,script,style,[aria-hidden=true]')
    )
      return '';
    const { display } = getComputedStyle(node);
    if (display === 'none' && !labelIsHidden) return '';
    const text = node.getAttribute('aria-label') ?? node.getAttribute('alt') ?? contentOf(node);
    return display === 'inline' && node.localName !== 'br' ? text : ` ${text} `;
  };
  const contentOf = (element: Element): string =>
    generatedText(element, '::before') + childrenOf(element).map(speak).join('') + generatedText(element, '::after');
  return contentOf(label);
}

/** Children as they are rendered: a shadow root replaces them, and a slot shows what was put in it. */
export function childrenOf(element: Element): Node[] {
  const assigned = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
  if (assigned.length > 0) return assigned;
  const children: Node[] = [];
  for (let child = (shadowOf(element) ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

export function generatedText(element: Element, pseudo: '::before' | '::after'): string {
  const style = getComputedStyle(element, pseudo);
  const { content } = style;
  if (!content.includes('"') || style.display === 'none' || style.visibility !== 'visible') return '';
  // What follows a slash is the text meant for assistive technology.
  const spoken =
    content
      .replace(/(url|image-set|counters?)\((?:"[^"]*"|[^)])*\)/g, '')
      .split(/(?<=^|"|\s) \/ (?=")/)
      .at(-1) ?? '';
  const text = [...spoken.matchAll(/"((?:[^"\\]|\\.)*)"/g)]
    .map(([, part = '']) => part.replace(/\\a ?/g, ' ').replace(/\\(.)/g, '$1'))
    .join('');
  return style.display === 'inline' ? text : ` ${text} `;
}
