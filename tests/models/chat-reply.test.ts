import fc from 'fast-check';
import { expect, test } from 'vitest';
import { escapeMarkup, unescapeMarkup } from '../../src/models/chat/conversation/markup.js';
import { readReply } from '../../src/models/chat/conversation/reply.js';
import { renderScreen } from '../../src/screen/render.js';
import { predictionBlock } from '../support/model-server.js';
import { listScreen } from './chat-fixtures.js';

const SEEDED = { seed: 1, numRuns: 500 };
const screen = renderScreen(listScreen('Cart'));
const block = predictionBlock(screen);
const draft = predictionBlock(renderScreen(listScreen('Draft')));
const read = (content: string) => readReply({ content, reasoning: '', finishReason: 'stop' });

test.each([
  ['a bare block', block, undefined],
  ['a think block', `<think>Hm.</think>\n${block}`, 'Hm.'],
  ['a lone closing tag', `Hm.\n</think>\n\n${block}`, 'Hm.'],
  ['a draft in the reasoning', `${draft}\nNo.</think>${block}`, `${draft}\nNo.`],
  ['reasoning that ends on a bullet', `### Page\n- So.</think>\n${block}`, '### Page\n- So.'],
  ['a corrected answer', `${draft}\nOr rather:\n${block}\nDone.`, undefined],
])('reads %s', (_, content, reasoning) => {
  expect(read(content)).toEqual({ status: 'ok', text: screen, reasoning });
});

test.each([
  ['the observation marker before', predictionBlock(`**Environment Observation:**\n${screen}`)],
  ['a code fence around', predictionBlock(`\`\`\`text\n${screen}\n\`\`\``)],
  ['a code fence around', predictionBlock(`\`\`\`\n${screen}`)],
  ['not closed', `<predicted_observation>\n${screen}`],
  ['no <predicted_observation> block', `**Environment Observation:**\n${screen}`],
])('reports "%s" as a format fault only', (fault, content) => {
  const { text, formatFaults } = read(content);
  expect(text).toBe(screen);
  expect(formatFaults?.join()).toContain(fault);
});

test.each([
  ['failed', ''],
  ['failed', 'I cannot browse the web.'],
  ['failed', predictionBlock('')],
  ['failed', `<think>${draft}`],
  ['failed', `${draft}</think>`],
  ['failed', `${draft}</think>That is all.`],
  ['cut-off', block.slice(0, 120)],
])('is %s for %j', (status, content) => {
  expect(read(content)).toMatchObject({ status, text: '', error: expect.any(String) });
});

const FRAGMENTS = [
  ...['<think>', '</think>', '<predicted_observation>', '</predicted_observation>', '<|im_end|>', '[INST]'],
  ...['### Turn 2', '### Page', '**Action:**', '**Environment Observation:**', '```', '\n', '- ', ' ', 'mug'],
  ...['<', '&', 'amp;', 'AMP;', 'lt;', 'LT;', '&lt;', '&num;', '&ast;', '/think>', '|', '#', '*', '## Turn'],
];
const hostileText = fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 8 }).map((parts) => parts.join(''));
const hostileScreen = fc.tuple(hostileText, hostileText, hostileText).map(([title, name, text]) => {
  const elements = [
    { depth: 0, role: 'button', name },
    { depth: 0, role: 'text', text },
  ];
  return renderScreen({ ...listScreen(title.trim()), elements });
});

test('escaping leaves no markup, and can be undone', () => {
  fc.assert(
    fc.property(hostileText, (text) => {
      expect(escapeMarkup(text)).not.toMatch(/<\/?think>|<\/?predicted_|<\||\[INST]|### Turn|\*\*Action:/);
      expect(unescapeMarkup(escapeMarkup(text))).toBe(text);
    }),
    { ...SEEDED, numRuns: 5000 },
  );
});

test('a faithful copy of any screen is read back exactly, after any reasoning', () => {
  fc.assert(
    fc.property(hostileScreen, hostileText, (text, thought) => {
      expect(read(`${thought}\n</think>\n${predictionBlock(escapeMarkup(text))}`).text).toBe(text);
    }),
    SEEDED,
  );
});

test('tags that a model writes unescaped inside a screen stay text', () => {
  fc.assert(
    fc.property(hostileScreen, (text) => {
      fc.pre(!text.includes('&'));
      expect(read(predictionBlock(text)).text).toBe(text);
    }),
    SEEDED,
  );
});

test('a reply that did not finish is never a prediction', () => {
  const whole = `${draft}\n</think>\n${block}`;
  fc.assert(
    fc.property(fc.nat(whole.length), fc.constantFrom('length', undefined), (end, finishReason) => {
      expect(readReply({ content: whole.slice(0, end), reasoning: '', finishReason }).status).toBe('cut-off');
    }),
    SEEDED,
  );
});

test.each(['<think>', '- </think>', '\n ', '`', '&amp;'])('a megabyte of %j is read quickly', (unit) => {
  const start = performance.now();
  read(predictionBlock(`x${unit.repeat(1_000_000 / unit.length)}x`));
  expect(performance.now() - start).toBeLessThan(3000);
});
