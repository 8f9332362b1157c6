const NUMBER = '#';
export const MONEY = '¤';
export const CLAUSE_BREAK = ',';
export const QUESTION_MARK = /[?？؟]\P{L}{0,4}$/u;

const CURRENCY_CODE =
  '(?:usd|eur|gbp|jpy|cny|rmb|krw|rub|brl|mxn|inr|chf|cad|aud|sar|aed|egp|pln|sek|nok|dkk|czk|hkd|twd|sgd|nzd|zar|uah|idr|thb|vnd|ngn|kes|ars|clp|huf|ils|kwd|qar|[mμ]?btc|bch|ltc|xmr|eth|usd[tc])';
const CURRENCY_WORD =
  '(?:円|元|원|руб|ر\\.س|د\\.ا|ريال|درهم|جنيه|دولار|zł|(?:kr|euros?|dollars?|reais|yuan|btc|eth|sats?|usdt)\\b)';
const DIGITS = '\\p{Nd}(?:[\\p{Nd}.,]{0,14}\\p{Nd})?';
const AMOUNT = new RegExp(
  `(?:(?:\\b(?:us|r|ca|a|mx|hk))?\\p{Sc}|\\b${CURRENCY_CODE}) ?${DIGITS}|` +
    `${DIGITS} ?(?:\\p{Sc}|${CURRENCY_CODE}\\b|${CURRENCY_WORD})`,
  'gu',
);

/** Chinese, Japanese and Korean are matched character by character, since spaces do not mark their words. */
const UNSPACED = '\\u3040-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af';
const UNSPACED_START = new RegExp(`^[${UNSPACED}]`);
const WORD = `[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{M}])+`;
const TEXT_TOKEN = new RegExp(`${WORD}|${DIGITS}|[¤,;&+、،🗑]`, 'gu');
const PHRASE_TOKEN = new RegExp(`(?:${WORD})\\*?|\\.\\.\\.|[¤#🗑^$,]`, 'gu');

/** Accents, Arabic vowel signs and stretching, and invisible characters. */
const IGNORED = /[\u0300-\u036f]|[\u064b-\u065f]|[\u0640\u00ad\u200b-\u200f\u202a-\u202e\u2066-\u2069]/g;
const ARABIC_ARTICLE = /(?<![\u0621-\u064a])(?:[وب]?ال|لل)(?=[\u0621-\u064a]{2})/g;

/** The words in a file's name or an address, such as `pay-slip.pdf`, say nothing about the tap. */
const NAME = /(?<![\w@.-])[\w@-]{2,}(?:\.[\w@-]+){0,4}\.[a-z][a-z\d]{1,3}\b/g;
const ASIDE = / \/ |\((?=\p{L}{4})/gu;

function fold(text: string): string {
  const bare = text.normalize('NFKD').replace(IGNORED, '').normalize('NFC').toLowerCase();
  return bare.replace(ARABIC_ARTICLE, '').replaceAll('ß', 'ss');
}

/** Words without case or accents, with every number, amount and clause break as one sign. */
export function tokenize(text: string): string[] {
  const folded = fold(text.replace(NAME, ' x '));
  const tokens = folded.replace(AMOUNT, MONEY).replace(ASIDE, CLAUSE_BREAK).match(TEXT_TOKEN) ?? [];
  return tokens.map((token) => (/^\p{Nd}/u.test(token) ? NUMBER : /^[;&+、،]/.test(token) ? CLAUSE_BREAK : token));
}

/** The tokens of each phrase in a language file's list, with the signs of the phrase syntax kept. */
export function tokenizePhrases(lines: readonly string[]): string[][] {
  const phrases: string[][] = [[]];
  for (const token of fold(lines.join(',')).match(PHRASE_TOKEN) ?? []) {
    if (token === ',') phrases.push([]);
    else phrases.at(-1)?.push(token);
  }
  return phrases.filter((phrase) => phrase.length > 0);
}

export function isUnspaced(token: string): boolean {
  return UNSPACED_START.test(token);
}

export function isWord(token: string): boolean {
  return token !== NUMBER && token !== MONEY && token !== CLAUSE_BREAK;
}

/** About how many words the tokens make. */
export function wordCount(tokens: readonly string[]): number {
  return tokens.filter(isWord).reduce((count, token) => count + (isUnspaced(token) ? 0.4 : 1), 0);
}

/** The words of an identifier, such as `deleteUser` or `btn-pay_now`. */
export function identifierWords(identifier: string): string[] {
  return (identifier.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());
}

export function amountsIn(text: string): string[] {
  return fold(text).match(AMOUNT) ?? [];
}
