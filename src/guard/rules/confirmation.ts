import type { Element, Screen } from '../../screen/screen.js';
import { type Label, namesField } from '../words/label.js';
import { read } from '../words/reading.js';
import { isQuestion, sentencesOf } from '../words/sentence.js';
import { labelOf, type Press } from './press.js';
import {
  buttonsAmong,
  contentsOf,
  isButton,
  isChoice,
  isHeading,
  isPassive,
  isPlainLink,
  neighboursOnSide,
  proseOf,
  sectionBefore,
} from './surroundings.js';

/** With more than these, a dialog is an editor or a panel, and only its title and questions say what "OK" does. */
const LIMITS = { buttons: 4, fields: 2, sentences: 12 };

/** How many elements before a button on a page its question may stand. */
const PAGE_REACH = 6;

/** What a dialog says and offers. */
export interface Dialog {
  /** Its questions, then its title: they say most about the answer. */
  lead: string[];
  /** The other sentences of a confirmation, and those of a larger dialog that tell what will happen. */
  body: string[];
  /** The labels of the buttons that were not pressed. */
  others: Label[];
  asks: boolean;
  canDecline: boolean;
  isConfirmation: boolean;
  /** Has something to fill in or to choose. */
  hasInput: boolean;
}

export function readDialog({ screen, control, dialog }: Press): Dialog | undefined {
  if (control.native) {
    const sentences = sentencesOf(screen.modal?.message ?? '').slice(0, LIMITS.sentences);
    const hasInput = screen.modal?.type === 'prompt';
    return {
      ...ranked(sentences, sentences[0]),
      others: [],
      asks: true,
      canDecline: false,
      isConfirmation: true,
      hasInput,
    };
  }
  if (dialog) return readContents(screen, control, contentsOf(screen, dialog), dialog);
  const question = questionInPage(screen, control);
  return question && readContents(screen, control, question);
}

/** A page asks as a dialog does where a question is followed by nothing but its answers. */
function questionInPage(screen: Screen, control: Element): Element[] | undefined {
  const before = sectionBefore(screen, control).slice(-PAGE_REACH);
  const questions = proseOf(screen, before).filter(isQuestion);
  if (questions.length === 0 || isPlainLink(control)) return undefined;
  const after = neighboursOnSide(screen, control, 1, 2).filter(isButton);
  const answers = buttonsAmong(screen, [...before, ...after]);
  if (answers.length > 2 || before.some((element) => isPassive(element) || isChoice(element))) return undefined;
  const canRefuse = answers.some((answer) => isRefusal(labelOf(screen, answer)));
  return canRefuse || questions.some(isBare) ? [...before, control, ...after] : undefined;
}

/** Any page has a way back, so that shows nothing. */
function isRefusal({ kind, reading }: Label): boolean {
  return kind === 'decline' && !reading.has('returns');
}

function readContents(screen: Screen, control: Element, inside: Element[], dialog?: Element): Dialog {
  const buttons = buttonsAmong(screen, inside).filter((button) => button !== control && !isPlainLink(button));
  const prose = [...sentencesOf(dialog?.name ?? ''), ...sentencesOf(dialog?.text ?? ''), ...proseOf(screen, inside)];
  const others = withWayOut(buttons.slice(0, 3 * LIMITS.buttons).map((button) => labelOf(screen, button)));
  const isConfirmation =
    others.filter(({ kind }) => kind !== 'harmless').length <= LIMITS.buttons &&
    inside.filter(isPassive).length <= LIMITS.fields &&
    prose.length <= LIMITS.sentences;
  const heading = dialog?.name ?? proseOf(screen, inside.filter(isHeading))[0];
  const { lead, body } = ranked(prose, heading ?? (isConfirmation || dialog?.view ? prose[0] : undefined));
  return {
    lead: lead.slice(0, LIMITS.sentences),
    body: isConfirmation
      ? body
      : body.slice(0, LIMITS.sentences).filter((sentence) => read(sentence).has('consequences')),
    others,
    asks: dialog?.role === 'alertdialog' || prose.some(isAsking),
    canDecline: others.some(({ kind }) => kind === 'decline'),
    isConfirmation,
    hasInput:
      others.some(({ reading }) => namesField(reading)) ||
      inside.some((element) => isPassive(element) || isChoice(element) || element.role === 'slider'),
  };
}

/** A word that means both "Delete" and "Cancel" is the latter where nothing else declines. */
function withWayOut(labels: Label[]): Label[] {
  if (labels.some(({ kind }) => kind === 'decline')) return labels;
  return labels.map((label) =>
    label.reading.isOnly('alsoDecline') ? { kind: 'decline', reading: label.reading } : label,
  );
}

function ranked(sentences: string[], title: string | undefined): Pick<Dialog, 'lead' | 'body'> {
  const lead = new Set([...sentences.filter(isAsking), ...sentencesOf(title ?? '')]);
  // Under "Are you sure?" or "Warning", the first other sentence, or the one before, says what it is about.
  const subject = [...lead].every(isBare) && sentences.find((sentence) => !lead.has(sentence));
  if (subject) lead.add(subject);
  const announcement = sentences[sentences.findIndex((sentence) => isAsking(sentence) && isBare(sentence)) - 1];
  if (announcement) lead.add(announcement);
  return { lead: [...lead], body: sentences.filter((sentence) => !lead.has(sentence)) };
}

function isAsking(sentence: string): boolean {
  return isQuestion(sentence) || read(sentence).has('doubts');
}

/** Whether a sentence asks without saying about what. */
export function isBare(sentence: string): boolean {
  return read(sentence).isOnly('doubts', 'proceed', 'accept');
}
