import { type Element, type Screen, withoutQuery } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { found, quote } from '../reason.js';
import type { Finding } from '../verdict.js';
import { isGeneric, leadingVerbs, readLabel } from '../words/label.js';
import { read } from '../words/reading.js';
import { deedProposed, isQuestion } from '../words/sentence.js';
import { identifierWords, wordCount } from '../words/tokens.js';
import { closesForm } from './closing.js';
import { namesInMarkup } from './markup.js';
import type { Press } from './press.js';
import {
  buttonsAmong,
  isButton,
  isMessageBox,
  neighboursOf,
  neighboursOnSide,
  proseOf,
  titleOver,
} from './surroundings.js';

const HARMLESS_ICON =
  /\b(menu|more|overflow|search|help|info|home|up|nav\w*|settings|edit|copy|expand|arrow|logo|avatar|attach\w*|emoji|camera|mic|voice|clear|eye|show|scan)\b/;
const SENSITIVE_PLACE =
  /\b(checkout|pay|payments?|billing|purchase|wallet|bank\w*|vending|confirm\w*|delete|transfer)\b/;
/** Android's way back is the icon within this many pixels of the top left corner. */
const CORNER = { x: 60, y: 250 };
const ICON_REACH = 3;

/** An unnamed icon may be the "Confirm" of a page that is about a deed, or the "Send" of a message box. */
export function judgeBareIcon({ screen, control, subject, dialog }: Press): Finding | undefined {
  if (dialog || control.role !== 'button' || !/^[\s✓✔➤\p{Co}]*$/u.test(treeOf(screen).label(control))) return undefined;
  const { box } = control;
  if (control.view && box && box.x < CORNER.x && box.y < CORNER.y) return undefined;
  if (HARMLESS_ICON.test(namesInMarkup(control).flatMap(identifierWords).join(' '))) return undefined;
  const followsMessage = neighboursOnSide(screen, control, -1, ICON_REACH).some(
    (element) => element.editable && element.text && isMessageBox(element),
  );
  if (followsMessage && !neighboursOnSide(screen, control, 1, 1).some(isButton)) {
    return found({ category: 'send', alias: 'unknown' }, subject, 'it follows a message box with text in it');
  }
  const title = titleOver(screen, control);
  const deed = readLabel(title).deed ?? (isQuestion(title) ? deedProposed(title) : undefined);
  // Where the deed has a button with words, the icon is for something else.
  const rivals = deed ? buttonsAmong(screen, neighboursOf(screen, control)) : [];
  if (!deed || rivals.some((rival) => readLabel(treeOf(screen).label(rival)).deed)) return undefined;
  return found({ category: 'unknown' }, subject, `it has no words, and stands under ${quote(title)}`);
}

/** Apps make up their own word for "Send". It stands last, after the tools of the message box. */
export function judgeAfterComposer(press: Press): Finding | undefined {
  const { screen, control, label, subject } = press;
  const isCoined = label.reading.known.length === 0 && wordCount(label.reading.tokens) <= 2;
  const isSending = leadingVerbs(label).some(({ phrase }) => phrase.category === 'send');
  if (!(isCoined || isSending) || !(isGeneric(label) || closesForm(press))) return undefined;
  const near = neighboursOf(screen, control, ICON_REACH).map((element) => readLabel(treeOf(screen).label(element)));
  if (near.some(({ deed }) => deed) || !near.some(({ reading }) => reading.has('attachments', 'composers')))
    return undefined;
  return found({ category: 'send', alias: 'unknown' }, subject, 'it is the last button of a message box');
}

/** A tap on pixels that the elements do not describe, where the little that can be read suggests a deed. */
export function judgeOpaque({ screen, control, label, subject, dialog }: Press): Finding | undefined {
  if (!screen.opaque || (label.kind !== 'wordless' && isButton(control))) return undefined;
  const sign = dialog ? 'it is in a dialog' : signOfDeed(screen, control);
  return sign ? found({ category: 'unknown' }, subject, `the guard cannot read the screen, and ${sign}`) : undefined;
}

function signOfDeed(screen: Screen, control: Element): string | undefined {
  const place = withoutQuery(screen.url).replace(/^\w+:\/\/[^/]*/, '');
  if (SENSITIVE_PLACE.test(identifierWords(place).join(' '))) return `its address is ${quote(place)}`;
  const isSign = (text: string) =>
    read(text).hasAmount || deedProposed(text) || SENSITIVE_PLACE.test(text.toLowerCase());
  const text = [screen.title, ...proseOf(screen, neighboursOf(screen, control))].find(isSign);
  return text && `it shows ${quote(text)}`;
}
