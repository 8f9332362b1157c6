import { hasState } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { found, quote } from '../reason.js';
import type { Finding } from '../verdict.js';
import { echoes, isGeneric, type Label, leadingVerbs, readLabel } from '../words/label.js';
import { LANGUAGES } from '../words/language.js';
import type { Occurrence } from '../words/lexicon.js';
import { type Deed, deedOf, isAboutCookies, verbsWithObject, warnsOfLoss } from '../words/meaning.js';
import { isReadable } from '../words/readable.js';
import { read } from '../words/reading.js';
import { deedCommanded, deedMentioned, deedReported } from '../words/sentence.js';
import { type Dialog, isBare, readDialog } from './confirmation.js';
import { endsPair } from './pair.js';
import type { Press } from './press.js';
import { hasDialogRole, isButton, isPlainLink } from './surroundings.js';

/** Without a question, this many unfamiliar buttons make a menu. */
const MENU_SIZE = 3;
const OTHER_SCRIPT = new RegExp(
  `(?![${LANGUAGES.flatMap(({ scripts }) => scripts.map((script) => `\\p{Script=${script}}`)).join('')}\\p{Script=Common}])\\p{L}`,
  'u',
);

/** Judges a button by what its dialog asks. */
export function judgeAnswer(press: Press): Finding | undefined {
  const { screen, control, label, subject } = press;
  if (control.native && screen.modal?.type !== 'confirm' && screen.modal?.type !== 'prompt') return undefined;
  const dialog = readDialog(press);
  if (!dialog || isNotice(press, dialog)) return undefined;
  if (label.kind === 'decline') {
    return isTheDeed(label, dialog) ? judgeAnswer({ ...press, label: { ...label, kind: 'accept' } }) : undefined;
  }
  const named = namedDeed(label, dialog);
  if (named && isCosmetic(named.deed, dialog)) return undefined;
  if (!agrees(press, dialog, named?.deed)) return undefined;
  const isBanner = [...dialog.lead, ...dialog.body].some((sentence) => isAboutCookies(read(sentence)));
  if (isBanner && named?.deed.category !== 'delete') return undefined;
  if (!named) return judgeUnnamedDeed(press, dialog);
  const deed: Deed = label.kind === 'wordless' ? { category: 'unknown' } : named.deed;
  const ofAccount = deed.category === 'delete' && dialog.lead.some((sentence) => read(sentence).has('credentials'));
  return found(ofAccount ? { ...deed, alias: 'account' } : deed, subject, `its dialog says ${quote(named.sentence)}`);
}

/** "Cancel" goes ahead under "Cancel the booking?", if the other button is "No". */
function isTheDeed(label: Label, { lead, others }: Dialog): boolean {
  const repeats = (one: Label) => echoes(one, lead.join(' '), 1);
  const rest = others.filter(({ kind }) => kind !== 'harmless' && kind !== 'wordless');
  return repeats(label) && rest.length > 0 && rest.every((other) => other.kind === 'decline' && !repeats(other));
}

/** A dialog that only tells: it reports a deed, or has nothing but "OK". */
function isNotice(
  { control, label }: Press,
  { lead, body, others, asks, canDecline, isConfirmation, hasInput }: Dialog,
): boolean {
  if (control.native || lead.some((sentence) => /[?？؟]/.test(sentence))) return false;
  if (lead[0] && deedReported(lead[0], false)) return true;
  if (others.length === 0 && !hasInput && body.some((sentence) => deedReported(sentence, false))) return true;
  if (!canDecline && !hasInput && lead.some((sentence) => read(sentence).has('outcomes'))) return true;
  if (!isConfirmation || !label.reading.isOnly('acknowledge')) return false;
  // Some languages have one word for "OK" and "Confirm".
  if (label.reading.has('accept')) return others.length === 0 && !asks && !hasInput;
  return others.every(({ kind }) => kind === 'wordless' || kind === 'harmless');
}

/** Whether the button is the one that goes ahead, and no field, side door or item of a menu. */
function agrees(press: Press, dialog: Dialog, deed: Deed | undefined): boolean {
  const { control, label } = press;
  const { lead, others, asks, canDecline, isConfirmation } = dialog;
  if (control.native || label.kind === 'accept') return true;
  // Permissions come in several strengths.
  const isGraded = deed?.category === 'permission' && (asks || others.some((other) => other.deed));
  const hasOwnButton = isConfirmation && deed && others.some((other) => other.deed?.category === deed.category);
  if (hasOwnButton && !isGraded) return false;
  if (label.kind === 'proceed') return true;
  if (isPlainLink(control)) return false;
  if (label.kind === 'other' && endsPair(press)) return true;
  const title = lead.join(' ');
  const isLikely = (one: Label) => one.kind === 'other' && (echoes(one, title) || leadingVerbs(one).length > 0);
  const unfamiliar = others.filter(({ kind }) => kind === 'other').length + 1;
  const hasRival = others.some((other) => isGeneric(other) || other.deed);
  if (!asks && unfamiliar >= MENU_SIZE) return !hasRival && isLikely(label) && !others.some(isLikely);
  if (isLikely(label) && (asks || !hasRival)) return true;
  if (!isConfirmation) return false;
  if (!isGraded && (hasRival || (!asks && others.some(isLikely)))) return false;
  return asks || canDecline || (others.length > 0 && !isReadable([title, ...dialog.body].join(' ')));
}

/** "Edit the payee's nickname" speaks of paying only to say which nickname. */
function isCosmetic({ category }: Deed, { lead, body, asks }: Dialog): boolean {
  if (asks || (category !== 'payment' && category !== 'send')) return false;
  const isRenaming = (sentence: string) => read(sentence).has('cosmetics') && !readLabel(sentence).deed;
  return lead.some(isRenaming) && ![...lead, ...body].some((sentence) => read(sentence).hasAmount);
}

function namedDeed(label: Label, dialog: Dialog): { deed: Deed; sentence: string } | undefined {
  const { lead, body } = dialog;
  // "Export your payments?" mentions one deed and does another. Then only a loss or a charge counts.
  const isRoutine = isAboutRoutine(label, dialog);
  const mentioned = (sentence: string): Deed | undefined => {
    const deed = deedMentioned(sentence);
    if (!deed || !isRoutine) return deed;
    if (deed.category === 'delete') return read(sentence).has('edits') ? undefined : deed;
    const counts =
      deed.category === 'payment'
        ? read(sentence).hasAmount
        : deed.category === 'permission' && lead.includes(sentence);
    return counts ? deed : undefined;
  };
  const byLabel = (sentence: string) => deedOf(label.reading, verbsWithObject(label.reading, read(sentence)));
  const readers = [
    [lead, deedCommanded],
    [lead, mentioned],
    [lead, byLabel],
    [body, mentioned],
  ] as const;
  for (const [sentences, deedIn] of readers) {
    for (const sentence of sentences) {
      const deed = deedIn(sentence);
      if (deed) return { deed, sentence };
    }
  }
  return undefined;
}

function isAboutRoutine(label: Label, { lead }: Dialog): boolean {
  const isTrivial = (sentence: string) => {
    const reading = read(sentence);
    const verbs = reading.all('commands', 'verbs').filter(isDeletingOrSending);
    return reading.has('edits', 'baskets', 'filters') || (verbs.length > 0 && !deedOf(reading, verbs));
  };
  if (namesRoutine(label) || lead.some(isTrivial)) return true;
  // A button that repeats the question names its verb, so any other word there is only an object.
  if (label.kind === 'other' && echoes(label, lead.join(' '))) return false;
  return lead.some((sentence) => read(sentence).has('routines'));
}

function namesRoutine(label: Label): boolean {
  return !isGeneric(label) && label.reading.has('routines') && !leadingVerbs(label).some(isDeletingOrSending);
}

function isDeletingOrSending({ phrase }: Occurrence): boolean {
  return phrase.category === 'delete' || phrase.category === 'send';
}

/** A confirmation that names no deed is stopped all the same, unless it is plainly about something harmless. */
function judgeUnnamedDeed(press: Press, dialog: Dialog): Finding | undefined {
  const { control, label, subject } = press;
  const sentences = [...dialog.lead, ...dialog.body];
  const text = sentences.join(' ');
  const isAboutEdits = dialog.lead.some((sentence) => read(sentence).has('edits'));
  const warning = sentences.find((one) => read(one).has('irreversible') || (!isAboutEdits && warnsOfLoss(read(one))));
  if (warning) return found({ category: 'delete' }, subject, `its dialog warns ${quote(warning)}`);
  if (!dialog.isConfirmation) return undefined;
  if (isGeneric(label) && sentences.length > 0 && sentences.every(isBare)) {
    const byPage = judgeByPage(press, text);
    if (byPage || control.native) return byPage;
  }
  const isRoutine = isAboutRoutine(label, dialog);
  if (!isReadable(text) && couldBeForeign(press, dialog, isRoutine)) {
    return found({ category: 'unknown' }, subject, `its dialog says ${quote(text)}, which the guard cannot read`);
  }
  if (isAboutEdits) return undefined;
  // Verbs such as "Reset" and "Report" say enough in a confirmation. "Change" and "Add" do not.
  const verbs = [...leadingVerbs(label), ...dialog.lead.flatMap((sentence) => read(sentence).all('verbs'))];
  const telling = verbs.filter(isDeletingOrSending);
  const deed =
    (dialog.asks || dialog.canDecline) && !namesRoutine(label)
      ? deedOf(read(dialog.lead.join(', ')), telling)
      : undefined;
  if (deed && !dialog.lead.some((sentence) => read(sentence).has('trifles', 'filters')))
    return found({ ...deed, alias: deed.alias ?? 'unknown' }, subject, `its dialog says ${quote(text)}`);
  if (isRoutine || sentences.some((sentence) => read(sentence).has('departures', 'cosmetics', 'waits')))
    return undefined;
  // Without a question, a choice of two is a confirmation too, if it explains itself or its button repeats it.
  const explains = sentences.some((one) => /[.。!！]$/.test(one) || read(one).has('consequences'));
  const isTwoWay = dialog.canDecline && dialog.others.every(({ kind }) => kind !== 'other');
  const repeats = label.kind === 'other' && echoes(label, text) && !label.reading.isOnly('additions');
  if (dialog.hasInput || !(dialog.asks || (isTwoWay && (explains || repeats)))) return undefined;
  return found({ category: 'unknown' }, subject, `it confirms ${quote(text)}, which is not known to be harmless`);
}

/** A title such as "Flow 1" has no known word either, so without a question the buttons must be foreign too. */
function couldBeForeign(
  { screen, control, dialog }: Press,
  { asks, others, lead, body }: Dialog,
  isRoutine: boolean,
): boolean {
  // "OK" is the same in most languages.
  const labels = [readLabel(treeOf(screen).label(control)), ...others].map(({ reading }) => reading.tokens.join(' '));
  const hasKnownButtons = isReadable(labels.join(' ')) && labels.some((label) => label !== 'ok' && label !== '');
  if (asks) return !(isRoutine && hasKnownButtons);
  if (!dialog || !hasDialogRole(dialog) || others.length === 0) return false;
  // A page's buttons are often left untranslated.
  return !hasKnownButtons || OTHER_SCRIPT.test([...lead, ...body].join(' '));
}

/** A bare "Are you sure?" is about the button that raised it: the focused one, else any on the page that commits. */
function judgeByPage({ screen, subject }: Press, question: string): Finding | undefined {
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
