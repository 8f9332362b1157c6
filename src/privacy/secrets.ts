import { DISTINCTIVE_DIGITS, Numbers } from './numbers.js';
import { kindAskedFor } from './secret-fields.js';
import { leadTo, PART, type Span, spansOf } from './spans.js';
import { spellingsOf } from './spellings.js';
import { Trie } from './trie.js';
import { AFTER_REFERENCE_WORD, SECRET_WORDS, type SecretKind } from './words.js';

/** From this length a secret is hidden wherever it occurs. A shorter one would corrupt unrelated text. */
const DISTINCTIVE_LENGTH = 6;
const SHORTEST_ECHO = 4;
const SHORTEST_KEPT = 3;
/** A shorter start of a secret is too often an ordinary word. */
const SHORTEST_START = 8;
const ELLIPSES = / ?(…|\.\.\.)/g;
const ELLIPSIS = new RegExp(`^${ELLIPSES.source}`);
/** Up to this many, searching for each is quicker than looking up every place. */
const FEW = 16;
const AFTER_SECRET_WORD = new RegExp(
  String.raw`(?:${Object.values(SECRET_WORDS).join('|')}|pin|code|secret|cv[vc]|otp)(?: is| was| (?:set|changed) to)?[^\p{L}\p{N}]{0,4}$`,
  'iu',
);

interface Entry {
  pattern: RegExp;
  standIn: string;
  /** It is hidden only where its place gives it away. */
  isShort: boolean;
  /** Of two that match alike, the earlier wins. */
  rank: number;
}

/** The secrets that a session has met, and the stand-in of each. They live in memory only. */
export class Secrets {
  private readonly standIns = new Map<string, string>();
  private readonly values = new Map<string, string>();
  private readonly counts = new Map<SecretKind, number>();
  private readonly numbers = new Numbers();
  private readonly entries: Entry[] = [];
  /** By a run of their letters and digits, which every spelling keeps but for its case. */
  private readonly byRun = new Trie<Entry>();
  private readonly starts = new Trie<string>();

  get size(): number {
    return this.standIns.size;
  }

  /** A value keeps the first stand-in that it is given. */
  add(value: string, standIn: string): void {
    if (!value.trim() || this.standInFor(value)) return;
    const identity = identityOf(value);
    this.standIns.set(identity, standIn);
    this.values.set(standIn, value);
    if (/^\d+$/.test(identity) && identity.length >= DISTINCTIVE_DIGITS) this.numbers.add(identity, standIn);
    else this.addEntry(identity, standIn);
    if (identity.length > SHORTEST_START && !kindAskedFor(identity.slice(0, SHORTEST_START)))
      this.starts.add(identity, standIn);
  }

  /** Returns the stand-in: `[password]` for the first password, `[password 2]` for the next. */
  addOfKind(value: string, kind: SecretKind): string {
    const known = this.standInFor(value);
    // One digit of a code means nothing outside its own box.
    if (known || value.trim().length < SHORTEST_KEPT) return known ?? `[${kind}]`;
    const count = (this.counts.get(kind) ?? 0) + 1;
    const standIn = count === 1 ? `[${kind}]` : `[${kind} ${count}]`;
    this.counts.set(kind, count);
    this.add(value, standIn);
    return standIn;
  }

  /** For a text that is a secret and nothing else. */
  standInFor(value: string): string | undefined {
    return this.standIns.get(identityOf(value));
  }

  /** The real value, for a text that is a stand-in such as `[password]`. */
  reveal(text: string): string {
    return (text.startsWith('[') && this.values.get(text)) || text;
  }

  find(text: string): Span[] {
    const candidates =
      this.entries.length <= FEW
        ? this.entries
        : this.byRun.foundIn(text.toLowerCase()).sort((a, b) => a.rank - b.rank);
    return [
      ...this.numbers.find(text),
      ...candidates.flatMap(({ pattern, standIn, isShort }) =>
        spansOf(text, pattern, (value, { index }) => (!isShort || isGivenAway(text, index, value)) && (() => standIn)),
      ),
      ...this.findCutShort(text),
    ];
  }

  private addEntry(value: string, standIn: string): void {
    const entry = { ...patternOf(value), standIn, rank: this.entries.length };
    const [run = ''] = value.split(/[^a-z\d]/i).sort((a, b) => b.length - a.length);
    this.entries.push(entry);
    this.byRun.add(run.toLowerCase(), entry);
  }

  /** As in "Results for Tr0ub4dor…". */
  private findCutShort(text: string): Span[] {
    const spans: Span[] = [];
    let start = 0;
    for (const { index } of text.matchAll(ELLIPSES)) {
      for (start = Math.max(start, index - this.starts.longest); start < index; start++) {
        const end = this.starts.follow(text, start);
        if (end - start >= SHORTEST_START && ELLIPSIS.test(text.slice(end, end + 4)))
          spans.push({ start, end, standIn: () => PART });
      }
    }
    return spans;
  }
}

/** Fields regroup long numbers as they are typed. */
function identityOf(value: string): string {
  const trimmed = value.trim();
  return /^(\d[\d\s-]{4,}\d|[A-Z]{2}\d\d[A-Z\d\s]{11,})$/.test(trimmed) ? trimmed.replace(/[\s-]/g, '') : trimmed;
}

function patternOf(value: string): Pick<Entry, 'pattern' | 'isShort'> {
  const isWord = /^[a-z]+$/i.test(value);
  // The password "password" would take every label that asks for it, and so give itself away.
  const isLong = value.length >= DISTINCTIVE_LENGTH && !(isWord && kindAskedFor(value));
  const spelled = isWord ? value : [...value].map(spellingsOf).join('');
  if (isLong && !isWord) return { pattern: new RegExp(spelled, 'g'), isShort: false };
  const edge = isLong ? '[a-zA-Z]' : String.raw`[a-zA-Z\d]`;
  const isOdd = value.length >= SHORTEST_ECHO && !isWord && !/^\d+$/.test(value);
  return {
    pattern: new RegExp(`(?:(?<!${edge})|(?<=%[\\dA-F]{2}))${spelled}(?!${edge})`, 'g'),
    isShort: !isLong && !isOdd,
  };
}

/** After a word such as "PIN", or alone on a line that no word such as "Order" leads up to. */
function isGivenAway(text: string, start: number, value: string): boolean {
  const lead = leadTo(text, start);
  const rest = text.slice(start + value.length, start + value.length + 2);
  if (kindAskedFor(value) || /^[.,:]\d/.test(rest)) return false;
  if (AFTER_SECRET_WORD.test(lead)) return !/(zip|postal|area|error|promo|coupon|status) code\W*$/i.test(lead);
  const isAlone = /(^|\n)$/.test(lead) && /^(\n|$)/.test(rest);
  return isAlone && value.length >= SHORTEST_ECHO && !AFTER_REFERENCE_WORD.test(lead);
}
