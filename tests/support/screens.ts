import fc from 'fast-check';
import { parseScreen } from '../../src/screen/parse.js';

export const screenOf = (lines, url = 'http://localhost/') =>
  parseScreen(`### Page\n- Page URL: ${url}\n### Snapshot\n${lines.join('\n')}`).screen;

const awkward = fc.constantFrom(
  'a: b',
  '- x',
  '"q"',
  "it's",
  '### Page',
  '```',
  '[ref=e9]',
  '12',
  'no',
  'a\nb',
  '#',
  '\\',
  '/url: x',
  '\u2028x',
);
const words = fc.oneof(awkward, fc.string({ unit: 'grapheme', minLength: 1, maxLength: 12 }));

const element = fc.record(
  {
    role: fc.constantFrom('button', 'link', 'textbox', 'checkbox', 'generic', 'heading', 'listitem'),
    rise: fc.nat(2),
    name: words,
    text: words,
    states: fc.uniqueArray(fc.constantFrom('checked', 'disabled', 'active', 'selected')),
  },
  { requiredKeys: ['role', 'rise'] },
);

/** Screens with any text in any place. Only leaves have text of their own, as on a real page. */
export const screens = fc.array(element, { maxLength: 25 }).map((parts) => {
  let depth = 0;
  const elements = parts.map(({ rise, ...part }, position) => {
    const placed = { ...part, depth, ref: `e${position + 1}` };
    depth = Math.max(depth + (part.text === undefined ? 1 : 0) - rise, 0);
    return placed;
  });
  return { platform: 'web', url: 'http://localhost/', title: 'Test', elements };
});
