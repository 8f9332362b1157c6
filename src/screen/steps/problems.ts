import { z } from 'zod';
import { isMapping } from '../json.js';
import { shortened } from '../shortened.js';
import { didYouMean, nearMisses } from '../suggest.js';
import { scriptProblemIn } from '../variables.js';

export type Path = readonly PropertyKey[];

/** One mistake in what a user wrote. A file's reader turns the path into a line and a column. */
export interface Problem {
  path: Path;
  message: string;
  /** The mistake is the key at the end of the path, not its value. */
  atKey?: boolean;
}

export type Checked<Value> = { ok: true; value: Value } | { ok: false; problems: Problem[] };

type Issue = z.core.$ZodIssue;

/** Wording a problem takes a search for suggestions, and nobody reads more than this of one step. */
const MOST_PROBLEMS = 100;

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'options, written as name: value',
  record: 'entries, written as name: value',
};

/** Parses with a schema, and words zod's issues for the person who wrote the input. `subject` names the input. */
export function check<Value>(schema: z.ZodType<Value>, input: unknown, subject?: string): Checked<Value> {
  const result = schema.safeParse(input, { error: defaultMessage });
  if (result.success) return { ok: true, value: result.data };
  const issues = result.error.issues.flatMap((issue) => withinUnions(issue, [])).slice(0, MOST_PROBLEMS);
  const problems = issues
    .filter((issue) => !followsFromUnknownKey(issue, issues, input))
    .flatMap((issue) => problemsOf(issue, input));
  return {
    ok: false,
    problems: problems.map((problem) => {
      const owner = problem.atKey ? problem.path.slice(0, -1) : problem.path;
      const name = [subject, ...owner].filter((key) => typeof key === 'string').join('.');
      return name ? { ...problem, message: `${name}: ${problem.message}` } : problem;
    }),
  };
}

export function valueAt(data: unknown, path: Path): unknown {
  return path.reduce<unknown>(
    (value, key) =>
      typeof value === 'object' && value !== null && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined,
    data,
  );
}

export function quoted(word: string): string {
  return JSON.stringify(shortened(word, 60));
}

function defaultMessage(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return `expected ${KINDS[issue.expected] ?? issue.expected}.`;
    case 'invalid_value':
      return `expected one of ${issue.values.join(', ')}. ${didYouMean(String(issue.input), issue.values.map(String)) ?? ''}`.trim();
    case 'invalid_union':
      return 'expected text or a number.';
    case 'too_small':
      if (issue.origin !== 'number') return issue.minimum === 1 ? 'must not be empty.' : undefined;
      return `must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}.`;
    case 'too_big':
      return issue.origin === 'number'
        ? `must be ${issue.inclusive ? 'at most' : 'below'} ${issue.maximum}.`
        : undefined;
    case 'unrecognized_keys':
      // A finished issue no longer knows its schema, so the known keys travel as its message.
      return issue.inst instanceof z.ZodObject ? usableKeys(issue.inst).join(', ') : '';
    default:
      return undefined;
  }
}

function usableKeys(schema: z.ZodObject): string[] {
  return Object.entries(schema.shape)
    .filter(([, field]) => !(field instanceof z.ZodOptional && field.unwrap() instanceof z.ZodNever))
    .map(([key]) => key);
}

/** A union holds the forms of one thing. Only the form that the input has the type of is worth reporting on. */
function withinUnions(issue: Issue, prefix: Path): Issue[] {
  const path = [...prefix, ...issue.path];
  if (issue.code === 'invalid_key') return issue.issues.map((inner) => ({ ...inner, path }));
  const meant = issue.code === 'invalid_union' ? issue.errors.find((form) => !isOtherType(form)) : undefined;
  return meant ? meant.flatMap((inner) => withinUnions(inner, path)) : [{ ...issue, path }];
}

function isOtherType(form: Issue[]): boolean {
  return form.some(
    (issue) =>
      issue.path.length === 0 &&
      (issue.code === 'invalid_type' || (issue.code === 'invalid_union' && issue.errors.every(isOtherType))),
  );
}

/** A misspelt option also leaves the real one missing. That is one mistake. */
function followsFromUnknownKey(issue: Issue, issues: Issue[], input: unknown): boolean {
  if (issue.code === 'unrecognized_keys') return false;
  const isAbsent = valueAt(input, issue.path) === undefined;
  if (!isAbsent && issue.code !== 'custom') return false;
  const owner = (isAbsent ? issue.path.slice(0, -1) : issue.path).join('\n');
  return issues.some((other) => other.code === 'unrecognized_keys' && other.path.join('\n') === owner);
}

function problemsOf(issue: Issue, input: unknown): Problem[] {
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.slice(0, MOST_PROBLEMS).map((key) => {
      const path = [...issue.path, key];
      return { path, atKey: true, message: unknownOption(key, valueAt(input, path), issue.message.split(', ')) };
    });
  }
  const value = valueAt(input, issue.path);
  // A short form is checked as its long form, so the path may go deeper than what was written.
  const written = issue.path.filter((_, depth) => valueAt(input, issue.path.slice(0, depth + 1)) !== undefined);
  if (value === undefined && isMapping(valueAt(input, written)) && issue.code !== 'custom') {
    return [{ path: written, message: `needs ${quoted(String(issue.path[written.length]))}.` }];
  }
  if (issue.code === 'invalid_type' && issue.expected === 'never') {
    return [{ path: written, atKey: true, message: issue.message }];
  }
  const given = valueAt(input, written);
  const script = typeof given === 'string' && scriptProblemIn(given);
  if (script) return [{ path: written, message: script }];
  const lead = value === null && issue.code !== 'custom' ? 'has no value; ' : '';
  return [{ path: written, message: lead + issue.message }];
}

function unknownOption(key: string, value: unknown, known: string[]): string {
  const cause = `unknown option ${quoted(key)}.`;
  if (/^\w+:\S/.test(key)) return `${cause} Put a space after the colon.`;
  if (nearMisses(key, known).length > 0) return `${cause} ${didYouMean(key, known)}`;
  if (value === null) return `${cause} Inside { }, a comma ends a value: put a value that has one in quotes.`;
  return `${cause} The options are ${known.join(', ')}.`;
}
