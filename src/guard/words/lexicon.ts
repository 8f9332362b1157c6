import { type DeedWords, type KnownCategory, LANGUAGES, type Language, type Words } from './language.js';
import { tokenizePhrases } from './tokens.js';

export type List = keyof Words | keyof DeedWords;

export interface Phrase {
  list: List;
  category: KnownCategory | undefined;
  language: Language;
  tokens: string[];
  mustStart: boolean;
  mustEnd: boolean;
}

export interface Occurrence {
  phrase: Phrase;
  start: number;
  /** Just past the last token. */
  end: number;
}

const GAP = '...';
const GAP_LIMIT = 8;
/** Phrases are filed under their first letters, so a stem needs at least this many. */
const KEY_LENGTH = 3;

const PREFIXES = LANGUAGES.flatMap(({ prefixes }) => prefixes ?? []);
const PREFIXED: readonly List[] = ['commands', 'topics', 'objects', 'losses', 'irreversible', 'edits'];

const phrasesByKey = new Map<string, Phrase[]>();
const unindexed = new Map(LANGUAGES.map((language) => [language, scriptPattern(language)]));

/** Every phrase of every language in the tokens, wherever it stands. */
export function findPhrases(tokens: readonly string[]): Occurrence[] {
  indexLanguagesOf(tokens.join(''));
  const occurrences: Occurrence[] = [];
  tokens.forEach((token, start) => {
    for (const phrase of phrasesByKey.get(token.slice(0, KEY_LENGTH)) ?? []) {
      const end = endOfMatch(phrase.tokens, 0, tokens, start);
      if (end !== undefined) occurrences.push({ phrase, start, end });
    }
    for (const prefix of PREFIXES) {
      if (token.startsWith(prefix)) occurrences.push(...findAfterPrefix(tokens, start, prefix));
    }
  });
  return occurrences;
}

function findAfterPrefix(tokens: readonly string[], start: number, prefix: string): Occurrence[] {
  const stem = tokens[start]?.slice(prefix.length) ?? '';
  if (stem.length < KEY_LENGTH) return [];
  return (phrasesByKey.get(stem.slice(0, KEY_LENGTH)) ?? []).flatMap((phrase) => {
    const end = PREFIXED.includes(phrase.list)
      ? endOfMatch(phrase.tokens, 0, tokens.with(start, stem), start)
      : undefined;
    return end === undefined ? [] : { phrase, start, end };
  });
}

function endOfMatch(pattern: string[], index: number, tokens: readonly string[], position: number): number | undefined {
  const wanted = pattern[index];
  if (wanted === undefined) return position;
  if (wanted === GAP) {
    for (let skipped = 0; skipped <= GAP_LIMIT; skipped++) {
      const end = endOfMatch(pattern, index + 1, tokens, position + skipped);
      if (end !== undefined) return end;
    }
    return undefined;
  }
  const token = tokens[position];
  const fits = wanted.endsWith('*') ? token?.startsWith(wanted.slice(0, -1)) : token === wanted;
  return fits ? endOfMatch(pattern, index + 1, tokens, position + 1) : undefined;
}

function scriptPattern({ scripts }: Language): RegExp {
  return new RegExp(scripts.map((script) => `\\p{Script=${script}}`).join('|'), 'u');
}

function indexLanguagesOf(text: string): void {
  for (const [language, script] of unindexed) {
    if (!script.test(text)) continue;
    unindexed.delete(language);
    for (const phrase of phrasesOf(language)) {
      const key = phrase.tokens[0]?.slice(0, KEY_LENGTH) ?? '';
      const filed = phrasesByKey.get(key);
      if (filed) filed.push(phrase);
      else phrasesByKey.set(key, [phrase]);
    }
  }
}

export function phrasesOf(language: Language): Phrase[] {
  const parse = (lines: string[], list: List, category?: KnownCategory): Phrase[] =>
    tokenizePhrases(lines).map((tokens) => {
      const mustStart = tokens[0] === '^';
      const mustEnd = tokens.at(-1) === '$';
      if (mustStart) tokens.shift();
      if (mustEnd) tokens.pop();
      return { list, category, language, tokens, mustStart, mustEnd };
    });
  return [
    ...Object.entries(language.words).flatMap(([list, lines]) => parse(lines, list as List)),
    ...(['commands', 'topics', 'verbs', 'objects', 'reports'] as const).flatMap((list) =>
      Object.entries(language[list]).flatMap(([category, lines]) => parse(lines, list, category as KnownCategory)),
    ),
  ];
}
