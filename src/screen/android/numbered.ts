import type { Element } from '../screen.js';

/** On Android a ref is the number of the element's line, so each change of the lines gives new ones. */
export function numbered(elements: Element[]): Element[] {
  return numberInPlace(elements.map((element) => ({ ...element })));
}

/** For elements that are not yet on a screen. */
export function numberInPlace(elements: Element[]): Element[] {
  let [listed, unlisted] = [0, 0];
  for (const element of elements) element.ref = element.unlisted ? `u${unlisted++}` : String(listed++);
  return elements;
}
