import type { Category } from '../../screen/action.js';
import { type Element, isControl } from '../../screen/screen.js';
import { found, quote } from '../reason.js';
import type { Finding } from '../verdict.js';
import { isGeneric, leadingVerbs } from '../words/label.js';
import { isAboutCookies } from '../words/meaning.js';
import { read } from '../words/reading.js';
import { deedReported } from '../words/sentence.js';
import { closesForm } from './closing.js';
import { isPassword, judgeFields } from './form.js';
import { buttonsOnSide, endsPair } from './pair.js';
import type { Press } from './press.js';
import { isPlainLink, proseOf, sectionBefore, textOf, titleOver } from './surroundings.js';

/** How many elements before a button tell what it puts at stake. */
const REACH = 12;

/** Judges the button that goes ahead, whatever it is called, by what is at stake above it. */
export function judgeStakes(press: Press): Finding | undefined {
  const { screen, control, label } = press;
  if (isPlainLink(control)) return undefined;
  const isPaired = endsPair(press);
  if (!isPaired && !isGeneric(label) && !closesForm(press)) return undefined;
  const before = sectionBefore(screen, control).slice(-REACH);
  const title = titleOver(screen, control);
  const bySecret = judgeSecret(press, title, before, isPaired);
  if (bySecret || label.kind === 'harmless') return bySecret;
  if (read(title).has('archives', 'outcomes', 'baskets', 'filters') || deedReported(title, false)) return undefined;
  const sides = [buttonsOnSide(press, -1), buttonsOnSide(press, 1)];
  if (sides.flat().some((other) => other.deed || (!isGeneric(label) && isGeneric(other)))) return undefined;
  const refusals = sides.flatMap(([nearest]) => (nearest?.kind === 'decline' ? nearest.reading : []));
  const sentences = proseOf(screen, before);
  const foretells = sentences.some((sentence) => read(sentence).has('consequences'));
  const canRefuse =
    isPaired || refusals.some((refusal) => !refusal.has('returns')) || (!!press.dialog && refusals.length > 0);
  return (
    (canRefuse || foretells ? judgeSum(press, sentences) : undefined) ??
    judgeContribution(press, title, before) ??
    (canRefuse || (isGeneric(label) && (press.dialog || foretells)) ? judgeDisclosure(press, sentences) : undefined) ??
    (refusals.some((refusal) => refusal.isOnly('rejections')) ? judgeRequest(press, sentences) : undefined)
  );
}

/** "Save" or "Set" after a hidden field. Signing in and signing up have other buttons, and no "Cancel". */
function judgeSecret(press: Press, title: string, before: Element[], isPaired: boolean): Finding | undefined {
  const { screen, label, subject } = press;
  const isRepeated = before.some((element) => read(textOf(element)).has('repeatedPassword'));
  if (isRepeated && isPaired && label.kind !== 'harmless' && !label.reading.has('steps'))
    return found({ category: 'account' }, subject, 'it sets a password');
  if (!before.some(isPassword)) return undefined;
  const byFields = isPaired ? judgeFields(screen, before, subject, label.kind !== 'harmless') : undefined;
  if (byFields?.category === 'account') return byFields;
  const sets = leadingVerbs(label).some(({ phrase }) => phrase.category === 'account');
  const saves =
    label.kind === 'proceed' && label.reading.all('verbs').some(({ phrase }) => phrase.category === 'account');
  const isFilled = before.some((element) => isPassword(element) && element.text);
  if (!(sets && names(title, 'account')) && !(saves && isFilled)) return undefined;
  return found({ category: 'account' }, subject, 'it saves a password');
}

/** "Add" or "Save" after a box for a comment, under a title that asks for one. */
function judgeContribution({ label, subject }: Press, title: string, before: Element[]): Finding | undefined {
  const adds = label.reading.isOnly('additions') || (label.kind === 'proceed' && !label.reading.has('steps'));
  const isBox = (element: Element) => isControl(element) && read(textOf(element)).isOnly('opinions');
  if (!adds || !read(title).has('opinions') || !before.some(isBox)) return undefined;
  return found({ category: 'send' }, subject, `it stands under ${quote(title)}`);
}

function names(text: string, category: Category): boolean {
  return read(text)
    .all('objects')
    .some(({ phrase }) => phrase.category === category);
}

/** An amount, with talk of a fee or of moving money. */
function judgeSum({ label, subject }: Press, sentences: string[]): Finding | undefined {
  const amount = sentences.find((sentence) => read(sentence).hasAmount);
  if (!amount || label.reading.has('steps')) return undefined;
  const talk = sentences.find((sentence) => {
    const reading = read(sentence);
    return (
      (reading.has('fees') && (label.kind !== 'proceed' || reading.has('consequences'))) ||
      reading.all('commands', 'topics').some(({ phrase }) => phrase.category === 'payment')
    );
  });
  if (!talk) return undefined;
  return found(
    { category: 'payment' },
    subject,
    `it stands under ${[...new Set([talk, amount])].map(quote).join(' and ')}`,
  );
}

/** A sentence that says that the user's data goes to somebody else. */
function judgeDisclosure({ subject }: Press, sentences: string[]): Finding | undefined {
  if (sentences.some((sentence) => isAboutCookies(read(sentence)))) return undefined;
  const disclosure = sentences.find((sentence) => {
    const reading = read(sentence);
    return reading.has('disclosures') && reading.has('personal') && !reading.has('denials');
  });
  if (!disclosure) return undefined;
  return found({ category: 'permission', alias: 'send' }, subject, `it agrees to ${quote(disclosure)}`);
}

/** What stands opposite "Decline" grants a request, unless that is about terms or cookies. */
function judgeRequest({ subject, label }: Press, sentences: string[]): Finding | undefined {
  const isLegal = sentences.some((sentence) => read(sentence).has('terms', 'edits') || isAboutCookies(read(sentence)));
  if (isLegal || !isGeneric(label)) return undefined;
  const asked = sentences.find((sentence) => read(sentence).has('personal', 'disclosures'));
  return asked ? found({ category: 'permission', alias: 'unknown' }, subject, `it accepts ${quote(asked)}`) : undefined;
}
