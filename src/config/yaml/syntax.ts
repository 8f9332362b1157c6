import type { YAMLError } from 'yaml';
import { scriptProblemIn } from '../../screen/variables.js';
import type { Source } from './source.js';
import { MAX_NESTING } from './values.js';

/** A common slip: the first group of its pattern is all of the line before the culprit. */
interface Slip {
  pattern: RegExp;
  message: string;
}

const SLIPS: Slip[] = [
  { pattern: /^( *)\t\s*[^\s#]/, message: 'YAML cannot be indented with tabs. Use spaces.' },
  {
    pattern: /^( *-?|[\w -]+:)[\u00a0\u2000-\u200b\u3000]/,
    message: 'This is a special space, as copied from a web page. Type a plain one.',
  },
  { pattern: /^()```/, message: 'This is a Markdown code fence. Remove the line.' },
  { pattern: /^( *)-\w+(:|$)/, message: 'Put a space after the dash.' },
  { pattern: /^( *)[–—•*] /, message: 'A list item starts with a plain dash, "-".' },
  {
    pattern: /^()(?:--|-{4,}|[–—]-*) *$/,
    message: 'The line between a header and its commands is three dashes, "---".',
  },
];
const NEEDS_QUOTES = 'Put the value in quotes.';
const UNCLOSED_QUOTE = /^( *(?:- )?[\w-]+: +)(?:"(?:[^"\\]|\\.)*|'[^']*)$/;
const LONGEST_EXAMINED = 2000;
const MOST_EXAMINED = 500;

/** Says what the writer did, where the parser says what it met. One slip causes many errors, so each line gets one. */
export function reportSyntaxErrors(source: Source, errors: YAMLError[]): void {
  const explained = new Map<number, Explanation>();
  for (const error of errors.slice(0, MOST_EXAMINED)) {
    if (explained.has(source.lineAt(error.pos[0]).number)) continue;
    const explanation = explain(source, error) ?? (error === errors[0] ? explainLayout(source, error) : undefined);
    if (!explanation) continue;
    const { number } = source.lineAt(explanation.offset);
    if (!explained.has(number)) explained.set(number, explanation);
  }
  for (const { offset, message } of explained.values()) source.report(offset, message);
}

interface Explanation {
  offset: number;
  message: string;
}

function explain(source: Source, { code, pos: [offset, end], message }: YAMLError): Explanation | undefined {
  if (code === 'RESOURCE_EXHAUSTION')
    return { offset, message: `This is nested more than ${MAX_NESTING} levels deep.` };
  const line = source.lineAt(offset);
  if (line.text.length > LONGEST_EXAMINED) return undefined;
  const lastLine = source.lineAt(Math.min(end, source.text.length));
  for (const { start, text } of [line, lastLine]) {
    for (const slip of SLIPS) {
      const before = slip.pattern.exec(text)?.[1];
      if (before !== undefined) return { offset: start + before.length, message: slip.message };
    }
  }
  const variable = bareVariableIn(line.text);
  if (variable !== undefined) {
    return { offset: line.start + variable, message: 'Inside { } or [ ], a variable needs quotes: "${NAME}".' };
  }
  if (code === 'BAD_DQ_ESCAPE') {
    return { offset, message: 'In double quotes a backslash starts an escape. Use single quotes, or write \\\\.' };
  }
  if (code === 'TAG_RESOLVE_FAILED' || code === 'BAD_SCALAR_START') {
    return { offset, message: `YAML gives a meaning to the first character here. ${NEEDS_QUOTES}` };
  }
  if (code === 'BLOCK_AS_IMPLICIT_KEY') return explainNestedMapping(source, offset);
  if (/closing .quote/.test(message)) return explainUnclosedQuote(source, offset);
  if (/end with a [}\]]/.test(message)) return explainUnclosedBracket(source, offset);
  return undefined;
}

/** The column of a `${` that stands inside brackets and outside quotes. */
function bareVariableIn(line: string): number | undefined {
  const unquoted = line.replace(/"(?:[^"\\]|\\.)*"|'[^']*'/g, (quote) => ' '.repeat(quote.length));
  const bracket = unquoted.search(/(?<=^|[:-] +)[{[]/);
  const column = bracket < 0 ? -1 : unquoted.indexOf('${', bracket);
  return column < 0 ? undefined : column;
}

/** Either the value holds a colon, or the next line was taken for more of the value. */
function explainNestedMapping(source: Source, offset: number): Explanation {
  const line = source.lineAt(offset);
  const value = line.text.slice(offset - line.start).replace(/^("[^"]*"|'[^']*')/, '');
  const script = scriptProblemIn(value);
  if (script) return { offset, message: script };
  if (/:( |$)/.test(value)) return { offset, message: `A colon and a space start another option. ${NEEDS_QUOTES}` };
  const lineEnd = line.start + line.text.length;
  return {
    offset: lineEnd + Math.max(0, source.text.slice(lineEnd).search(/\S/)),
    message:
      'This is indented under a line that has its value already. Line it up with its neighbours. ' +
      'To give a command options, move its value into them, as in tapOn: { text: Save, optional: true }.',
  };
}

function explainUnclosedQuote(source: Source, offset: number): Explanation | undefined {
  let start = 0;
  for (const line of source.text.slice(0, offset).split('\n')) {
    const before = line.length > LONGEST_EXAMINED ? undefined : UNCLOSED_QUOTE.exec(line)?.[1];
    if (before !== undefined) return { offset: start + before.length, message: 'This quote is never closed.' };
    start += line.length + 1;
  }
  return undefined;
}

function explainUnclosedBracket(source: Source, offset: number): Explanation {
  const before = source.text.slice(0, offset);
  return {
    offset: Math.max(before.lastIndexOf('{'), before.lastIndexOf('['), 0),
    message: 'A bracket on this line is not closed. Close it, or put the text in quotes.',
  };
}

/** For the first error only: once the layout is broken, the parser's later errors are echoes. */
function explainLayout(source: Source, { pos: [offset], message }: YAMLError): Explanation {
  const line = source.lineAt(offset);
  const above = source.text.slice(0, line.start);
  const at = line.start + Math.max(0, line.text.search(/\S/));
  const section = above.slice(above.lastIndexOf('\n---') + 1);
  const [, firstCharacter] = /^(?!---)([^\s#])/m.exec(section) ?? [];
  if (/^- /.test(line.text) && firstCharacter !== undefined && firstCharacter !== '-') {
    return section === above
      ? { offset: at, message: 'Put a line of three dashes, "---", between the header and the commands.' }
      : {
          offset: at,
          message: 'This starts a list, but the lines above it have no dash. Start each command with "- ".',
        };
  }
  if (/^\w/.test(line.text) && firstCharacter === '-') {
    return { offset: at, message: 'This line has no dash. Start each command with "- ", and indent its options.' };
  }
  if (/^\w+:\S/.test(line.text)) return { offset: at, message: 'Put a space after the colon.' };
  const advice =
    /^\s*(- )?[\w-]+: +["'[{|>]/.test(line.text) && offset > at
      ? 'Put the whole value in one pair of quotes.'
      : 'Check that the line is indented as its neighbours are, and has its colon.';
  return { offset: Math.max(offset, at), message: `This is not valid YAML (${message}). ${advice}` };
}
