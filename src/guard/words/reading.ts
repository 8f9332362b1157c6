import { findPhrases, type List, type Occurrence } from './lexicon.js';
import { CLAUSE_BREAK, isWord, MONEY, QUESTION_MARK, tokenize } from './tokens.js';

/** No label or sentence needs more, and the time that a text takes stays bounded. */
const TEXT_LIMIT = 400;
const ADJOINING_GAP = 2;

/** Looked past when asking whether a phrase starts or ends its clause. */
const PADDING: readonly List[] = ['fillers', 'slides', 'accept', 'acknowledge'];
/** A phrase of these lists hides shorter ones inside it, so "payment history" is no payment. */
const HIDING: readonly List[] = ['harmless', 'commands', 'topics', 'reports', 'irreversible', 'decline'];
const HIDEABLE: readonly List[] = [...HIDING, 'hedges', 'verbs', 'objects', 'routines', 'losses'];
const KANA = /[\u3040-\u30ff]/;
const READINGS_KEPT = 2000;

/** The known phrases in one label or sentence, in all languages at once: a screen does not say which is its own. */
export class Reading {
  readonly tokens: string[];
  /** Every phrase in the text, also those that are hidden or out of place. */
  readonly known: Occurrence[];
  readonly asks: boolean;
  private readonly occurrences: Occurrence[];
  private readonly padding: boolean[];
  private readonly breaks: boolean[];

  constructor(text: string) {
    this.tokens = tokenize(text.slice(0, TEXT_LIMIT));
    // Japanese shares characters with Chinese, but not their meanings.
    const isJapanese = KANA.test(text);
    const all = findPhrases(this.tokens).filter(
      ({ phrase }) => !isJapanese || phrase.language.scripts.join() !== 'Han',
    );
    this.known = all;
    this.asks = QUESTION_MARK.test(text);
    this.padding = this.tokens.map((token) => !isWord(token));
    this.breaks = this.tokens.map((token) => token === CLAUSE_BREAK);
    for (const { phrase, start, end } of all) {
      if (PADDING.includes(phrase.list)) this.padding.fill(true, start, end);
      if (phrase.list === 'joiners') this.breaks.fill(true, start, end);
    }
    const placed = all.filter(
      (one) => (!one.phrase.mustStart || this.startsClause(one)) && (!one.phrase.mustEnd || this.endsClause(one)),
    );
    const hiding = placed.filter(({ phrase }) => HIDING.includes(phrase.list));
    this.occurrences = placed.filter(
      (inner) => !HIDEABLE.includes(inner.phrase.list) || !hiding.some((outer) => hides(outer, inner)),
    );
  }

  get hasAmount(): boolean {
    return this.tokens.includes(MONEY);
  }

  all(...lists: List[]): Occurrence[] {
    return this.occurrences.filter(({ phrase }) => lists.includes(phrase.list));
  }

  has(...lists: List[]): boolean {
    return this.occurrences.some(({ phrase }) => lists.includes(phrase.list));
  }

  /** Whether the text holds a phrase of these lists and, but for padding, nothing else. */
  isOnly(...lists: List[]): boolean {
    const found = this.all(...lists);
    const covered = (position: number) => found.some(({ start, end }) => start <= position && position < end);
    return found.length > 0 && this.tokens.every((_, at) => this.padding[at] || this.breaks[at] || covered(at));
  }

  /** Whether the phrase stands where its language puts a label's verb. */
  leads(occurrence: Occurrence): boolean {
    const position = occurrence.phrase.language.verbPosition;
    return (
      (position !== 'end' && this.startsClause(occurrence)) || (position !== 'start' && this.endsClause(occurrence))
    );
  }

  fillsClause(occurrence: Occurrence): boolean {
    return this.startsClause(occurrence) && this.endsClause(occurrence);
  }

  /** Whether two phrases stand close together in one clause, as "don't" and the verb that it negates do. */
  adjoin(one: Occurrence, other: Occurrence, gap = ADJOINING_GAP): boolean {
    const between = this.breaks.slice(Math.min(one.end, other.end), Math.max(one.start, other.start));
    return between.length <= gap && !between.includes(true);
  }

  private startsClause({ start }: Occurrence): boolean {
    return this.onlyPaddingFrom(start - 1, -1);
  }

  private endsClause({ end }: Occurrence): boolean {
    return this.onlyPaddingFrom(end, 1);
  }

  private onlyPaddingFrom(from: number, step: number): boolean {
    for (let at = from; at >= 0 && at < this.tokens.length && !this.breaks[at]; at += step) {
      if (!this.padding[at]) return false;
    }
    return true;
  }
}

const readings = new Map<string, Reading>();

/** The controls of a screen share their surroundings, so each text is read once. */
export function read(text: string): Reading {
  const key = text.slice(0, TEXT_LIMIT);
  let reading = readings.get(key);
  if (!reading) {
    if (readings.size >= READINGS_KEPT) readings.clear();
    reading = new Reading(key);
    readings.set(key, reading);
  }
  return reading;
}

function hides(outer: Occurrence, inner: Occurrence): boolean {
  return outer.start <= inner.start && inner.end <= outer.end && outer.end - outer.start > inner.end - inner.start;
}
