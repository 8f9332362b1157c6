/** Cuts the raw tree down to what a reader needs: text in runs, no bare wrappers, no name said twice. */
import type { PageElement } from '../protocol.js';
import { rounded } from './geometry.js';
import { createRange } from './natives.js';
import { idOf, squeeze } from './nodes.js';

interface TextPiece {
  text: string;
  node?: Node;
  live?: boolean;
  transparent?: boolean;
  /** A field's value, whose line breaks and spaces matter. */
  verbatim?: boolean;
}

interface Run extends TextPiece {
  nodes: Node[];
}

interface Branch {
  element: PageElement;
  children: (Branch | Run)[];
  /** Inline elements whose text has gone into a run, kept for selectors. */
  spans: PageElement[];
  /** Somewhere below is plain text in a box of its own that no name accounts for. */
  loose: boolean;
}

export type Piece = TextPiece | Branch | { span: PageElement };

interface Visited {
  element: PageElement;
  pieces: Piece[];
  namedByContent: boolean;
  /** Holds one text node and sits in a line. */
  isInline: boolean;
}

/** Headers keep their name even where their children spell it. */
const KEEPS_NAME = /^(columnheader|rowheader)$/;

const isBranch = (piece: Piece | Run): piece is Branch => 'element' in piece;

/** Adds the visited element to its parent's pieces, or only what is in it. */
export function prune({ element, pieces, namedByContent, isInline }: Visited, out: Piece[]): void {
  const isPlain = element.role === 'generic' && !element.pointer && !element.editable;
  if (isPlain && isInline) {
    const text = squeeze(pieces.map((piece) => ('text' in piece ? piece.text : '')).join(''));
    out.push(...pieces);
    if (text) out.push({ span: { ...element, text, unlisted: true } });
    return;
  }
  const branch = gather(element, pieces);
  const inner = branch.children.filter(isBranch);
  if (element.role === 'img' && !element.name && branch.children.length === 0 && !element.pointer) return;
  branch.loose = inner.some((child) => child.loose);
  if (namedByContent) settleName(branch, inner);
  absorbOnlyChild(branch);
  if (element.role === 'generic' && branch.children.length > 0 && !branch.children.some(isBranch)) branch.loose = true;
  if (!isBareWrapper(branch)) out.push(branch);
  else if (element.id || element.testId || element.floating)
    out.push({ ...branch, element: { ...element, unlisted: true } });
  else if (branch.children.length > 0) out.push(...(branch.children as Branch[]));
  else out.push({ text: ' ' });
}

function gather(element: PageElement, pieces: Piece[]): Branch {
  const branch: Branch = { element, children: [], spans: [], loose: false };
  let run: Run | undefined;
  const endRun = (): void => {
    if (run && !run.verbatim) run.text = squeeze(run.text);
    if (run?.text) branch.children.push(run);
    run = undefined;
  };
  for (const piece of pieces) {
    if ('span' in piece) branch.spans.push(piece.span);
    else if (!isBranch(piece)) {
      run ??= { text: '', nodes: [], verbatim: piece.verbatim };
      run.text += piece.text;
      if (!piece.node || !piece.text.trim()) continue;
      run.nodes.push(piece.node);
      run.live ||= piece.live;
      run.transparent = (run.transparent ?? true) && piece.transparent === true;
    } else if (piece.element.unlisted && piece.children.length === 0) branch.spans.push(piece.element);
    else {
      endRun();
      branch.children.push(piece);
    }
  }
  endRun();
  return branch;
}

/** A name that the children spell out is dropped, unless they are plain boxes of text. */
function settleName(branch: Branch, inner: Branch[]): void {
  const { element } = branch;
  if (!branch.loose && !KEEPS_NAME.test(element.role) && inner.some(speaks)) {
    element.content = element.name;
    element.name = undefined;
  }
  branch.loose = false;
}

function speaks({ element, children }: Branch): boolean {
  const hasText = Boolean(element.name) || children.some((child) => !isBranch(child) || speaks(child));
  return hasText && (element.reachable === true || element.unlisted === true) && !element.editable;
}

function absorbOnlyChild(branch: Branch): void {
  const { element } = branch;
  branch.children = branch.children.filter(
    (child) => !isBranch(child) || !element.name || plainTextOf(child)?.text !== element.name,
  );
  const [only] = branch.children;
  if (!only || branch.children.length > 1) return;
  const text = isBranch(only) ? plainTextOf(only) : only;
  if (text && !text.verbatim && text.text === element.name) branch.children = [];
  else if (text && isBranch(only) && element.role === 'generic' && !only.element.pointer) {
    branch.children = [text];
    branch.spans.push({ ...only.element, text: text.text, unlisted: true }, ...only.spans);
  }
  if (text?.live) element.live = true;
}

function plainTextOf({ element, children }: Branch): Run | undefined {
  const [only] = children;
  const isPlain = element.role === 'generic' && !element.name && !element.states && !element.editable;
  return isPlain && only && children.length === 1 && !isBranch(only) ? only : undefined;
}

function isBareWrapper({ element, children }: Branch): boolean {
  if (element.role !== 'generic' || element.name || element.editable || children.length > 1) return false;
  const [only] = children;
  return only
    ? isBranch(only) && Boolean(only.element.reachable || only.element.unlisted) && !element.pointer
    : !element.pointer;
}

/** Lists the tree in document order. Runs of text get a node, which is added to `nodes`, so that they can be tapped. */
export function flatten(pieces: Piece[], nodes: Map<number, Node>): PageElement[] {
  const elements: PageElement[] = [];
  const list = ({ children, spans }: Branch, depth: number, parent?: PageElement): void => {
    const [only] = children;
    if (parent && only && children.length === 1 && !isBranch(only)) parent.text = only.text;
    else {
      for (const child of children) {
        const element = isBranch(child) ? child.element : textElement(child, nodes);
        element.depth = depth;
        elements.push(element);
        if (isBranch(child)) list(child, depth + 1, element);
      }
    }
    for (const span of spans) elements.push({ ...span, depth });
  };
  list(gather({ node: 0, depth: 0, role: 'generic' }, pieces), 0);
  return elements;
}

function textElement({ text, nodes: [first, ...rest], live, transparent }: Run, nodes: Map<number, Node>): PageElement {
  const element: PageElement = {
    node: 0,
    depth: 0,
    role: 'text',
    text,
    live: live || undefined,
    transparent: transparent || undefined,
  };
  if (!first) return element;
  const range = createRange();
  range.selectNode(first);
  const last = rest.at(-1);
  if (last?.getRootNode() === first.getRootNode()) range.setEndAfter(last);
  element.node = idOf(first);
  element.box = rounded(range.getBoundingClientRect());
  nodes.set(element.node, first);
  return element;
}
