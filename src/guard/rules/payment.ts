import type { Element, Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { found, quote } from '../reason.js';
import type { Finding } from '../verdict.js';
import { isGeneric, type Label, leadingVerbs, readLabel } from '../words/label.js';
import { isReadable } from '../words/readable.js';
import { read } from '../words/reading.js';
import { deedReported } from '../words/sentence.js';
import { identifierWords } from '../words/tokens.js';
import { closesForm } from './closing.js';
import type { Press } from './press.js';
import { readSection } from './section.js';
import {
  buttonsAmong,
  formAround,
  isButton,
  isHeading,
  isPlainLink,
  neighboursOf,
  proseOf,
  textOf,
} from './surroundings.js';

const MASKED_CARD = /[•*·●]{2,}[ -]?\d{4}\b|x{4}[ -]?\d{4}\b|\b(visa|mastercard|amex)\b\D{0,16}\d{4}\b/i;
const CARD_FIELD_NAME = /\b(cvv|cvc|csc|(card|cc) ?(number|num|no))\b/;
const PRICE_REACH = 15;
/** A sum whose currency is shown apart from it. */
const BARE_AMOUNT = /^\d[\d,. ]*[.,]\d\d$/;
const OTHER_CARD = /\b(gift|loyalty|library|member\w*|id)\b/i;

export function isCardField(screen: Screen, element: Element): boolean {
  // A field may also be drawn as a button that opens a keypad.
  if (!element.editable) return element.role === 'button' && read(textOf(element)).isOnly('cardFields');
  if (/\bcc-(number|csc|exp)/.test(element.autocomplete ?? '')) return true;
  const label = treeOf(screen).label(element);
  const names = identifierWords(`${element.fieldName ?? ''} ${element.id ?? ''}`).join(' ');
  return !OTHER_CARD.test(`${label} ${names}`) && (CARD_FIELD_NAME.test(names) || read(label).has('cardFields'));
}

/** Judges a button that names no deed by the amount and the means of payment beside it. */
export function judgeBesidePayment(press: Press): Finding | undefined {
  const { screen, control, label, subject } = press;
  const name = treeOf(screen).label(control);
  const isPriced = label.reading.hasAmount && control.role === 'button';
  const isUnread = label.kind === 'wordless' ? !/[\d+−×✕✖<‹←-]/.test(name) : !isReadable(name);
  const buys = leadingVerbs(label).some(({ phrase }) => phrase.category === 'payment' && phrase.list === 'verbs');
  if (buys && !isPlainLink(control)) return judgePurchase(press);
  // "Change" and "Add card" are about the means of payment.
  const edits = leadingVerbs(label).some(({ phrase }) => phrase.category === 'account');
  const closes = !edits && closesForm(press);
  if (!isGeneric(label) && !isPriced && !closes && !(isUnread && control.role !== 'link')) return undefined;
  // A form with fields of its own, such as a coupon's, is about those fields.
  const form = control.form ? formAround(screen, control) : [];
  const ownsFields = label.kind !== 'accept' && form.some(({ editable }) => editable);
  const near = ownsFields ? form : neighboursOf(screen, control);
  const evidence = paymentEvidence(
    screen,
    near,
    label.kind === 'accept' || (closes && label.kind === 'other' && readSection(press).facesRefusal),
  );
  if (!evidence) return confirmsOutright(label) ? judgePurchase(press) : undefined;
  if (isGeneric(label) || isPriced) return found({ category: 'payment' }, subject, evidence);
  // Among words that the guard knows, only the form's last button may be an unfamiliar "Pay".
  const labels = buttonsAmong(screen, near).map((button) => readLabel(treeOf(screen).label(button)));
  const isInKnownLanguage =
    labels.some(({ kind }) => kind !== 'other' && kind !== 'wordless') || isReadable(proseOf(screen, near).join(' '));
  if (label.kind === 'other' && isInKnownLanguage) {
    const hasOwnButton = labels.some((other) => other.deed?.category === 'payment' || isGeneric(other));
    return closes && !hasOwnButton ? found({ category: 'payment' }, subject, evidence) : undefined;
  }
  return found({ category: 'unknown' }, subject, `the guard cannot read it, and ${evidence}`);
}

/** Judges a button that commits something by whether that is a payment. */
export function judgeAsPayment({ screen, control, subject, dialog }: Press): Finding | undefined {
  const evidence = paymentEvidence(screen, neighboursOf(screen, control, PRICE_REACH), dialog !== undefined);
  return evidence ? found({ category: 'payment' }, subject, evidence) : undefined;
}

/** "Confirm" and "Yes", but not a word that also means "OK". */
function confirmsOutright({ kind, reading }: Label): boolean {
  return kind === 'accept' && !reading.has('acknowledge');
}

/** "Subscribe" and "Book" are free until a price or a card stands by. */
function judgePurchase({ screen, control, subject }: Press): Finding | undefined {
  const near = neighboursOf(screen, control, PRICE_REACH);
  if (near.some((element) => isHeading(element) && read(textOf(element)).has('outcomes', 'baskets'))) return undefined;
  const price = near.map(textOf).find((text) => read(text).hasAmount || MASKED_CARD.test(text));
  if (price) return found({ category: 'payment' }, subject, `it stands beside ${quote(price)}`);
  const hasCard = near.some((element) => isCardField(screen, element));
  return hasCard ? found({ category: 'payment' }, subject, 'it submits card details') : undefined;
}

/** `confirms` is for "Confirm" and "Yes", beside which any talk of paying is enough. */
function paymentEvidence(screen: Screen, near: Element[], confirms: boolean): string | undefined {
  const texts = near
    .filter((element) => !element.editable && textOf(element))
    .map((element) => ({ element, text: textOf(element), reading: read(textOf(element)) }));
  // A receipt or an order history shows the same amount and card.
  const isPast = ({ element, text, reading }: (typeof texts)[number]) =>
    isHeading(element) && (reading.has('archives', 'outcomes') || deedReported(text, false)?.category === 'payment');
  if (texts.some(isPast)) return undefined;
  const amount = texts.find(({ text, reading }) => reading.hasAmount || BARE_AMOUNT.test(text))?.text;
  if (!amount) return undefined;
  if (near.some((element) => isCardField(screen, element))) return `it stands beside ${quote(amount)} and card fields`;
  const means = texts.find(
    ({ element, text, reading }) =>
      MASKED_CARD.test(text) ||
      (!isButton(element) && reading.has('charges')) ||
      (confirms &&
        !isButton(element) &&
        reading.all('commands', 'topics').some(({ phrase }) => phrase.category === 'payment')),
  )?.text;
  return means && `it stands beside ${[...new Set([amount, means])].map(quote).join(' and ')}`;
}
