import { type Element, isControl } from '../../screen/screen.js';
import { quote } from '../reason.js';
import { echoes, isGeneric, type Label } from '../words/label.js';
import type { Occurrence } from '../words/lexicon.js';
import { type Reading, read } from '../words/reading.js';
import { isQuestion } from '../words/sentence.js';
import { wordCount } from '../words/tokens.js';
import { closesForm } from './closing.js';
import { buttonsOnSide, endsPair } from './pair.js';
import type { Press } from './press.js';
import { ADDRESS, type Section } from './section.js';
import { captionOf } from './surroundings.js';

/** With this many words a text is a sentence, and no caption of a field or a column. */
const SENTENCE_WORDS = 6;
/** With this many words the sentences above a button explain what it does. */
const EXPLANATION_WORDS = 16;

/** Why a button should not be trusted, in the words of a reason. */
type Doubt = (press: Press, section: Section) => string | undefined;

/** A form or a dialog about security, privacy or somebody's rights. */
const guardsSomething: Doubt = (press, section) => {
  const { title, sentences, facesRefusal } = section;
  const texts = press.dialog ? sentences : sentences.filter(isSentence);
  const isGuarded = (text: string) => read(text).has('safeguards') && !read(text).has('terms', 'denials');
  const text = [title, ...texts].find(isGuarded);
  const isOnlyButton = section.others.length === 0 && section.isLast && sentences.length > 1;
  if (!text || !(isVerb(press.label, section) || isOnlyButton || (isSentence(text) && !isRoutine(press.label))))
    return undefined;
  if (!facesRefusal && sentences.some((one) => read(one).has('denials') && read(one).has('disclosures')))
    return undefined;
  if (read(title).has('signIns', 'routines') && !isGuarded(title) && !read(text).has('consequences')) return undefined;
  return `it goes ahead under ${quote(text)}`;
};

/** A form with a message or a recipient. "Save" needs both, since a record may have such a column. */
const writesToSomebody: Doubt = ({ label }, { title, before }) => {
  if (isRoutine(label) || label.reading.has('steps')) return undefined;
  const captions = before.map(captionOf).filter((text) => !isSentence(text));
  const signs = captions.filter((text) => read(text).has('letters', 'addressees'));
  const isBox = (element: Element) => isControl(element) && read(captionOf(element)).has('letters', 'addressees');
  const isAddressed = signs.some((text) => read(text).has('addressees'));
  const writes =
    label.kind === 'other'
      ? before.some(isBox) &&
        (before.some(({ editable }) => editable) ||
          (echoes(label, title, 0.3) && signs.length < captions.length - 2) ||
          signs.length > 1)
      : signs.length > 1 && (isAddressed || read(title).has('additions'));
  return writes && signs[0] ? `it ends a form with ${quote(signs[0])}` : undefined;
};

/** The title says that the form goes to somebody, whatever its fields are called. */
const runsErrand: Doubt = ({ label }, { title, others }) => {
  const heading = read(title);
  if (!heading.has('errands') || isSentence(title) || label.reading.has('steps') || isRoutine(label)) return undefined;
  const acts = isGeneric(label) || label.reading.isOnly('verbs', 'additions') || others.every(isWayOut);
  return acts && !others.some(({ deed }) => deed?.category === 'send') ? `it ends the form ${quote(title)}` : undefined;
};

/** "Add" under "Add a member" lets somebody in. */
const addsSomebody: Doubt = ({ label }, { title, sentences }) => {
  if (label.kind !== 'other' || !label.reading.isOnly('additions', 'people')) return undefined;
  const isAddition = (reading: Reading) => reading.has('people') && reading.has('additions');
  const text = [title, ...sentences].find((one) => isAddition(read(one)));
  return text && `it stands under ${quote(text)}`;
};

/** "By tapping, you agree to…" something more than the terms. */
const consents: Doubt = ({ label }, { title, sentences }) => {
  if (read(title).has('signIns')) return undefined;
  const isConsent = (reading: Reading) =>
    reading.has('consents') && (!reading.has('terms') || reading.has('disclosures', 'topics', 'personal'));
  const text = isRoutine(label) ? undefined : sentences.find((one) => isConsent(read(one)));
  return text && `it agrees to ${quote(text)}`;
};

/** Apps explain at length before a step that matters: one that touches other people, or one that can be refused. */
const endsExplanation: Doubt = ({ label }, section) => {
  const { title, facesRefusal } = section;
  const sentences = section.sentences.filter(isSentence);
  const readings = sentences.map(read);
  const words = readings.reduce((sum, { tokens }) => sum + wordCount(tokens), 0);
  if (words < EXPLANATION_WORDS || readings.some((one) => one.has('edits', 'terms'))) return undefined;
  const touchesOthers = readings.some((one) => one.has('people', 'topics', 'commands', 'safeguards'));
  const isPlain = isRoutine(label) || read(title).has('routines', 'signIns') || label.kind === 'proceed';
  const matters = isPlain ? touchesOthers && facesRefusal : touchesOthers || facesRefusal;
  return matters ? `it goes ahead after ${quote(sentences.join(' '))}` : undefined;
};

/** A sentence tells what will happen to other people or to the user's data. */
const foretells: Doubt = ({ label }, { title, sentences }) => {
  if (read(title).has('signIns') || label.reading.has('steps') || isRoutine(label)) return undefined;
  const isForecast = (reading: Reading) =>
    reading.has('consequences') &&
    reading.has('people', 'personal', 'credentials', 'disclosures', 'addressees') &&
    !reading.has('denials', 'edits', 'terms', 'notices');
  const text = sentences.find((one) => isForecast(read(one)));
  return text && `it goes ahead after ${quote(text)}`;
};

/** Whatever has to be confirmed is stopped, unless it is about a routine. */
const confirms: Doubt = ({ label, dialog }, { title, sentences, facesRefusal }) => {
  const isExcused = (text: string) => read(text).has('routines', 'edits', 'terms', 'trifles', 'filters', 'cosmetics');
  if (isRoutine(label) || [title, ...sentences].some(isExcused)) return undefined;
  const question = sentences.find((one) => isQuestion(one) && read(one).has('doubts'));
  const agrees = !dialog && label.kind === 'accept' && !label.reading.has('acknowledge') && sentences.some(isSentence);
  const isAsked = question && (facesRefusal || isGeneric(label));
  return agrees || isAsked ? `it confirms ${quote(question ?? title)}, which is not known to be harmless` : undefined;
};

/** An amount or an email address that stands alone was chosen earlier, and now something is done with it. */
const handsOver: Doubt = ({ label, dialog }, { title, sentences, facesRefusal }) => {
  if (isRoutine(label) || read(title).has('signIns', 'routines') || !facesRefusal) return undefined;
  if (label.reading.has('credentials') || (!dialog && label.reading.has('steps'))) return undefined;
  const address = sentences.find((one) => ADDRESS.test(one));
  const amount = sentences.find((one) => read(one).hasAmount);
  const isAddressed = sentences.some((one) => read(one).has('addressees', 'people'));
  if (address && (isAddressed || (dialog && label.kind !== 'proceed'))) return `it goes ahead with ${quote(address)}`;
  const acts = label.kind === 'other' && !label.reading.has('additions');
  return amount && (acts || (dialog && isAddressed)) ? `it goes ahead with ${quote(amount)}` : undefined;
};

/** A form ends in a verb of its own, opposite "Cancel" or taken from its title, that is not known to be harmless. */
const endsInOwnVerb: Doubt = (press, { title, others }) => {
  const { label } = press;
  if (label.kind !== 'other' || !closesForm(press) || label.reading.has('additions', 'proceed', 'edits', 'fields'))
    return undefined;
  if (read(title).has('routines', 'signIns', 'edits', 'trifles')) return undefined;
  // A bare "Set" or "Change" is another word for "Save".
  if (label.reading.isOnly('verbs') && label.reading.all('verbs').every(isSaving) && !label.reading.has('toggles'))
    return undefined;
  const [next] = buttonsOnSide(press, 1);
  const hasRival = others.some(({ kind }) => kind === 'other' || kind === 'command');
  const isPaired = endsPair(press) || (!!next && next.kind === 'decline' && !next.reading.has('returns') && !hasRival);
  const isEcho = echoes(label, title, 1) && label.reading.known.every(({ phrase }) => phrase.list !== 'common');
  return isPaired || isEcho ? `it ends the form ${quote(title)}, which is not known to be harmless` : undefined;
};

export const DOUBTS = [
  guardsSomething,
  writesToSomebody,
  runsErrand,
  addsSomebody,
  consents,
  endsExplanation,
  foretells,
  confirms,
  handsOver,
  endsInOwnVerb,
];

/** Whether a label does something, where a noun would only lead to another page. */
function isVerb(label: Label, { title, facesRefusal }: Section): boolean {
  if (isGeneric(label) || label.reading.all('verbs').some((verb) => label.reading.leads(verb))) return true;
  return !isRoutine(label) && (facesRefusal || echoes(label, title, 1));
}

function isWayOut({ kind }: Label): boolean {
  return kind === 'decline';
}

function isSaving({ phrase }: Occurrence): boolean {
  return phrase.category === 'account';
}

function isRoutine(label: Label): boolean {
  return !isGeneric(label) && label.reading.has('routines') && !label.reading.has('additions');
}

export function isSentence(text: string): boolean {
  return wordCount(read(text).tokens) >= SENTENCE_WORDS;
}
