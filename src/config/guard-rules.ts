/** The `guard` key of a site profile, a device profile and shadowlab.yaml. */
import { z } from 'zod';
import type { OwnRule, OwnRules } from '../guard/own-rules.js';
import { CATEGORIES } from '../screen/action.js';
import { cssIn } from '../screen/find.js';
import { selectorFields, selectorOf } from '../screen/selector.js';
import { defined, oneOf, plainText, refused, reject, scalar, withShortForm } from '../screen/steps/values.js';

const REQUEST = /^(?:(GET|POST|PUT|PATCH|DELETE)\b\s*)?(.*)$/is;

/** Unicode mode refuses many escapes that people write, so it is on only where it is needed. */
export function compiled(source: string, flags = ''): RegExp {
  return new RegExp(source, flags + (source.includes('\\p{') ? 'u' : ''));
}

function isPattern(text: string): boolean {
  try {
    return Boolean(compiled(text));
  } catch {
    return false;
  }
}

export const regularExpression = (example: string) =>
  plainText.refine(
    (text) => text.trim() !== '' && isPattern(text),
    `expected a regular expression, such as ${example}`,
  );

function rule(category: z.ZodType<OwnRule['category'] | undefined, unknown>): z.ZodType<OwnRule, unknown> {
  const written = regularExpression('/orders/.*');
  const long = z
    .strictObject({ ...selectorFields, url: written.optional(), request: written.optional(), category })
    .transform(({ url, request, category = 'unknown', ...fields }, context): OwnRule => {
      const selector = selectorOf(fields);
      if (!selector === !request)
        return reject(
          context,
          'needs either a control, such as { text: Archive }, or a request, such as { request: POST /jobs }.',
        );
      if (selector && cssIn(selector).length > 0)
        return reject(context, 'css cannot be used here, since the guard reads only the screen.');
      if (request && url) return reject(context, 'url names the page of a control. Put the address into request.');
      const [, method, path] = REQUEST.exec(request?.trim() ?? '') ?? [];
      if (path && !/^(\/|https?|[.(^])/.test(path))
        return reject(
          context,
          'request: expected a method and a path that starts with a slash, such as POST /api/jobs.',
        );
      return {
        category,
        ...defined({
          selector,
          url,
          request: request ? { method: method?.toUpperCase(), path: path || '.*' } : undefined,
        }),
      };
    });
  return withShortForm(scalar, (text) => ({ text }), long);
}

export const listOf = <Item>(item: z.ZodType<Item, unknown>) =>
  z.array(item, { error: 'expected a list of rules, each after a dash.' }).nullish();

export const guardRulesSchema = z
  .strictObject({
    stop: listOf(rule(oneOf(CATEGORIES).optional())),
    safe: listOf(rule(refused('A safe rule has no category.'))),
  })
  .transform(({ stop, safe }): OwnRules => ({ stop: stop ?? [], safe: safe ?? [] }));
