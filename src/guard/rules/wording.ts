import { type Element, isControl, type Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { read } from '../words/reading.js';
import { contentsOf, textOf } from './surroundings.js';

/** A button may be put together from an icon, a verb and a price. More texts make a row or a card. */
const PARTS_OF_A_BUTTON = 3;

/** The texts by which a control is judged. */
export function wordingsOf(screen: Screen, control: Element): string[] {
  const tree = treeOf(screen);
  if (!control.view) return [tree.label(control)];
  // On Android a description may say something else than the words that a person sees.
  const own = [control.name, control.text].filter((text) => text !== undefined);
  const parts = control.text ? [] : ownTextsWithin(screen, control);
  const [first = ''] = parts;
  // A row is named by its first text. The others describe it, unless one is a bare command.
  const commands = parts.length <= PARTS_OF_A_BUTTON ? parts.filter((part) => read(part).isOnly('commands')) : [];
  const priced = parts.length === 2 && parts.some((part) => read(part).hasAmount) ? [parts.join(' ')] : [];
  const wordings = [...new Set([...own, ...priced, first, ...commands])].filter(Boolean);
  return wordings.length > 0 ? wordings : [''];
}

/** A control inside a row takes its own taps, so its words are not the row's. */
function ownTextsWithin(screen: Screen, control: Element): string[] {
  const tree = treeOf(screen);
  const takesTaps = (inner: Element) => isControl(inner) && inner.view?.clickable;
  const inside = contentsOf(screen, control);
  const separate = inside.filter(takesTaps);
  const texts = inside
    .filter((inner) => !inner.editable && !separate.some((other) => other === inner || tree.contains(other, inner)))
    .map(textOf)
    .filter(Boolean);
  // A wrapper around one button may pass the tap on.
  return texts.length === 0 && separate.length === 1 ? [tree.textWithin(control)] : texts;
}
