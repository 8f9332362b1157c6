/** Schemas for single values. Flows are read with every scalar as text, so each takes its value as text too. */
import { z } from 'zod';
import { scriptProblemIn } from '../variables.js';

const DAY_MS = 86_400_000;

/** Ends a transform with a mistake. */
export function reject(context: z.core.$RefinementCtx, message: string, path: PropertyKey[] = []): never {
  context.addIssue({ code: 'custom', message, path });
  return z.NEVER;
}

/** Text in which `${…}` means nothing. */
export const plainText = z.preprocess(
  (value: string | number | boolean) => (Number.isFinite(value) || typeof value === 'boolean' ? String(value) : value),
  z.string({ error: 'expected text. Text that starts with #, [ or { needs quotes.' }),
);

/** Text that may hold variables. */
export const text = plainText.superRefine((value, context) => {
  const problem = scriptProblemIn(value);
  if (problem) reject(context, problem);
});

export const filledText = text.refine((value) => value.trim() !== '', 'must not be empty.');

export const flag = z.preprocess((value: boolean) => {
  if (typeof value !== 'string') return value;
  if (/^(true|yes|on)$/i.test(value)) return true;
  return /^(false|no|off)$/i.test(value) ? false : value;
}, z.boolean());

export function wholeNumber(minimum: number, maximum: number, error = 'expected a whole number.') {
  return z.preprocess(
    (value: number) => (typeof value === 'string' && /^\s*[-+]?\d+(_\d+)*\s*$/.test(value) ? numberOf(value) : value),
    z
      .int({ error: (issue) => (issue.code === 'invalid_type' ? error : undefined) })
      .min(minimum)
      .max(maximum),
  );
}

function numberOf(digits: string): number {
  return Number(digits.replaceAll('_', ''));
}

export const milliseconds = wholeNumber(0, DAY_MS, 'expected whole milliseconds, such as 5000.');

/** One of some lower-case words, written in any case. */
export function oneOf<const Word extends string>(words: readonly Word[], error?: z.core.$ZodErrorMap) {
  return z.preprocess(
    (value: Word | Uppercase<Word>) => (typeof value === 'string' ? value.trim().toLowerCase() : value),
    z
      .string()
      .pipe(z.enum(words, { error }))
      .meta({ enum: [...words] }),
  );
}

export const direction = oneOf(['up', 'down', 'left', 'right']);

export function oneOrMore<Item extends z.ZodType>(item: Item) {
  return z.union([z.array(item).min(1), item.transform((one) => [one])], {
    error: 'expected one value, or a list of them.',
  });
}

/** An option that is known and cannot be used. */
export function refused(reason: string) {
  return z.never({ error: reason }).optional();
}

/** A switch that is harmless while it is off. */
export function offOnly(reason: string) {
  return flag.refine((isOn) => !isOn, reason).optional();
}

/** Lets a bare value, or a list where `short` says so, stand for the options that `expand` makes of it. */
export function withShortForm<Short extends z.ZodType, Long extends z.ZodType>(
  short: Short,
  expand: (value: z.output<Short>) => unknown,
  long: Long,
) {
  return z.union([z.pipe(short.transform(expand), long), long], {
    error: 'expected a value or options. Text that starts with #, [ or { needs quotes.',
  });
}

export const scalar = z.union([z.string(), z.number(), z.boolean()]);

type Defined<Fields> = { [Key in keyof Fields as undefined extends Fields[Key] ? never : Key]: Fields[Key] } & {
  [Key in keyof Fields as undefined extends Fields[Key] ? Key : never]?: Exclude<Fields[Key], undefined>;
};

/** Drops the fields that are undefined, from the type too. */
export function defined<Fields extends object>(fields: Fields): Defined<Fields> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Defined<Fields>;
}
