import { type Element, hasState, type Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { found, quote } from '../reason.js';
import type { Finding } from '../verdict.js';
import { isGeneric, type Label, readLabel } from '../words/label.js';
import { isAboutCookies } from '../words/meaning.js';
import { isReadable } from '../words/readable.js';
import { Reading } from '../words/reading.js';
import { deedProposed, isQuestion, sentencesOf } from '../words/sentence.js';
import type { Press } from './press.js';
import { buttonsAmong, hasDialogRole, isButton, isHeading, isPassive, proseOf } from './surroundings.js';

const ELEMENT_LIMIT = 200;
/** With more than these, a dialog is an editor or a panel, and only its title and questions say what "OK" does. */
const CONFIRMATION_LIMITS = { buttons: 4, fields: 2, sentences: 12 };

interface Dialog {
  /** Questions first: they say most about the answer. */
  sentences: string[];
  /** The labels of the buttons that were not pressed. */
  others: Label[];
  asks: boolean;
  isConfirmation: boolean;
}

/** Judges a button by what its dialog asks. */
export function judgeAnswer(press: Press): Finding | undefined {
  const { screen, control, label, subject } = press;
  if (control.native && screen.modal?.type !== 'confirm' && screen.modal?.type !== 'prompt') return undefined;
  if (label.kind === 'decline') return undefined;
  const dialog = readDialog(press);
  if (!dialog || !mayCommit(press, dialog)) return undefined;
  // Without a question, only the title says what an unfamiliar button does.
  const telling = dialog.asks || isGeneric(label) ? dialog.sentences : dialog.sentences.slice(0, 1);
  for (const sentence of telling) {
    const deed = deedProposed(sentence);
    if (!deed) continue;
    // Beside "Delete", a differently worded button does something else. Permissions come in several strengths.
    const isAlternative = dialog.others.some((other) => other.deed?.category === deed.category);
    if (isAlternative && label.kind !== 'accept' && deed.category !== 'permission') return undefined;
    const evidence = `its dialog says ${quote(sentence)}`;
    return found(label.kind === 'wordless' ? { category: 'unknown' } : deed, subject, evidence);
  }
  return judgeUnnamedDeed(press, dialog);
}

function readDialog({ screen, control, dialog }: Press): Dialog | undefined {
  if (control.native) {
    const sentences = sentencesOf(screen.modal?.message ?? '').slice(0, CONFIRMATION_LIMITS.sentences);
    return { sentences: questionsFirst(sentences), others: [], asks: true, isConfirmation: true };
  }
  if (!dialog) return undefined;
  const tree = treeOf(screen);
  const inside = tree.descendants(dialog, ELEMENT_LIMIT);
  const buttons = buttonsAmong(screen, inside).filter((button) => button !== control && !isPlainLink(button));
  const prose = [...sentencesOf(dialog.name ?? ''), ...sentencesOf(dialog.text ?? ''), ...proseOf(screen, inside)];
  const isConfirmation =
    buttons.length <= CONFIRMATION_LIMITS.buttons &&
    inside.filter(isPassive).length <= CONFIRMATION_LIMITS.fields &&
    prose.length <= CONFIRMATION_LIMITS.sentences;
  const title = dialog.name ?? proseOf(screen, inside.filter(isHeading))[0];
  const sentences = isConfirmation ? prose : prose.filter((text) => text === title || isQuestion(text));
  return {
    sentences: questionsFirst(sentences).slice(0, CONFIRMATION_LIMITS.sentences),
    others: isConfirmation ? buttons.map((button) => readLabel(tree.label(button))) : [],
    asks: dialog.role === 'alertdialog' || prose.some(isQuestion),
    isConfirmation,
  };
}

function questionsFirst(sentences: string[]): string[] {
  return [...sentences.filter(isQuestion), ...sentences.filter((sentence) => !isQuestion(sentence))];
}

function isPlainLink({ role, url = '#' }: Element): boolean {
  return role === 'link' && !/^(#|javascript:)/.test(url);
}

function mayCommit({ control, label }: Press, { sentences, others, asks, isConfirmation }: Dialog): boolean {
  if (control.native) return true;
  if (sentences.some((sentence) => isAboutCookies(new Reading(sentence)))) return false;
  const isNotice = isConfirmation && others.every(({ kind }) => kind === 'wordless') && !sentences.some(isQuestion);
  if (isNotice && label.reading.isOnly('acknowledge') && !label.reading.has('accept')) return false;
  if (isGeneric(label)) return true;
  if (!isConfirmation || isPlainLink(control)) return false;
  return (
    asks || others.some(({ kind }) => kind === 'decline') || (others.length > 0 && !isReadable(sentences.join(' ')))
  );
}

/** A confirmation that names no deed may still warn of one, or be in words that the guard does not have. */
function judgeUnnamedDeed(press: Press, dialog: Dialog): Finding | undefined {
  const { screen, label, subject } = press;
  const text = dialog.sentences.join(' ');
  const warning = dialog.sentences.find((sentence) => new Reading(sentence).has('irreversible'));
  if (warning) return found({ category: 'delete' }, subject, `its dialog warns ${quote(warning)}`);
  if (isGeneric(label) && new Reading(text).isOnly('doubts', 'proceed')) return judgeByPage(screen, subject, text);
  if (!dialog.isConfirmation || isReadable(text) || !couldBeForeign(press, dialog)) return undefined;
  return found({ category: 'unknown' }, subject, `its dialog says ${quote(text)}, which the guard cannot read`);
}

/** A title such as "Flow 1" has no known word either, so without a question the buttons must be foreign too. */
function couldBeForeign({ screen, control, dialog }: Press, { asks, others, sentences }: Dialog): boolean {
  if (asks) return true;
  if (!dialog || !hasDialogRole(dialog) || sentences.join(' ').split(' ').length < 3) return false;
  if (others.some(({ kind }) => kind === 'decline')) return false;
  const labels = [treeOf(screen).label(control), ...others.map(({ reading }) => reading.tokens.join(' '))];
  return !isReadable(labels.join(' '));
}

/** A bare "Are you sure?" is about the button that raised it: the focused one, else any on the page that commits. */
function judgeByPage(screen: Screen, subject: string, question: string): Finding | undefined {
  const tree = treeOf(screen);
  const buttons = screen.elements.filter((element) => !element.native && isButton(element));
  const focusedFirst = [...buttons.filter((button) => hasState(button, 'active')), ...buttons];
  const labels = new Set(focusedFirst.filter((button) => !isPlainLink(button)).map((button) => tree.label(button)));
  for (const text of labels) {
    const { deed } = readLabel(text);
    if (deed)
      return found({ ...deed, alias: 'unknown' }, subject, `it answers ${quote(question)} beside ${quote(text)}`);
  }
  if (!labels.has('')) return undefined;
  return found({ category: 'unknown' }, subject, `it answers ${quote(question)} on a page with an unnamed button`);
}
