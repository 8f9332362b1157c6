import { copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { isUsable } from '../../src/recording/format.js';
import { readRecordings } from '../../src/recording/reader.js';
import { describeAction } from '../../src/screen/action.js';
import { everythingIn, model, ROOT, shown } from '../support/lab.js';
import { servePages } from '../support/pages.js';
import { PAGES } from './pages.js';
import { makeProject, node, type Ran, runSuite } from './project.js';

const SLOW = 400_000;
const folder = mkdtempSync(join(tmpdir(), 'shadowlab-test-'));
const app = await servePages(PAGES);
makeProject(ROOT, folder);
afterAll(async () => {
  await app.close();
  rmSync(folder, { recursive: true, force: true });
});

async function run(out: string, args: string[], env = {}) {
  const earlier = app.requests.length;
  const ended = await runSuite(folder, args, { APP_URL: app.url, SHADOWLAB_OUT: out, ...env });
  const posts = app.requests.slice(earlier).flatMap(({ method, path }) => (method === 'POST' ? path : []));
  return { ...ended, posts, named: (title: string) => ended.tests.findLast((one) => one.title === title) as Ran };
}

function recordingsIn(out: string) {
  return readRecordings([join(folder, out)], (error) => expect.fail(error.message));
}

function recorded(out: string, name: string) {
  const recording = recordingsIn(out).findLast(({ header }) => header.name === name) ?? expect.fail(`No ${name}`);
  const actions = recording.turns.map(({ action }) => describeAction(action).replace(app.url, ''));
  const afters = async (): Promise<string[]> => (await shown(recording.path))[0].turns.map(({ after }) => after?.text);
  return { ...recording, actions, afters };
}

describe('a suite with one import changed', () => {
  let ran: Awaited<ReturnType<typeof run>>;
  beforeAll(async () => {
    ran = await run('actions', ['actions', '--workers=2', '--fully-parallel']);
  }, SLOW);

  test('passes, with a recording for each test that acts', () => {
    expect(ran.status, ran.stdout).toBe(0);
    expect(recordingsIn('actions')).toHaveLength(ran.tests.length - 1);
  });

  test('makes one usable turn of each action', async () => {
    const { actions, turns, header, afters } = recorded('actions', 'home › every kind of action');
    expect(header.actor).toBe('playwright');
    expect(actions).toEqual([
      'open /',
      'type "Ada" into textbox "Name"',
      'press End on textbox "Name"',
      'type "m" into textbox "Name"',
      'press Space on textbox "Name"',
      'type "[password]" into textbox "Password"',
      'type "[password 2]" into textbox "Password"',
      'press [redacted] on textbox "Password"',
      'press [redacted] on textbox "Password"',
      'tap checkbox "News"',
      'select "Large" in combobox "Size"',
      'upload me.png',
      'tap button "Greet"',
      'double-tap button "Twice"',
      'tap button "Greet"',
      'swipe down on paragraph "Card"',
      'tap button "Inner"',
      'hover over button "Greet"',
      'tap button "Greet"',
      'tap button "Greet"',
      'tap button "Far"',
      'tap link "Other"',
      'go back',
      'open /other',
      'open /other',
    ]);
    expect(turns.filter(isUsable).length / turns.length).toBeGreaterThan(0.9);
    const texts = await afters();
    expect(texts[1]).toMatch(/: Ada$/m);
    expect(texts[16]).toContain('Pressed');
    expect(everythingIn(join(folder, 'actions'))).not.toMatch(/hunter2|staple/);
  });

  test('attaches the recording to the report', () => {
    const { attachments, annotations } = ran.named('dialogs');
    expect(readFileSync(attachments[0]?.path ?? '', 'utf8')).toMatch(/^<!doctype html>/i);
    expect(annotations).toEqual([{ type: 'shadowlab recording', description: recorded('actions', 'dialogs').path }]);
  });

  test('follows pop-ups, dialogs, handlers and content that a test sets', async () => {
    const [, , wave, greet] = await recorded('actions', 'a pop-up and its opener').afters();
    expect([wave, greet]).toEqual([expect.stringContaining('Waved'), expect.stringContaining('greeted')]);
    expect(recorded('actions', 'dialogs').actions.slice(1).join().replaceAll('tap button ', '')).toBe(
      '"Ask","Cancel","Ask","OK"',
    );
    expect(recorded('actions', 'a handler that acts within an action').actions.slice(1)).toEqual([
      'tap button "Got it"',
      'tap button "Go"',
    ]);
    expect(recorded('actions', 'a file chooser').actions.slice(1)).toEqual(['tap button "Photo"', 'upload me.png']);
    expect(await recorded('actions', 'content that the test sets').afters()).toEqual([
      expect.stringContaining('"Set"'),
    ]);
  });

  test("without Chromium's protocol it records and guards actions, and says that requests are not judged", () => {
    const title = "a browser without Chromium's protocol";
    expect(recorded('actions', title).turns[0]?.after?.screenshot).toBeDefined();
    expect(ran.named(title).annotations[1]?.description).toContain('not the requests');
    expect(ran.stdout + ran.stderr).toContain('not the requests');
  });

  test('settles until the next action, and doubts a capture that is cut short or meddled with', async () => {
    expect((await recorded('actions', 'a spinner is seen, and the result is captured').afters())[1]).toContain('Ready');
    const { turns } = recorded('actions', 'an action that does not wait');
    expect(turns[1]?.doubts).toEqual([expect.stringContaining('a timer of 4900 ms')]);
    expect(turns[3]?.doubts).not.toEqual([]);
  });
});

test("leaves Playwright's steps, errors and locations as they are", { timeout: SLOW }, async () => {
  const gist = ({ title, status, steps, errors }: Ran) => ({
    title,
    status,
    steps,
    errors: errors.map((error) => [error.split('\n')[0], error.split('\n').at(-1)]),
  });
  const plain = await run('failures', ['failures'], { PLAIN: '1' });
  const shadowed = await run('failures', ['failures']);
  expect(plain.tests.filter(({ status }) => status === 'failed')).toHaveLength(6);
  expect(shadowed.tests.map(gist)).toEqual(plain.tests.map(gist));
  expect(recorded('failures', 'missing').status).toBe('failed');
});

describe('the guard', () => {
  let ran: Awaited<ReturnType<typeof run>>;
  beforeAll(async () => {
    ran = await run('guard', ['guard']);
  }, SLOW);

  test('stops every way of pressing, and lets through only what is allowed', () => {
    expect(ran.named('ways to press').errors).toEqual([]);
    expect(ran.posts).toEqual(['/hit/frame', '/hit/frame']);
    expect(ran.named('a payment').errors).toEqual([
      expect.stringMatching(/locator.click: The guard stopped.*at guard.spec.ts:\d+$/s),
    ]);
    expect(recorded('guard', 'a payment').status).toBe('stopped');
  });

  test('fails a test for a request that comes after its last action, unless the test answers that itself', () => {
    expect(ran.named('a late request').errors).toEqual([expect.stringContaining('stopped the request POST')]);
    expect(ran.named('a request that the test answers itself').errors).toEqual([]);
  });

  test("puts a request down to its own context's action", () => {
    expect(ran.named('two contexts').errors).toEqual([]);
    expect(recorded('guard', 'two contexts').turns.map(({ outcome }) => outcome)).toEqual(['done', 'done']);
    expect(recorded('guard', 'two contexts (context 2)').turns[1]?.refusedRequest).toContain('/api/charges');
  });

  test('records a retry apart, on a page that outlives its tests', () => {
    expect(recorded('guard', 'one page for all › allowed on a retry (retry 1)').actions).toEqual([
      'tap button "Buy now"',
    ]);
  });

  test('reports what it would stop, and then goes by the exceptions', { timeout: SLOW }, async () => {
    const only = ['guard', '-g', 'a payment'];
    const reporting = await run('adopt', only, { SHADOWLAB_GUARD: 'report' });
    expect(reporting.status).toBe(0);
    expect(reporting.stdout + reporting.stderr).toMatch(/would have stopped:\n.*Pay now/);
    copyFileSync(join(folder, 'adopt/proposed-exceptions.yaml'), join(folder, 'accepted.yaml'));
    const excepted = await run('adopt', only, { SHADOWLAB_EXCEPTIONS: 'accepted.yaml' });
    expect([excepted.status, excepted.posts]).toEqual([0, ['/hit/pay']]);
    expect(recorded('adopt', 'a payment').turns[1]?.allowedBy).toEqual([{ category: 'payment', by: 'exception' }]);
  });
});

test('a model that never answers leaves its predictions for later', { timeout: SLOW }, async () => {
  const server = await model(() => ({ delayMs: 10 * SLOW }));
  const env = { SHADOWLAB_MODEL: 'scripted', OPENAI_BASE_URL: server.baseUrl };
  expect((await run('slow', ['actions', '-g', 'dialogs'], env)).status).toBe(0);
  expect(server.requests.length).toBeGreaterThan(0);
  const { turns, status } = recorded('slow', 'dialogs');
  expect([status, ...turns.map(({ predictions }) => predictions.size)]).toEqual(['complete', 0, 0, 0, 0, 0]);
});

test('shadow(page) records and guards one context of a script, on its own Playwright', { timeout: SLOW }, async () => {
  const { stdout, stderr } = await node(folder, ['script.mjs'], { APP_URL: `${app.url}/` });
  expect(JSON.parse(stdout || '{}'), stderr).toEqual({
    isSame: true,
    stop: 'GuardStopError',
    requestStops: ['GuardStopError'],
    copies: 1,
    hasRunner: false,
  });
  const { actions, status } = recorded('by-script', 'by script');
  expect([status, ...actions]).toEqual([
    'stopped',
    'type "SPRING" into textbox "Coupon"',
    'tap button "Pay now"',
    'tap button "Hmm"',
  ]);
  expect(app.hits('/api/payments')).toBe(0);
});

test('a page stays guarded if another closes while its recording starts', { timeout: SLOW }, async () => {
  const { stdout, stderr } = await node(folder, ['crawler.mjs'], { APP_URL: `${app.url}/` });
  expect(stdout, stderr).toBe('GuardStopError\nGuardStopError\n');
  for (const name of ['second', 'third'])
    expect(recorded('by-crawler', name).actions).toEqual(['tap button "Pay now"']);
});
