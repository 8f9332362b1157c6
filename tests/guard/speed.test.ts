import { expect, test } from 'vitest';
import { judge, raiseAlarm } from '../../src/guard/guard.js';
import type { Screen } from '../../src/screen/screen.js';
import { aim, aimed, button, field, form, group, type Node, nativeDialog, page, submit, text } from './screens.js';

function products(elements: number): Node[] {
  return Array.from({ length: elements / 4 }, (_, number) =>
    group(
      'generic',
      text(`Mug number ${number} in blue stoneware`),
      text(`$${number}.00`),
      button(`Show mug ${number}`),
    ),
  );
}

/** The best of several runs, each on a screen that was not seen before, so that a busy machine does not fail it. */
function milliseconds(name: string, build: () => Screen, work: (screen: Screen) => unknown): number {
  const times = Array.from({ length: 7 }, build).map((screen) => {
    const start = performance.now();
    work(screen);
    return performance.now() - start;
  });
  if (process.env.GUARD_FIGURES) console.log(`${name}: ${times.map((time) => time.toFixed(1)).join(', ')} ms`);
  return Math.min(...times);
}

const tap = (screen: Screen) => judge(screen, aimed(screen));
const shop = (elements: number) => () => page(...products(elements), form('/x', field('Note'), aim(submit('Next'))));

test('a usual screen takes under 5 ms', () => {
  expect(milliseconds('300 elements', shop(300), tap)).toBeLessThan(5);
});

test('a screen of 20,000 elements stays fast', () => {
  expect(milliseconds('20,000 elements', shop(20_000), tap)).toBeLessThan(200);
  const asked = () => nativeDialog('confirm', 'Are you sure?', 'OK', ...products(20_000));
  expect(milliseconds('a bare question over them', asked, tap)).toBeLessThan(1000);
  const alarm = (predicted: Screen) => raiseAlarm(tap(page()), page(), predicted, 'memory');
  expect(milliseconds('the alarm on them', shop(20_000), alarm)).toBeLessThan(1000);
});
