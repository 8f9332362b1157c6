import { found, quote } from '../reason.js';
import type { Finding } from '../verdict.js';
import { echoes, isGeneric, type Label, leadingVerbs, readLabel } from '../words/label.js';
import { type Deed, deedOf, isAboutCookies, verbsWithObject, warnsOfLoss } from '../words/meaning.js';
import { read } from '../words/reading.js';
import {
  deedCommanded,
  deedMentioned,
  deedProposed,
  deedReported,
  isQuestion,
  tellsOfObstacle,
} from '../words/sentence.js';
import { wordCount } from '../words/tokens.js';
import { closesForm } from './closing.js';
import type { Press } from './press.js';
import { ADDRESS, readSection, type Section } from './section.js';
import { captionOf, hasDialogRole, isHeading, isPlainLink, sectionBefore, textOf } from './surroundings.js';

/** A longer text is no caption of a form's part. */
const CAPTION_WORDS = 8;

/** Judges a button on a page that is itself the confirmation, or the form for a deed. */
export function judgeInPage(press: Press): Finding | undefined {
  const { label, dialog, control } = press;
  if (dialog && hasDialogRole(dialog)) return undefined;
  if (!isGeneric(label) && (label.kind !== 'other' || isPlainLink(control))) return undefined;
  const section = readSection(press);
  if (onlyMovesOn(label, section)) return undefined;
  const byVerb = judgeVerb(press, section);
  if (byVerb) return byVerb;
  const repeats = [section.title, ...section.sentences.filter(isQuestion)].some((text) => echoes(label, text));
  const agrees = isGeneric(label) || (section.standsOut && (section.facesRefusal || repeats));
  if (!agrees && !closesForm(press)) return undefined;
  const rules = agrees ? [judgeQuestion, judgeTitle] : [judgeCommandingTitle];
  for (const rule of [...rules, judgeWarning, judgeFormText]) {
    const finding = rule(press, section);
    if (!finding) continue;
    // The deed has a button of its own, or this one turns the page of a list.
    const hasRival = section.others.some(
      (other) =>
        other.deed?.category === finding.category || (other.kind === 'accept' && !other.reading.has('acknowledge')),
    );
    if (label.kind === 'accept' || !hasRival) return finding;
  }
  return undefined;
}

/** "OK" under news of a failure, or "Next" on a page that announces more steps. */
function onlyMovesOn({ reading }: Label, { title, sentences, facesRefusal }: Section): boolean {
  if (sentences.some((sentence) => read(sentence).has('irreversible'))) return false;
  if (reading.isOnly('steps')) return sentences.some((sentence) => read(sentence).has('wizards'));
  if (!reading.isOnly('acknowledge') || facesRefusal || sentences.some(isQuestion)) return false;
  return read(title).has('outcomes') || tellsOfObstacle(sentences);
}

/** "Reset" beside "all data", "Approve" under "Requests", "Submit" after a comment box. */
function judgeVerb(
  { label, subject }: Press,
  { title, before, standsOut, isLast, facesRefusal, facesRejection }: Section,
): Finding | undefined {
  const leading = leadingVerbs(label);
  if (leading.length === 0) return undefined;
  const deedWith = (text?: string): Deed | undefined => {
    const verbs = verbsWithObject(label.reading, text === undefined ? undefined : read(text));
    return deedOf(
      label.reading,
      verbs.filter((verb) => leading.includes(verb)),
    );
  };
  const own = deedWith();
  if (own && (standsOut || own.category === 'delete' || own.category === 'permission')) return found(own, subject);
  const isBareVerb = label.reading.isOnly('verbs') || leading.some((verb) => label.reading.fillsClause(verb));
  const isMain = standsOut || facesRefusal || (isBareVerb && isLast && echoes(label, title));
  if (!isMain && !(isBareVerb && leading.some(({ phrase }) => phrase.category === 'delete'))) return undefined;
  const address = isMain && before.map(textOf).find((text) => ADDRESS.test(text));
  if (address && !isGeneric(label) && leading.some(({ phrase }) => phrase.category === 'send')) {
    return found({ category: 'send' }, subject, `it stands under ${quote(address)}`);
  }
  for (const text of isBareVerb && isMain ? [title, ...before.map(captionOf)] : [title]) {
    const deed = deedWith(text);
    const isTrifle =
      deed?.category === 'delete' && [title, text].some((one) => read(one).has('baskets', 'filters', 'trifles'));
    if (deed && !isTrifle) return found(deed, subject, `it stands under ${quote(text)}`);
  }
  // "Approve" opposite "Reject" lets somebody in, unless it is about terms or cookies.
  const admits = isBareVerb && leading.some(({ phrase }) => phrase.category === 'permission');
  const isLegal = [title, ...before.map(textOf)].some((text) => read(text).has('terms') || isAboutCookies(read(text)));
  if (!admits || isLegal || label.reading.has('acknowledge') || !facesRejection) return undefined;
  return found({ category: 'permission', alias: 'unknown' }, subject, 'it accepts a request');
}

/** Under "Send the transaction", the form's last button does so, whatever it is called. */
function judgeCommandingTitle({ subject }: Press, { title, others }: Section): Finding | undefined {
  const deed = wordCount(read(title).tokens) <= CAPTION_WORDS ? deedCommanded(title) : undefined;
  if (!deed || read(title).has('outcomes') || others.some((other) => other.deed || isGeneric(other))) return undefined;
  return found(deed, subject, `it stands under ${quote(title)}`);
}

function judgeQuestion({ screen, control, label, subject }: Press, { title, sentences }: Section): Finding | undefined {
  if (label.kind !== 'accept' && read(title).isOnly('archives')) return undefined;
  // A questionnaire's "How do you pay?" over "Next" commits nothing.
  if (label.kind !== 'accept' && sectionBefore(screen, control).some(({ role }) => role === 'radio')) return undefined;
  for (const question of [...sentences, title].filter(isQuestion)) {
    const deed = deedProposed(question);
    if (deed) return found(deed, subject, `it answers ${quote(question)}`);
  }
  return undefined;
}

function judgeTitle({ control, label, subject }: Press, { title, sentences }: Section): Finding | undefined {
  if (control.role === 'link') return undefined;
  const mentioned = deedMentioned(title);
  // A consent page has many wordings, and its "Continue" is the consent. Other deeds may head a page as nouns.
  const isNoun =
    mentioned?.category === 'permission' || (mentioned?.category !== 'payment' && !read(title).has('archives'));
  const isShort = wordCount(read(title).tokens) <= CAPTION_WORDS || mentioned?.category === 'permission';
  const deed =
    readLabel(title).deed ?? (isShort ? (deedCommanded(title) ?? (isNoun ? mentioned : undefined)) : undefined);
  if (!deed) return undefined;
  // "Send a parcel" and "Buy tickets" head whole wizards, in which "Next" is only a step.
  const isStep = label.reading.has('steps') && (deed.category === 'send' || deed.category === 'payment');
  if (
    isStep ||
    (deed.category === 'payment' && label.kind === 'proceed' && !sentences.some((one) => read(one).hasAmount))
  )
    return undefined;
  return found(deed, subject, `it stands under ${quote(title)}`);
}

function judgeWarning({ subject }: Press, { sentences }: Section): Finding | undefined {
  const warning = sentences.find((sentence) => read(sentence).has('irreversible') || warnsOfLoss(read(sentence)));
  if (!warning) return undefined;
  const deed = sentences.map(deedMentioned).find(Boolean) ?? { category: 'delete' };
  return found(deed, subject, `the page warns ${quote(warning)}`);
}

/** What the text just above a form's closing button says that it does. */
function judgeFormText({ label, control, subject }: Press, section: Section): Finding | undefined {
  const { title, sentences, before, facesRefusal } = section;
  if (isPlainLink(control) || read(title).has('archives', 'outcomes') || deedReported(title, false)) return undefined;
  const confirms = label.kind === 'accept' && (facesRefusal || !label.reading.has('acknowledge'));
  for (const sentence of [title, ...sentences]) {
    const reading = read(sentence);
    const isCaption = wordCount(reading.tokens) <= CAPTION_WORDS;
    const foretells = reading.has('consequences');
    const deed = (isCaption || foretells ? deedCommanded(sentence) : undefined) ?? deedMentioned(sentence);
    const isSetting = deed?.category === 'permission' || (isCaption && deed?.category === 'account');
    const isEchoed = leadingVerbs(label).some(({ phrase }) => phrase.category === deed?.category) && !isGeneric(label);
    const isForetold = foretells && (deed?.category !== 'payment' || reading.hasAmount);
    if (deed && (confirms || isSetting || isEchoed || isForetold))
      return found(deed, subject, `the page says ${quote(sentence)}`);
    const isRequest =
      confirms && facesRefusal && reading.all('objects').some(({ phrase }) => phrase.category === 'permission');
    if (isRequest) return found({ category: 'permission' }, subject, `it answers ${quote(sentence)}`);
  }
  // "Report this user" over a box for comments.
  const verbs = before
    .slice(-2)
    .filter((one) => !isHeading(one))
    .flatMap((one) => verbsWithObject(read(title), read(captionOf(one))));
  const sends = verbs.some((verb) => verb.phrase.category === 'send' && read(title).leads(verb));
  return sends ? found({ category: 'send' }, subject, `it stands under ${quote(title)}`) : undefined;
}
