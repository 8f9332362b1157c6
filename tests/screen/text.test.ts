import fc from 'fast-check';
import { expect, test } from 'vitest';
import { itemsOf } from '../../src/screen/diff.js';
import { withModal } from '../../src/screen/modal.js';
import { parseScreen } from '../../src/screen/parse.js';
import { renderScreen } from '../../src/screen/render.js';
import { screenOf, screens } from '../support/screens.js';

const keys = (screen) => itemsOf(screen).map(({ key }) => key);

test('a screen read back from its text is the same screen, whatever its words', () => {
  fc.assert(
    fc.property(screens, fc.option(fc.string()), (page, message) => {
      const screen = message === null ? page : withModal(page, { type: 'confirm', message });
      const parsed = parseScreen(renderScreen(screen));
      expect(parsed.formatFaults).toEqual([]);
      expect(keys(parsed.screen)).toEqual(keys(screen));
    }),
    { seed: 2, numRuns: 300 },
  );
});

test('any text parses', () => {
  const lines = fc.array(
    fc.tuple(fc.constantFrom('', '- ', '  - ', "- '", '### '), fc.string()).map((parts) => parts.join('')),
  );
  fc.assert(
    fc.property(lines, (parts) => Array.isArray(parseScreen(parts.join('\n')).screen.elements)),
    { seed: 3 },
  );
});

test("a model's slips of format are read, and reported apart", () => {
  const parsed = parseScreen('- textbox "Name" [ref=x1] [value="Kepler"] [focused]\r\n');
  expect(keys(parsed.screen)).toEqual(keys(screenOf(['- textbox "Name" [active] [ref=e3]: Kepler'])));
  expect(parsed.formatFaults).toEqual(['a value written as [value=…]', 'no page URL']);
});

test.each([
  ['web', '### Page\n- Page URL: /a\n### Snapshot\n', '```yaml\n- button "Go"\nStray\n```'],
  ['android', '', '```\n[  0] | android.widget.Button | text="Go"\nStray\n```'],
])('prose around the fence is a format fault, and no part of the screen (%s)', (platform, head, fenced) => {
  const parsed = parseScreen(`Here it is.\n${head}The page:\n${fenced}\n- Note: it has loaded`, platform);
  expect(parsed.screen).toEqual(parseScreen(head + fenced, platform).screen);
  expect(parsed.screen.elements).toHaveLength(2);
  expect(parsed.formatFaults).toContain('prose outside the code fence');
});

test('a page without its dashes or its Snapshot heading is read whole', () => {
  const { screen, formatFaults } = parseScreen('### Page\nPage URL: /a\nPage Title: A\n```yaml\n- button "Go"\n```');
  expect(screen).toMatchObject({ url: '/a', title: 'A', elements: [{ role: 'button' }] });
  expect(formatFaults).toHaveLength(3);
});
