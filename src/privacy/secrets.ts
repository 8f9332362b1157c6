import type { SecretKind } from './secret-fields.js';

/** From this length a secret is hidden wherever it occurs. A shorter one would corrupt unrelated text. */
const DISTINCTIVE_LENGTH = 6;
const SHORTEST_ECHO = 4;
const SHORTEST_KEPT = 3;
/** What may stand between the digits of a long number, in text, a URL or HTML. */
const DIGIT_GAP = String.raw`(?:[\s+-]|%20|&nbsp;|<[^<>]{1,200}>){0,4}`;
const SECRET_WORD = String.raw`(?:[Pp]in|PIN|[Cc]ode|CV[VC]|cv[vc]|OTP|otp|[Pp]ass(?:word|code)|[Ss]ecret)\W{1,3}(?:is |was )?`;

/** The secrets that a session has met, and the stand-in of each. They live in memory only. */
export class Secrets {
  private readonly standIns = new Map<string, string>();
  private readonly values = new Map<string, string>();
  private matcher: { pattern: RegExp; standIns: string[] } | undefined;

  get size(): number {
    return this.standIns.size;
  }

  /** A value keeps the first stand-in that it is given. */
  add(value: string, standIn: string): void {
    if (!value.trim() || this.standInFor(value)) return;
    this.standIns.set(identityOf(value), standIn);
    this.values.set(standIn, value);
    this.matcher = undefined;
  }

  /** Returns the stand-in: `[password]` for the first password, `[password 2]` for the next. */
  addOfKind(value: string, kind: SecretKind): string {
    let standIn = `[${kind}]`;
    // One digit of a code means nothing outside its own box.
    if (value.length < SHORTEST_KEPT) return this.standInFor(value) ?? standIn;
    for (let count = 2; this.values.has(standIn); count++) standIn = `[${kind} ${count}]`;
    this.add(value, standIn);
    return this.standInFor(value) ?? standIn;
  }

  /** For a text that is a secret and nothing else. */
  standInFor(value: string): string | undefined {
    return this.standIns.get(identityOf(value));
  }

  /** The real value, for a text that is a stand-in such as `[password]`. */
  reveal(text: string): string {
    return (text.startsWith('[') && this.values.get(text)) || text;
  }

  hide(text: string): string {
    if (this.standIns.size === 0) return text;
    const whole = text.length >= SHORTEST_ECHO && this.standIns.get(text);
    if (whole) return whole;
    this.matcher ??= this.compile();
    const { pattern, standIns } = this.matcher;
    return text.replace(
      pattern,
      (_secret, ...groups: unknown[]) => standIns[groups.findIndex((group) => group !== undefined)] ?? '',
    );
  }

  /** One pass, longest first, so that a secret inside another leaves nothing behind. */
  private compile(): { pattern: RegExp; standIns: string[] } {
    const entries = [...this.standIns].sort(([a], [b]) => b.length - a.length);
    return {
      pattern: new RegExp(entries.map(([value]) => `(${patternOf(value)})`).join('|'), 'g'),
      standIns: entries.map(([, standIn]) => standIn),
    };
  }
}

/** Fields regroup long numbers as they are typed. */
function identityOf(value: string): string {
  return /^\d[\d -]{4,}\d$/.test(value) ? value.replace(/\D/g, '') : value.trim();
}

function patternOf(value: string): string {
  if (/^\d+$/.test(value)) {
    if (value.length < DISTINCTIVE_LENGTH) return String.raw`(?<=${SECRET_WORD})${value}(?!\d)`;
    return String.raw`(?<!\d)${[...value].join(DIGIT_GAP)}(?!\d)`;
  }
  // An ordinary word as a password must not take every label that has the word in it.
  if (/^[a-z]+$/i.test(value) && value.length >= DISTINCTIVE_LENGTH) return `(?<![a-zA-Z])${value}(?![a-zA-Z])`;
  const spelled = [...value].map(spellingsOf).join('');
  if (value.length >= DISTINCTIVE_LENGTH) return spelled;
  return value.length >= SHORTEST_ECHO && /[^a-z]./i.test(`${value} `)
    ? `(?<![a-zA-Z\\d])${spelled}(?![a-zA-Z\\d])`
    : `(?<=${SECRET_WORD})${spelled}(?![a-zA-Z\\d])`;
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\u00a0': '&nbsp;' };

/** A character as it may stand in text, a URL, HTML or a JSON string. */
function spellingsOf(character: string): string {
  if (/[a-z\d]/i.test(character)) return `[${character.toLowerCase()}${character.toUpperCase()}]`;
  const percent = (bytes: Iterable<number>): string =>
    [...bytes].map((byte) => `%${byte.toString(16).padStart(2, '0')}`).join('');
  // Old forms send Latin-1, and a URL inside another is encoded twice.
  const inUrls = [
    percent(new TextEncoder().encode(character)),
    ...(character <= '\u00ff' ? [percent([character.charCodeAt(0)])] : []),
  ]
    .flatMap((encoded) => [encoded, encoded.toUpperCase()])
    .flatMap((encoded) => [encoded.replaceAll('%', '%25'), encoded]);
  const spellings = new Set([
    ENTITIES[character] ?? character,
    JSON.stringify(character).slice(1, -1),
    ...inUrls,
    character,
  ]);
  const choices = [...spellings].map((spelling) => spelling.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|');
  // Pages collapse white space, and forms send it as a plus.
  return /\s/.test(character) ? `(?:${choices}|[ +]|%2B)?` : `(?:${choices})`;
}
