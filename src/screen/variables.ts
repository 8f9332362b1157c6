import { InputError } from '../errors.js';

/** The variable that holds what `copyTextFrom` last read. */
export const COPIED_TEXT = 'maestro.copiedText';

export type Lookup = (name: string) => string | undefined;

/** An escaped opening, or `${…}`. An opening that is never closed is plain text. */
const PLACEHOLDER = /\\\$\{|\$\{((?:[^$}]|\$(?!\{))*)\}/g;

export function isVariableName(name: string): boolean {
  return /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name);
}

/** Replaces each `${NAME}` in one pass, so a value that looks like a variable stays as it is. */
export function substitute(text: string, lookup: Lookup): string {
  return text.replace(PLACEHOLDER, (placeholder, inside: string | undefined) => {
    if (inside === undefined) return '${';
    const name = nameOf(inside);
    if (name === undefined) throw new InputError(scriptRefusal(placeholder));
    const value = lookup(name);
    if (value !== undefined) return value;
    throw new InputError(
      name === COPIED_TEXT
        ? 'Nothing has been copied yet. Run copyTextFrom first.'
        : `The variable ${name} is not set.`,
    );
  });
}

/** Changes every text of plain data, such as a step or a selector. */
export function mapTexts<Data>(data: Data, change: (text: string) => string): Data {
  if (typeof data === 'string') return change(data) as Data;
  if (Array.isArray(data)) return data.map((item) => mapTexts(item, change)) as Data;
  if (typeof data !== 'object' || data === null) return data;
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, mapTexts(value, change)])) as Data;
}

/** The names that a step, a selector or a text refers to, each once. `maestro.copiedText` is one of them. */
export function variablesIn(data: unknown): string[] {
  if (typeof data === 'string') {
    return [...new Set([...data.matchAll(PLACEHOLDER)].flatMap(([, inside]) => nameOf(inside) ?? []))];
  }
  return typeof data === 'object' && data !== null ? [...new Set(Object.values(data).flatMap(variablesIn))] : [];
}

/** Makes a text come out of `substitute` unchanged. */
export function escapeVariables(text: string): string {
  return text.replaceAll('${', () => '\\${');
}

/** Why the text cannot be used, if one of its `${…}` holds more than a name. */
export function scriptProblemIn(text: string): string | undefined {
  const script = [...text.matchAll(PLACEHOLDER)].find(([, inside]) => inside !== undefined && !nameOf(inside));
  return script && scriptRefusal(script[0]);
}

function nameOf(inside: string | undefined): string | undefined {
  const name = inside?.trim() ?? '';
  return name === COPIED_TEXT || isVariableName(name) ? name : undefined;
}

function scriptRefusal(script: string): string {
  const shown = script.length > 60 ? `${script.slice(0, 58)}…}` : script;
  return `JavaScript is not supported, and ${shown} is not a variable's name. Use \${NAME}, or \\\${ for the text itself.`;
}
