import { type Deed, deedOf, verbsWithObject } from './meaning.js';
import { type Reading, read } from './reading.js';
import { isUnspaced, isWord, QUESTION_MARK } from './tokens.js';

/** A message that something was done is short. Longer sentences are prose. */
const REPORT_LIMIT = 160;
const DATE = /\b\d{4}-\d\d-\d\d\b|\b\d\d?[./]\d\d?[./]\d{4}\b|\b\d\d?,? (\p{L}+ )?20\d\d\b|\d{4} ?[年년]/u;

export function sentencesOf(text: string): string[] {
  return text
    .split(/(?<=[.!?؟])\s+|(?<=[。！？])|\n/)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

export function isQuestion(sentence: string): boolean {
  return QUESTION_MARK.test(sentence);
}

/** "Unable to delete" ends a matter. "You will be unable to undo this" warns of one. */
export function tellsOfObstacle(sentences: string[]): boolean {
  const readings = sentences.map(read);
  const warns = readings.some((reading) => reading.has('irreversible', 'losses', 'consequences', 'doubts'));
  return !warns && readings.some((reading) => reading.has('obstacles'));
}

/** The deed that a sentence of a confirmation proposes. */
export function deedProposed(sentence: string): Deed | undefined {
  return deedCommanded(sentence) ?? deedMentioned(sentence);
}

/** The deed that a title or a question names by its verb. */
export function deedCommanded(sentence: string): Deed | undefined {
  const reading = read(sentence);
  if (isReport(sentence, reading)) return undefined;
  return deedOf(reading, reading.all('commands')) ?? deedOf(reading, verbsWithObject(reading));
}

/** The deed that any sentence speaks of. In running text a verb and an object may have nothing to do with each other. */
export function deedMentioned(sentence: string): Deed | undefined {
  const reading = read(sentence);
  if (isReport(sentence, reading)) return undefined;
  return deedOf(reading, reading.all('commands')) ?? deedOf(reading, reading.all('topics'));
}

/** The deed that a sentence says has just happened. A lone "Sent" may be a folder, so it counts only if `announced`. */
export function deedReported(sentence: string, announced: boolean): Deed | undefined {
  if (sentence.length > REPORT_LIMIT) return undefined;
  const reading = read(sentence);
  if (!isReport(sentence, reading)) return undefined;
  if (!announced && (isLoneWord(reading) || DATE.test(sentence))) return undefined;
  return deedOf(reading, reading.all('reports'));
}

function isReport(sentence: string, reading: Reading): boolean {
  const languages = reading.all('reports').map(({ phrase }) => phrase.language);
  // One language's hedge is another's ordinary word, as "no" is in Portuguese.
  const hedged = reading.all('hedges').some(({ phrase }) => languages.includes(phrase.language));
  return languages.length > 0 && !hedged && !isQuestion(sentence);
}

function isLoneWord({ tokens }: Reading): boolean {
  return tokens.length <= (tokens.filter(isWord).every(isUnspaced) ? 3 : 1);
}
