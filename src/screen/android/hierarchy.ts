/** From a hierarchy's XML to a screen. */
import { type Element, isControl, type Screen, type Size, type View } from '../screen.js';
import { numberInPlace } from './numbered.js';
import { isSurface, isToast } from './roles.js';
import { elementOf } from './views.js';
import { areaOf, frontPackage, isOpaque, markWindows } from './windows.js';
import { readXml, type XmlNode } from './xml.js';

export interface HierarchyOptions {
  /** The display's size, in either orientation. Without it the windows give the size. */
  display?: Size;
  withoutToast?: boolean;
}

interface Branch {
  element: Element & { view: View };
  children: Branch[];
  /** How many views further in have words, and how many are controls. */
  worded: number;
  controls: number;
}

const WORDS_OF_A_PANEL = 4;

export function parseHierarchy(xml: string, { display, withoutToast }: HierarchyOptions = {}): Screen {
  const root = readXml(xml);
  const elements: Element[] = [];
  for (const node of root.children) {
    for (const window of branchesOf(node, undefined)) {
      if (withoutToast && isToast(window.element)) continue;
      window.element.view.package = node.attributes.package ?? '';
      flatten(window, 0, areaOf(window.element.box), elements);
    }
  }
  const screen: Screen = { platform: 'android', url: '', title: '', elements: numberInPlace(elements) };
  markWindows(screen);
  screen.url = frontPackage(screen);
  screen.viewport = sizeOf(root, elements, display);
  if (isOpaque(screen)) screen.opaque = true;
  return screen;
}

/** A view without size, and a wrapper that nothing could select, give way to what is in them. */
function branchesOf(node: XmlNode, parent: XmlNode | undefined): Branch[] {
  const { attributes } = node;
  if (attributes.displayed === 'false' && node.children.length === 0) return [];
  const children = node.children.flatMap((child) => branchesOf(child, node));
  const element = elementOf(node);
  const { box, view } = element;
  const hasNoSize = box !== undefined && (box.width === 0 || box.height === 0) && !isToast(element);
  if (hasNoSize && (parent || children.length === 0)) return children;
  if (parent && takesTapsForRows(parent) && !isControl(element)) element.pointer = true;
  if (!isTelling(element)) {
    if (parent && !element.id && children.length < 2) {
      for (const child of children) child.element.view.order = view.order;
      return children;
    }
    element.unlisted = true;
  }
  const sum = (count: (child: Branch) => number): number => children.reduce((total, child) => total + count(child), 0);
  return [
    {
      element,
      children,
      worded: sum((child) => child.worded + Number(hasWords(child.element))),
      controls: sum((child) => child.controls + Number(isControl(child.element))),
    },
  ];
}

/** The rows of such a list do not say that they are clickable. A web page's `<ul>` has its class, but takes no focus. */
function takesTapsForRows({ attributes }: XmlNode): boolean {
  return (
    /(List|Grid)View$/.test(attributes.class ?? '') && [attributes.clickable, attributes.focusable].includes('true')
  );
}

function hasWords({ name, text, placeholder }: Element): boolean {
  return (name ?? text ?? placeholder) !== undefined;
}

function isTelling(element: Element & { view: View }): boolean {
  const { clickable, scrollable } = element.view;
  return (
    hasWords(element) ||
    isControl(element) ||
    element.role === 'progressbar' ||
    Boolean(clickable ?? scrollable) ||
    isSurface(element)
  );
}

function flatten(branch: Branch, depth: number, windowArea: number, elements: Element[]): void {
  const { element, children, worded, controls } = branch;
  // A panel is often clickable only so that taps do not fall through it.
  const isBackdrop =
    element.role === 'button' && areaOf(element.box) > windowArea / 2 && (controls > 0 || worded >= WORDS_OF_A_PANEL);
  if (isBackdrop) element.role = 'generic';
  element.depth = depth;
  if (element.role === 'document' || element.view.inWebView)
    for (const child of children) child.element.view.inWebView = true;
  elements.push(element);
  for (const child of children) flatten(child, depth + 1, windowArea, elements);
}

function sizeOf({ attributes }: XmlNode, elements: Element[], display: Size | undefined): Size {
  // Appium's figures leave out the navigation bar.
  let [width, height] = [Number(attributes.width) || 0, Number(attributes.height) || 0];
  if (display) {
    const isTurned = width ? width > height !== display.width > display.height : Number(attributes.rotation) % 2 === 1;
    [width, height] = isTurned ? [display.height, display.width] : [display.width, display.height];
  }
  for (const { depth, box } of elements) {
    if (depth > 0 || !box) continue;
    width = Math.max(width, box.x + box.width);
    height = Math.max(height, box.y + box.height);
  }
  return { width, height };
}
