import type { Box } from '../../../screen/screen.js';
import type { Placement } from '../protocol.js';
import { createRange } from './natives.js';

/** A desktop's visual viewport is narrower than the window by this much at most, and a screenshot includes it. */
const SCROLLBAR = 30;

export function boxOf(node: Node): DOMRect {
  if (node instanceof Element) return node.getBoundingClientRect();
  const range = createRange();
  range.selectNode(node);
  return range.getBoundingClientRect();
}

/** An element's box, grown to hold text that spills out of it. Secrets are masked by these boxes. */
export function inkOf(element: Element, style: CSSStyleDeclaration): DOMRect {
  const box = element.getBoundingClientRect();
  const hasText =
    element.firstElementChild === null ? element.firstChild !== null : box.height === 0 && element.textContent;
  const spills = (): boolean =>
    box.width === 0 || box.height === 0 || element.scrollWidth > box.width + 1 || element.scrollHeight > box.height + 4;
  if (!hasText || !spills() || style.overflow !== 'visible') return box;
  const range = createRange();
  range.selectNodeContents(element);
  const ink = range.getBoundingClientRect();
  if (box.width === 0 || ink.width === 0) return ink.width === 0 ? box : ink;
  const [left, top] = [Math.min(box.left, ink.left), Math.min(box.top, ink.top)];
  return new DOMRect(left, top, Math.max(box.right, ink.right) - left, Math.max(box.bottom, ink.bottom) - top);
}

/** What the screen shows of the frame. On a phone that is only a part of a page that is too wide. */
export function visibleArea(): Box {
  if (!visualViewport || innerWidth - visualViewport.width < SCROLLBAR)
    return { x: 0, y: 0, width: innerWidth, height: innerHeight };
  const { offsetLeft, offsetTop, width, height } = visualViewport;
  return rounded(new DOMRect(offsetLeft, offsetTop, width, height));
}

export function placementOf(frame: Element): Placement {
  const { x, y, width } = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const scale = Math.round((width / (frame as HTMLElement).offsetWidth) * 100) / 100 || 1;
  return {
    x: x + (frame.clientLeft + Number.parseFloat(paddingLeft)) * scale,
    y: y + (frame.clientTop + Number.parseFloat(paddingTop)) * scale,
    scale,
  };
}

export function rounded({ x, y, width, height }: DOMRect): Box {
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
}
