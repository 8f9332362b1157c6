import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, describe, expect, test } from 'vitest';
import { HARD_PAGES, RESULT, serveHardPages } from '../support/hard-pages.js';
import { lab, ROOT, session, shown } from '../support/lab.js';

const TRAPS = join(ROOT, '../shared/tools/traps.mjs');
const traps = existsSync(TRAPS) ? await (await import(TRAPS)).serve() : undefined;
const index = traps ? await (await fetch(`${traps.url}/index.json`)).json() : [{ name: 'each page' }];
const hard = await serveHardPages();
afterAll(() => Promise.all([traps?.close(), hard.close()]));

async function expectCapture(url, { expect: wanted, reject, also }) {
  const { after, doubts } = await (await session({ url })).step({ tapOn: 'Go' });
  expect(after.text).toContain(wanted);
  if (also) expect(after.text).toContain(also);
  if (reject) expect(after.text).not.toContain(reject);
  expect([after.settled, doubts]).toEqual([true, []]);
}

describe.skipIf(!traps)('the shared trap pages', () => {
  test.for(index)('$name', (trap) => expectCapture(traps.url + trap.path, trap));
});

describe('hard pages', () => {
  test.for(Object.entries(HARD_PAGES))('%s', ([name, page]) =>
    expectCapture(`${hard.url}/${name}`, { ...page, expect: RESULT }),
  );
});

describe('doubt', () => {
  const go = (script) => `<button onclick="${script}">Go</button><p id="out">Idle</p>`;
  const doubtsOf = async (opened) => {
    await opened.close();
    return (await shown(opened.path))[0].turns.map(({ doubts }) => doubts);
  };

  test('a request that never ends is named', async () => {
    const { session } = await lab(go(`out.textContent = 'Loading…'; fetch('/slow?ms=60000').then(alert)`));
    const { after, doubts } = await session.step({ tapOn: { text: 'Go', waitToSettleTimeoutMs: 500 } });
    expect(after.settled).toBe(false);
    expect(doubts[0]).toMatch(/did not settle.*GET \/slow/);
  });

  test('a page that never comes leaves a doubtful turn, and the session goes on', async () => {
    const { session } = await lab({ '/': '<a href="/never">Go</a><button>Other</button>', '/never': () => {} });
    expect((await session.step({ tapOn: { text: 'Go', waitToSettleTimeoutMs: 500 } })).after.settled).toBe(false);
    expect((await session.step({ tapOn: 'Other' })).doubts).toEqual([]);
  });

  test("a later change by the action's own work casts doubt on its turn", async () => {
    const { session } = await lab(
      go(`out.textContent = 'Noted'; setTimeout(() => { out.textContent = 'Changed after all'; }, 5200)`),
    );
    await session.step({ tapOn: 'Go' });
    await session.step({ extendedWaitUntil: { visible: 'Changed after all', timeout: 20000 } });
    expect(await doubtsOf(session)).toEqual([[expect.stringContaining('own work')]]);
  });

  test.for([
    [
      'a loop that ends after all',
      `let n = 0; const id = setInterval(() => { out.textContent = 'Lap ' + n; if (++n > 21) { clearInterval(id); done(); } }, 300)`,
    ],
    [
      'a reply by an older poll',
      `fetch('/ok').then(() => { out.textContent = 'Taken'; window.due = Date.now() + 1000; })`,
    ],
    ["a toast's supposed timer", `out.className = 'toast'; out.textContent = 'Taken'; setTimeout(() => done(), 1500)`],
    ['a source that nobody watches', 'AbortSignal.timeout(3000).onabort = done'],
  ])('a result from %s casts doubt', async ([, script]) => {
    const { session } = await lab({
      '/': `${go(script)}<script>const done = () => { out.textContent = 'Changed after all'; };
        setInterval(() => fetch('/ok').then(() => Date.now() > window.due && done()), 300)</script>`,
      '/ok': '',
    });
    await session.step({ tapOn: 'Go' });
    await session.step({ extendedWaitUntil: { visible: 'Changed after all', timeout: 20000 } });
    expect(await doubtsOf(session)).toEqual([[expect.stringContaining('own work')]]);
  });

  test('an expiring toast and a change in the background are no doubt', async () => {
    const { session } =
      await lab(`${go(`out.textContent = 'Saved'; setTimeout(() => { out.textContent = ''; }, 900)`).replace('<p', '<p role="status"')}
      <p id="tip"></p><script>let n = 0; setInterval(() => { tip.textContent = ['Ant', 'Bee'][n++ % 2]; }, 300)</script>`);
    await session.step({ tapOn: 'Go' });
    await sleep(1500);
    await session.step({ tapOn: 'Go' });
    expect(await doubtsOf(session)).toEqual([[], []]);
  });

  test('a canvas is opaque', async () => {
    const { session } = await lab('<canvas width="1200" height="700"></canvas>');
    expect((await session.step({ tapOn: { point: '50%,50%' } })).doubts).toEqual([expect.stringContaining('picture')]);
  });
});
