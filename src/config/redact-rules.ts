/** The `redact` key of a site profile, a device profile and shadowlab.yaml. */
import { z } from 'zod';
import type { RedactRules, Region } from '../privacy/rules.js';
import { boxOf } from '../screen/android/views.js';
import { cssIn } from '../screen/find.js';
import { selectorFields, selectorOf } from '../screen/selector.js';
import { defined, plainText, reject, scalar, withShortForm } from '../screen/steps/values.js';
import { compiled, listOf, regularExpression } from './guard-rules.js';

const pattern = withShortForm(
  scalar,
  (written) => ({ pattern: written }),
  z
    .strictObject({
      pattern: regularExpression(String.raw`EMP-\d{6}`),
      as: plainText
        .refine((name) => /^[\p{L}\p{N} _-]{1,40}$/u.test(name), 'expected a few words, such as employee id.')
        .optional(),
    })
    .transform(({ pattern: source, as = 'redacted' }) => ({ pattern: compiled(source, 'dgi'), standIn: `[${as}]` })),
);

const bounds = z
  .union([z.string(), z.array(scalar)], { error: 'expected left, top, right and bottom, such as [0, 0, 400, 120].' })
  .transform((written, context) => {
    const [left, top, right, bottom, extra] = String(written).match(/-?[\d.]+%?/g) ?? [];
    const box = boxOf(`[${left},${top}][${right},${bottom}]`);
    return box && box.width > 0 && box.height > 0 && !extra
      ? box
      : reject(context, 'expected left, top, right and bottom in whole pixels, such as [0, 0, 400, 120].');
  });

const region = withShortForm(
  scalar,
  (text) => ({ text }),
  z
    .strictObject({ ...selectorFields, bounds: bounds.optional(), url: regularExpression('/account').optional() })
    .transform(({ bounds: box, url, css, ...fields }, context): Region => {
      const selector = selectorOf(fields);
      if ([selector, css, box].filter(Boolean).length !== 1 || (selector && cssIn(selector).length > 0))
        return reject(context, 'needs just one of an element such as { id: address }, a css selector, and bounds.');
      return defined({ selector, css, bounds: box, url });
    }),
);

const kept = regularExpression('.*@shop.example').transform((source) => compiled(`^(?:${source})$`, 'i'));

export const redactRulesSchema = z
  .strictObject({ patterns: listOf(pattern), regions: listOf(region), keep: listOf(kept) })
  .transform(
    ({ patterns, regions, keep }): RedactRules => ({
      patterns: patterns ?? [],
      regions: regions ?? [],
      keep: keep ?? [],
    }),
  );
