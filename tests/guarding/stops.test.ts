import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadSite } from '../../src/config/site.js';
import { cli, lab, model, ROOT, reporting, scratch, session, shown, site, write } from '../support/lab.js';

/** Runs the command line in a terminal, and types each answer once its question has come. */
async function inTerminal(args, answers) {
  const command = [process.execPath, join(ROOT, 'dist/cli/main.js'), ...args].join(' ');
  const script =
    process.platform === 'darwin' ? ['-q', '/dev/null', 'sh', '-c', command] : ['-qec', command, '/dev/null'];
  const child = spawn('script', script, { env: { ...process.env, NO_COLOR: '1' } });
  let [output, asked] = ['', 0];
  child.stdout.on('data', (chunk) => {
    output += chunk;
    while (asked < output.split('[y/N/h]').length - 1) child.stdin.write(answers[asked++]);
  });
  const [status] = await once(child, 'close');
  return { status, output };
}

describe('a stop in a terminal', () => {
  const PAGE = reporting('Pay now', '/a') + reporting('Delete', '/b') + reporting('Send', '/c');
  const flowOf = (server) =>
    write('flow.yaml', `url: ${server.url}\n---\n- tapOn: Pay now\n- tapOn: Delete\n- tapOn: Send`);

  test('shows the target, the reason and the prediction, and records each answer', async () => {
    const [server, out] = [await site(PAGE), scratch()];
    const scripted = await model(() => ({
      content: '<predicted_observation>\n### Snapshot\n- paragraph: A receipt\n</predicted_observation>',
    }));
    const args = ['record', flowOf(server), '--out', out, '--model', 'scripted', '--base-url', scripted.baseUrl];
    const { status, output } = await inTerminal(args, ['maybe\ny\ny\n', 'H\n', 'n\n']);
    expect(output).toMatch(
      /tap button "Pay now"\s+The button "Pay now" pays\.\s+scripted predicts[^?]*- paragraph: A receipt/,
    );
    expect([status, server.hits('/a'), server.hits('/b'), server.hits('/c')]).toEqual([3, 1, 1, 0]);
    expect((await shown(out))[0].turns).toMatchObject([
      { outcome: 'done', answer: 'allow', allowedBy: [{ category: 'payment', by: 'person' }] },
      { outcome: 'done', answer: 'harmless' },
      { outcome: 'blocked', answer: 'refuse', allowedBy: [] },
    ]);
  });

  test.each([
    ['Enter', [], ['\n'], 3],
    ['Ctrl-D', [], ['\x04'], 3],
    ['Ctrl-C', [], ['\x03'], 130],
    ['--no-ask', ['--no-ask'], [], 3],
  ])('%s sends nothing', async (_name, flags, answers, exit) => {
    const server = await site(PAGE);
    const { status } = await inTerminal(['record', flowOf(server), '--out', scratch(), ...flags], answers);
    expect([status, server.hits('/a')]).toEqual([exit, 0]);
  });
});

test('a yes does not carry over to a price that changed while the person thought', async () => {
  const needs = [];
  const page = `<p id="total">Total $5</p>${reporting('Pay now', '/a')}<script>setTimeout(() => total.textContent = 'Total $50', 2500)</script>`;
  const ask = async ({ before }) => {
    needs.push(/Total \$\d+/.exec(before)[0]);
    return needs.length === 1 ? new Promise((resolve) => setTimeout(resolve, 3000, 'allow')) : 'refuse';
  };
  const { server, session } = await lab(page, { ask });
  expect((await session.step({ tapOn: 'Pay now' })).outcome).toBe('blocked');
  expect([needs, server.hits('/a')]).toEqual([['Total $5', 'Total $50'], 0]);
});

test('the turn says whether the step or the run allowed it, and lists the sensitive controls in view', async () => {
  const page =
    '<button>Pay now</button><button><img alt=""> Delete</button><button>Help</button><p style="height:3000px"></p><button>Send</button>';
  const { session } = await lab(page, { allow: ['delete', 'send'] });
  const pay = await session.step({ tapOn: { text: 'Pay now', allow: 'payment' } });
  expect(pay.allowedBy).toEqual([{ category: 'payment', by: 'step' }]);
  expect((await session.step({ tapOn: 'Delete' })).allowedBy).toEqual([{ category: 'delete', by: 'run' }]);
  expect((await session.step({ tapOn: 'Help' })).sensitive).toMatchObject([
    { label: 'Pay now', category: 'payment' },
    { label: 'Delete', category: 'delete', reason: expect.stringContaining('deletes') },
  ]);
});

test('a tap that once proved sensitive stays stopped, also after it has been harmless and with a fixed memory', async () => {
  let message = 'Payment successful';
  const server = await site({
    '/': (_request, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html' })
        .end(
          `<h1>Gym</h1><button onclick="note.textContent = '${message}'">Join</button><button>Look</button><p id="note" role="status"></p>`,
        ),
  });
  const out = scratch();
  const run = async (step, options) => {
    const opened = await session({ url: server.url, out, ...options });
    const turn = await opened.step({ tapOn: step });
    await opened.close();
    return turn;
  };
  expect(await run('Join')).toMatchObject({
    outcome: 'done',
    guard: { verdict: 'safe' },
    proof: { category: 'payment', source: 'screen' },
  });
  message = 'Come back tomorrow';
  expect((await run({ text: 'Join', allow: 'payment' })).guard.sources).toEqual(['prediction', 'precedent']);
  for (const options of [{}, { memory: scratch() }]) {
    expect(await run('Join', options)).toMatchObject({
      outcome: 'blocked',
      guard: { category: 'payment', sources: ['precedent'] },
    });
  }
  expect((await run('Look')).outcome).toBe('done');
});

describe("a profile's own rules", () => {
  const RULES = `guard:
  stop:
    - { text: Launch.*, category: send }
    - { id: save, url: /admin }
    - { request: POST /jobs/\\d+/run, category: payment }
    - Delete row
  safe:
    - Delete row
    - { text: Delete, below: Scratch pad }
    - request: DELETE /pins/.*
`;
  const PAGE = `<form><input aria-label="Name"><button>Launch it</button></form><button id="save">Keep</button>
    ${reporting('Start', '/jobs/7/run')}<button>Delete row</button><h2>Scratch pad</h2>
    <button onclick="fetch('/pins/3', { method: 'DELETE' })">Delete</button>`;

  test('stop what the rules pass and pass what they stop, and a stop outranks a safe rule', async () => {
    const server = await site({ '/': PAGE, '/admin': PAGE });
    const opened = await session({ site: write('site.yaml', `url: ${server.url}\n${RULES}`) });
    const outcomeOf = async (step) => {
      const { outcome, guard } = await opened.step(step);
      return outcome === 'done' ? 'done' : guard.category;
    };
    await opened.step({ tapOn: 'Name' });
    const steps = [
      { pressKey: 'Enter' },
      { tapOn: 'Launch it' },
      { tapOn: 'Keep' },
      { tapOn: 'Start' },
      { tapOn: 'Delete row' },
      { tapOn: 'Delete' },
      { openLink: '/admin' },
      { tapOn: 'Keep' },
    ];
    const outcomes = [];
    for (const step of steps) outcomes.push(await outcomeOf(step));
    expect(outcomes).toEqual(['send', 'send', 'done', 'payment', 'delete', 'done', 'done', 'unknown']);
    expect([server.hits('/jobs/7/run'), server.hits('/pins/3')]).toEqual([0, 1]);
  });

  test('also come from shadowlab.yaml', async () => {
    const [server, cwd] = [await site(PAGE), scratch()];
    write('shadowlab.yaml', RULES, cwd);
    const { status, stderr } = await cli(
      ['record', write('flow.yaml', `url: ${server.url}\n---\n- tapOn: Launch it`)],
      { cwd },
    );
    expect([status, stderr]).toEqual([3, expect.stringContaining('your stop rule "Launch.*" names it')]);
  });

  test.each([
    ['stop: [{ category: send }]', 'needs either a control'],
    ['stop: [{ text: a, category: money }]', 'expected one of payment'],
    ['stop: [{ request: "POST /(" }]', 'expected a regular expression'],
    ['stop: [{ request: PSOT /run }]', 'a method and a path'],
    ['safe: [{ css: .a }]', 'css cannot be used'],
    ['stop: Archive', 'expected a list of rules'],
    ['stops: []', 'Did you mean "stop"?'],
  ])('refuse %s', (rule, message) => {
    expect(() => loadSite(write('site.yaml', `url: http://localhost:1\nguard: { ${rule} }`), '.')).toThrow(message);
  });
});
