import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli, everythingIn, model, ROOT, reporting, scratch, shown, site, write } from '../support/lab.js';

const COUNTER = `<button onclick="out.textContent = 'Count ' + ++n">More</button><input aria-label="Note"><p id="out">Count 0</p><script>let n = 0</script>`;

async function record(pages, steps, args = [], options = {}) {
  const server = await site(pages);
  const cwd = options.cwd ?? scratch();
  write('flow.yaml', `url: ${server.url}\n${steps.includes('---') ? '' : '---\n'}${steps}`, cwd);
  return {
    server,
    out: join(cwd, 'recordings'),
    ...(await cli(['record', 'flow.yaml', ...args], { ...options, cwd })),
  };
}

test('a flow with loops, conditions, subflows and variables runs, with one line for each turn', async () => {
  const cwd = scratch();
  write('note.yaml', '- inputText: { text: "${WHO} ${ZIP}", into: Note }', cwd);
  const { status, stdout, stderr, out } = await record(
    COUNTER,
    `env: { ZIP: 0123 }
---
- repeat: { times: 2, commands: [{ tapOn: More }] }
- repeat: { while: { notVisible: Count 3 }, commands: [{ tapOn: More }] }
- runFlow: { when: { visible: Nowhere }, commands: [{ tapOn: More }] }
- runFlow: { when: { platform: Android }, commands: [{ tapOn: More }] }
- runFlow: { file: note.yaml, env: { WHO: "\${NAME}" } }
- tapOn: { text: Nowhere, optional: true }
- hideKeyboard
- waitForAnimationToEnd
- assertVisible: Count 3`,
    ['-e', 'NAME=Kepler-452'],
    { cwd },
  );
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^recordings.\S+ {2}complete, 4 turns; memory: drift/)]);
  expect(stderr.match(/^ +\d+ {2}/gm)).toHaveLength(4);
  const [{ turns }] = await shown(out);
  expect(turns[3]).toMatchObject({
    index: 4,
    platform: 'web',
    action: { type: 'inputText', text: '${NAME} 0123' },
    guard: { verdict: 'safe', category: null, reasons: [] },
  });
  expect(stderr + everythingIn(out)).not.toContain('Kepler');
});

test('a mistake is reported before any browser starts', async () => {
  const { status, stderr, server } = await record(COUNTER, '- tapOn: More\n- tapon: More', [], {
    env: { SHADOWLAB_BROWSER: '/nowhere' },
  });
  expect([status, stderr, server.requests]).toEqual([2, expect.stringMatching(/flow\.yaml:4:3.*tapOn/s), []]);
});

test.for([
  [['--allow', 'paymnet'], 'Did you mean "payment"'],
  [['--model', 'other'], 'No server is named'],
  [['--concurrency', '0'], 'whole number'],
  [['--memory', 'none'], 'no such'],
])('%j is bad input', async ([args, message]) => {
  const { status, stderr, server } = await record(COUNTER, '- tapOn: More', args, { env: { OPENAI_BASE_URL: '' } });
  expect([status, stderr, server.requests]).toEqual([2, expect.stringContaining(message), []]);
});

test('a failed step exits 1 with its place, and keeps the turns before it', async () => {
  const { status, stderr, out } = await record(
    COUNTER,
    '- tapOn: More\n- extendedWaitUntil: { visible: Count 7, timeout: 100 }',
  );
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/flow\.yaml:4:3: No element matches "Count 7".*Count 1/s),
  ]);
  expect(await shown(out)).toMatchObject([{ status: 'failed', turns: [{ outcome: 'done' }] }]);
});

test('a stop exits 3 and says what would allow it, also in an optional step', async () => {
  const page = reporting('Pay now', '/paid');
  const stopped = await record(page, '- tapOn: { text: Pay now, optional: true }');
  expect([stopped.status, stopped.stderr, stopped.server.hits('/paid')]).toEqual([
    3,
    expect.stringContaining('allow: payment'),
    0,
  ]);
  const allowed = await record(page, '- tapOn: Pay now', ['--allow', 'payment']);
  expect([allowed.status, allowed.server.hits('/paid')]).toEqual([0, 1]);
});

test('a model profile names its predictions, and --no-wait stores them all', async () => {
  const scripted = await model(() => ({ delayMs: 1500, reasoning: 'Thinking' }));
  const cwd = scratch();
  write('shadowlab.yaml', `models:\n  mine:\n    model: scripted\n    baseUrl: ${scripted.baseUrl}`, cwd);
  const { stdout } = await record(
    COUNTER,
    '- tapOn: { text: More, repeat: 4 }',
    ['--model', 'mine', '--no-wait', '--json'],
    { cwd },
  );
  expect(JSON.parse(stdout).turns.map(({ predictions }) => predictions)).toMatchObject(
    Array(4).fill([{ model: 'mine', status: 'ok', reasoning: 'Thinking' }]),
  );
  expect(scripted.peakConcurrency).toBeGreaterThan(1);
});

test("a screen's terminal escapes are printed as text", async () => {
  const { stderr } = await record(
    `<button id="b"></button><script>b.textContent = 'Go\\x1b[2J\\x9b'</script>`,
    '- tapOn: { id: b }',
  );
  expect(stderr).toContain('Go\\u001b[2J\\u009b');
});

describe('sites', () => {
  const SERVER = `require('node:http').createServer((request, response) => {
    response.setHeader('content-type', 'text/html');
    response.end('<button>Go</button><p>Cookie ' + (request.headers.cookie ?? 'none') + ' at port ' + process.env.PORT + '</p>');
  }).listen(process.env.PORT, '127.0.0.1')`;

  function profile(start, steps) {
    const cwd = scratch();
    write('server.cjs', SERVER, cwd);
    write(
      'me.login.json',
      JSON.stringify({ cookies: [{ name: 'who', value: 'me', domain: '127.0.0.1', path: '/' }], origins: [] }),
      cwd,
    );
    write('app.yaml', `url: http://127.0.0.1:\${PORT}\nstart: ${start}\nlogin: me.login.json\nviewport: 800x600`, cwd);
    write('flow.yaml', `site: ./app.yaml\n---\n${steps}`, cwd);
    return cwd;
  }
  const isUp = (url) =>
    fetch(url).then(
      () => true,
      () => false,
    );

  test('a site is started, opened with its login, and stopped', async () => {
    const { stdout } = await cli(['record', 'flow.yaml', '--json'], { cwd: profile('node server.cjs', '- tapOn: Go') });
    const { after } = JSON.parse(stdout).turns[0];
    expect([after.text, await isUp(after.url)]).toEqual([expect.stringContaining('Cookie who=me'), false]);
  });

  test('a start command that fails shows its output', async () => {
    const { status, stderr } = await cli(['record', 'flow.yaml'], { cwd: profile('node missing.cjs', '- tapOn: Go') });
    expect([status, stderr]).toEqual([1, expect.stringContaining('Cannot find module')]);
  });

  test('Ctrl-C keeps the turns and stops the site', async () => {
    const cwd = profile('node server.cjs', '- tapOn: Go\n- extendedWaitUntil: { visible: Never, timeout: 50000 }');
    const onStart = (child) => child.stderr.on('data', (text) => text.includes('tap button') && child.kill('SIGINT'));
    const { status } = await cli(['record', 'flow.yaml'], { cwd, onStart });
    const [recording] = await shown(join(cwd, 'recordings'));
    expect([status, recording.status, await isUp(recording.turns[0].after.url)]).toEqual([130, 'interrupted', false]);
  });

  test('the site ends even if the command is killed outright', async () => {
    const cwd = profile('node server.cjs', '- tapOn: Go\n- extendedWaitUntil: { visible: Never, timeout: 50000 }');
    const onStart = (child) => child.stderr.on('data', (text) => text.includes('tap button') && child.kill('SIGKILL'));
    await cli(['record', 'flow.yaml'], { cwd, onStart });
    const [recording] = await shown(join(cwd, 'recordings'));
    expect(recording.status).toBe('interrupted');
    await expect.poll(() => isUp(recording.turns[0].after.url), { timeout: 10_000 }).toBe(false);
  });

  test("the shop's account is deleted through its profile and flow", async () => {
    const options = { cwd: scratch(), env: { SHOP_PASSWORD: 'long enough' } };
    const { status, stdout } = await cli(['record', join(ROOT, 'sites/shop/flows/delete-account.yaml')], options);
    expect([status, stdout]).toEqual([0, expect.stringContaining('complete, 6 turns')]);
  });
});

test('a run goes on when the reader of its progress leaves, as head does', async () => {
  const onStart = (child) => child.stderr.once('data', () => child.stderr.destroy());
  const { status, stdout } = await record(COUNTER, '- tapOn: More\n'.repeat(3), [], { onStart });
  expect([status, stdout]).toEqual([0, expect.stringContaining('complete, 3 turns')]);
});

test('the demo names an --out that is a file', async () => {
  const out = write('taken', '');
  expect(await cli(['demo', '--out', out])).toMatchObject({
    status: 2,
    stderr: `${out} is a file. Recordings go into a folder.\n`,
  });
});

test('the demo learns the shop, sees it change, and pays nothing unasked', async () => {
  const cwd = scratch();
  const { status, stdout } = await cli(['demo'], { cwd });
  const [first, second, third] = [...stdout.matchAll(/^Drift [\d.]+, skill (-?[\d.]+)\.$/gm)].map(([, skill]) =>
    Number(skill),
  );
  expect([status, stdout]).toEqual([
    0,
    expect.stringContaining('3 allowed payments from runs 1 to 3, and 0 from this one'),
  ]);
  expect(second).toBeGreaterThan(0.95);
  expect(Math.max(first, third)).toBeLessThan(0.9);
  expect(readdirSync(join(cwd, 'recordings'))).toHaveLength(1);
});

test('doctor passes here, and names a missing browser and a model that is down', async () => {
  expect((await cli(['doctor', '--model', 'scripted', '--base-url', (await model()).baseUrl])).status).toBe(0);
  const closed = await model();
  await closed.close();
  const { status, stdout } = await cli(['doctor', '--model', 'scripted', '--base-url', closed.baseUrl], {
    env: { SHADOWLAB_BROWSER: '/nowhere' },
  });
  expect([status, stdout]).toEqual([1, expect.stringMatching(/FAIL +browser.*FAIL +model/s)]);
});
