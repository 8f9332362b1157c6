/**
 * The accessibility tree in one pass, in the shape of Playwright's `ariaSnapshot({ mode: 'ai' })`, which is what
 * world models were trained on. tests/web/snapshot.test.ts holds the two together.
 */
import type { PageElement } from '../protocol.js';
import { childrenOf, generatedText, givenName, hintedName, indexLabels } from './aria-name.js';
import { NAMED_BY_CONTENT, roleOf } from './aria-role.js';
import { watchShadowRoot } from './changes.js';
import { addFacts, fieldValue, levelOf, statesOf } from './facts.js';
import { inkOf, placementOf, rounded } from './geometry.js';
import { focusedElement, idOf, live, queryAll, setCaptured, shadowOf, squeeze } from './nodes.js';
import { flatten, type Piece, prune } from './prune.js';

/** What an element inherits from its ancestors. */
interface Context {
  pointer: boolean;
  transparent: boolean;
  live: boolean;
  depth: number;
}

const SKIPPED = new Set(['script', 'style', 'noscript', 'template', 'title', 'desc', 'defs', 'head']);
/** The HTML parser nests no deeper than 512. What scripts put further down is read as plain text, to spare the stack. */
const DEPTH_LIMIT = 520;
const CHILDLESS = new Set(['iframe', 'frame', 'textarea', 'video', 'audio', 'object']);

let visible = new WeakSet<Element>();

/** The elements that could be seen at the latest snapshot. */
export function rememberedVisibility(): WeakSet<Element> {
  return visible;
}

export function snapshot(): PageElement[] {
  visible = new WeakSet();
  indexLabels(queryAll('label'));
  const reader = new TreeReader();
  const pieces: Piece[] = [];
  const root = document.body ?? document.documentElement;
  if (root) reader.visit(root, pieces, { pointer: false, transparent: false, live: false, depth: 0 });
  setCaptured(reader.nodes);
  return flatten(pieces, reader.nodes);
}

class TreeReader {
  readonly nodes = new Map<number, Node>();
  private readonly focused = document.hasFocus() ? focusedElement() : null;

  /** Adds what the element shows to `out`, and returns what it lends to an ancestor's name. */
  visit(element: Element, out: Piece[], inherited: Context): string {
    const tag = element.localName;
    if (SKIPPED.has(tag)) return '';
    const style = getComputedStyle(element);
    const { display } = style;
    if (display === 'none') return '';
    if (inherited.depth > DEPTH_LIMIT) {
      out.push({ text: ` ${element.textContent} ` });
      return '';
    }
    const root = shadowOf(element);
    if (root) watchShadowRoot(root);

    const shows = style.visibility === 'visible';
    const pointer = style.cursor === 'pointer';
    const context: Context = {
      pointer: pointer && (shows || inherited.pointer),
      transparent: inherited.transparent || style.opacity === '0',
      live: inherited.live || live.has(element),
      depth: inherited.depth + 1,
    };
    if (shows && !context.transparent) visible.add(element);
    const gap = display === 'inline' && tag !== 'br' ? '' : ' ';
    const role = shows ? roleOf(element) : 'none';
    const pieces: Piece[] = role === 'none' ? out : [];
    const content = this.visitChildren(element, pieces, context, shows, gap);
    if (role === 'none') return element.ariaHidden === 'true' ? '' : gap + content + gap;

    const described = this.describe(element, role, style, context);
    if (pointer && !inherited.pointer && described.reachable) described.pointer = true;
    const given = givenName(element);
    const fromContent = !given && (NAMED_BY_CONTENT.has(role) || tag === 'summary') ? squeeze(content) : '';
    described.name = given || fromContent || hintedName(element) || undefined;
    addFacts(described, element);
    const isInline = gap === '' && element.childNodes.length === 1 && element.firstChild?.nodeType === Node.TEXT_NODE;
    prune({ element: described, pieces, namedByContent: fromContent !== '', isInline }, out);
    if (element.ariaHidden === 'true' || described.editable) return '';
    // A list lends its choice, not all that it offers.
    if (tag === 'select')
      return ` ${[...(element as HTMLSelectElement).selectedOptions].map(({ label }) => label).join(' ')} `;
    return gap + (given || (content.trim() ? content : (described.name ?? ''))) + gap;
  }

  private visitChildren(element: Element, out: Piece[], context: Context, shows: boolean, gap: string): string {
    const value = fieldValue(element);
    if (value !== undefined) {
      if (shows) out.push({ text: value, verbatim: true });
      return '';
    }
    if (CHILDLESS.has(element.localName)) return '';
    let content = '';
    const add = (text: string, node?: Node): void => {
      if (!text || !shows) return;
      out.push({ text, node, live: context.live, transparent: context.transparent });
      content += text;
    };
    if (gap) out.push({ text: gap });
    add(generatedText(element, '::before'));
    const isFolded = element.localName === 'details' && !element.hasAttribute('open');
    for (const child of element.getAttribute('hidden') === 'until-found' ? [] : childrenOf(element)) {
      if (isFolded && child.nodeName !== 'SUMMARY') continue;
      if (child.nodeType === Node.TEXT_NODE) add(child.nodeValue ?? '', child);
      else if (child.nodeType === Node.ELEMENT_NODE) content += this.visit(child as Element, out, context);
    }
    add(generatedText(element, '::after'));
    if (gap) out.push({ text: gap });
    return content;
  }

  private describe(element: Element, role: string, style: CSSStyleDeclaration, context: Context): PageElement {
    const box = inkOf(element, style);
    const hasArea = (box.width > 0 && box.height > 0) || style.display === 'contents';
    const node = idOf(element);
    this.nodes.set(node, element);
    const floats = style.position === 'fixed' || (style.position === 'absolute' && Number(style.zIndex) > 0);
    return {
      node,
      depth: 0,
      role,
      states: statesOf(element, role, element === this.focused),
      level: levelOf(element, role),
      box: hasArea ? rounded(box) : undefined,
      reachable: (hasArea && style.pointerEvents !== 'none') || undefined,
      floating: floats || undefined,
      transparent: context.transparent || undefined,
      live: context.live || undefined,
      placement: role === 'iframe' ? placementOf(element) : undefined,
    };
  }
}
