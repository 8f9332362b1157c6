export interface Command {
  words: string[];
  /** The operator before it, such as `;` or `&&`. */
  after: string;
}

const EXPANSION = /\$\([^)]*\)|\$\{[^}]*\}|\$[A-Za-z_]\w*|\$[\d@*]|`[^`]*`/.source;
const WORD = new RegExp(String.raw`^(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|${EXPANSION}|[^\s'"\\;&|<>()\x60])+`, 's');
const WORD_PART = new RegExp(String.raw`'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)|${EXPANSION}`, 'gs');
const QUOTED_PART = new RegExp(String.raw`\\([$\x60"\\])|${EXPANSION}`, 'g');

/**
 * Splits a line as `sh` would, so that bad quoting does the same damage as on a phone. Nothing is ever run on the
 * host: expansions come out empty and redirections are dropped. Undefined means a syntax error.
 */
export function splitCommands(line: string): Command[] | undefined {
  let command: Command = { words: [], after: ';' };
  const commands = [command];
  for (let rest = line; rest; ) {
    const ignored = rest.match(/^(?:[^\S\n]+|#.*|\d?[<>]+&?\s*[^\s;&|]+)/)?.[0];
    const operator = rest.match(/^(?:&&|\|\||[;&|\n])/)?.[0];
    const token = ignored ?? operator ?? rest.match(WORD)?.[0];
    if (!token) return undefined;
    if (operator) {
      command = { words: [], after: operator };
      commands.push(command);
    } else if (!ignored) command.words.push(unquote(token));
    rest = rest.slice(token.length);
  }
  return commands.filter(({ words }) => words.length);
}

function unquote(word: string): string {
  return word.replace(
    WORD_PART,
    (_, single?: string, double?: string, escaped?: string) =>
      single ?? double?.replace(QUOTED_PART, '$1') ?? escaped ?? '',
  );
}
