import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join, relative } from 'node:path';
import { Queue } from 'bullmq';
import { expect, onTestFinished, test } from 'vitest';
import { freePort } from '../../src/drivers/process.js';
import { until, writeFiles } from '../support/fleet.js';
import { everythingIn, scratch } from '../support/lab.js';
import { finished, project, queue, verdictsIn } from './rig.js';

const FORM = `<label>Password <input type="password"></label><label>Town <input id="town"></label>
  <label>Photo <input type="file"></label><p>Badge EMP-123456</p><button>Archive</button><button>Delete account</button>
  <button onclick="report()">Check</button>
  <script>
    async function report() {
      const [password, town, photo] = document.querySelectorAll('input');
      const [file] = photo.files;
      await fetch('/got', { method: 'POST', body: [password.value, town.value, file.name, await file.text()].join() });
    }
  </script>`;

/** The recordings on a machine, byte for byte. */
function filesOf(machine) {
  const entries = readdirSync(join(machine, 'recordings'), { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  const files = paths.map((path) => [relative(machine, path), readFileSync(path, 'base64')]);
  return Object.fromEntries(files.filter(([path]) => !path.includes('.runs')));
}

test('subflows, uploads and rules travel, secrets and commands do not, and recordings come back whole', async () => {
  const { server, folder } = await project({}, { '/form': FORM });
  const start = (title) => `url: http://127.0.0.1:\${PORT}\nstart: node ${title}.cjs\n`;
  writeFiles(folder, {
    'shadowlab.yaml': 'guard: { stop: [Archive] }\nredact: { patterns: ["EMP-[0-9]{6}"] }',
    'sites/form.yaml': `url: ${server.url}/form\nlocale: de`,
    'sites/own.yaml': start('submitters-command'),
    'flows/form.yaml': 'site: form\npublic: [TOWN]\n---\n- runFlow: parts/fill.yaml\n- tapOn: Check',
    'flows/parts/fill.yaml': `- inputText: { text: "\${PASSWORD}", into: Password }
- inputText: { text: "\${TOWN}", into: Town }
- upload: { file: ../../photo 1.txt, into: Photo }`,
    'flows/own.yaml': 'site: own\nurl: /cart\n---\n- assertVisible: The worker at /cart',
    'flows/archive.yaml': `url: ${server.url}/form\n---\n- tapOn: Archive`,
    'flows/greedy.yaml': `url: ${server.url}/form\n---\n- inputText: { text: "\${OTHER}", into: Town }`,
    'flows/phone.yaml': 'appId: com.example.app\n---\n- back',
    'photo 1.txt': 'a sunset',
  });
  const { redis, submit, worker } = await queue();
  const traffic = [];
  const monitor = await redis.monitor();
  onTestFinished(() => monitor.disconnect());
  monitor.on('monitor', (_time, words) => traffic.push(words.join(' ')));
  const { cwd } = await worker(['--secret', 'PASSWORD', '--name', 'rack'], {
    env: { PASSWORD: 'workers-hunter2', OTHER: 'not-for-flows', TOWN: 'Elsewhere' },
    files: {
      'sites/own.yaml': start('own'),
      'sites/own.cjs': `require('http').createServer((q, r) => r.setHeader('content-type', 'text/html').end('<p>The worker at ' + q.url)).listen(process.env.PORT, '127.0.0.1')`,
    },
  });

  const run = submit(folder, ['--junit', 'junit.xml', '--worker-timeout', '4', '--json'], {
    TOWN: 'Graz',
    PASSWORD: 'submitters-hunter2',
  });
  expect(await run.ended, run.stderr).toBe(3);
  expect(verdictsIn(folder)).toEqual({
    form: 'passed',
    own: 'passed',
    archive: expect.stringMatching(/^flows\/archive.yaml:3:3: The guard stopped/),
    greedy: 'No worker can run it: rack lacks --secret OTHER.',
    phone: 'No worker can run it: rack lacks a phone that is ready.',
  });
  expect(server.requests.find(({ path }) => path === '/got').body).toBe('workers-hunter2,Graz,photo 1.txt,a sunset');
  expect(run.stderr).not.toContain('Warning');
  expect(run.stdout.trim().split('\n')).toHaveLength(3);
  expect(filesOf(folder)).toEqual(filesOf(cwd));
  expect(everythingIn(join(folder, 'recordings'))).not.toMatch(/hunter2|EMP-123456/);
  expect(traffic.join('\n')).toContain('a sunset');
  expect(traffic.join('\n')).not.toMatch(/hunter2|not-for-flows|submitters-command|key of the test suite/);
  expect(await redis.keys('*')).toEqual([]);
});

test('a worker follows no path or command in a job, and reads no variable that it was not given', async () => {
  const { server, folder } = await project({ plain: ['tapOn: One'] }, { '/form': FORM });
  const step = (fields) => ({ commands: [{ kind: 'step', place: 'here', step: fields }] });
  const profile = { url: 'http://127.0.0.1:${PORT}', start: 'touch ran' };
  const changes = {
    upload: step({ command: 'upload', files: ['private.txt'] }),
    site: step({ command: 'switchTo', site: './sites/other.yaml' }),
    file: { env: { A: 'fi' }, target: { url: '${A}le:///private.txt' } },
    start: { target: { site: '0' }, sites: { 0: { name: 'x', profile, rules: {} } } },
    variable: { goal: '${OTHER}' },
    nonsense: { commands: 7 },
  };
  const plain = readFileSync(join(folder, 'flows/plain.yaml'));
  writeFiles(folder, Object.fromEntries(Object.keys(changes).map((name) => [`flows/${name}.yaml`, plain])));
  const { redis, submit, worker } = await queue();
  const run = submit(folder, ['--junit', 'junit.xml']);
  await run.says('No worker is running');
  const [id] = await redis.hkeys('shadowlab:runs');
  const lane = new Queue('lane1', { connection: redis, prefix: `shadowlab:${id}` });
  for (const job of await lane.getJobs()) await job.updateData({ ...job.data, ...changes[job.data.name] });
  await lane.close();

  const { cwd } = await worker([], { env: { OTHER: 'not-for-flows' }, files: { 'private.txt': 'mine' } });
  expect(await run.ended).toBe(1);
  expect(verdictsIn(folder)).toEqual({
    plain: 'passed',
    upload: expect.stringContaining('that it does not carry'),
    site: expect.stringContaining('that it does not carry'),
    file: expect.stringContaining('only http and https'),
    start: expect.stringContaining('Add start, or write the port'),
    variable: expect.stringContaining('secret OTHER'),
    nonsense: expect.stringContaining('not one that this release'),
  });
  expect(existsSync(join(cwd, 'ran'))).toBe(false);
  expect(server.hits('/')).toBe(1);
});

test('what must not travel is refused, by its place and without its value, before Redis is asked', async () => {
  const flow = (header, steps) => `url: http://127.0.0.1:1\n${header}\n---\n${steps}`;
  const folder = writeFiles(scratch(), {
    'flows/typed.yaml': flow('', '- tapOn: Password\n- inputText: hunter2!'),
    'flows/named.yaml': flow('env: { WORD: hunter2 }', '- inputText: { text: "${WORD}", into: Passwort }'),
    'flows/card.yaml': flow('', '- inputText: 4242 4242 4242 4242'),
    'flows/link.yaml': flow('', '- openLink: http://me:hunter2@127.0.0.1:1/'),
    'flows/page.yaml': 'url: file:///page.html\n---\n- back',
    'flows/large.yaml': flow('', '- upload: ../large.bin'),
    'flows/public.yaml': flow('public: [UNSET_COUNT]', '- repeat: { times: "${UNSET_COUNT}", commands: [back] }'),
    'flows/fine.yaml': flow('', '- inputText: { text: ada@example.com, into: Email }\n- inputText: "${ANY}"'),
    'flows/declared.yaml': flow('env: { CVC: 737 }\npublic: [CVC]', '- inputText: { text: "${CVC}", into: CVC }'),
    'large.bin': new Uint8Array(33 * 2 ** 20),
  });
  const args = ['record', 'flows', '--queue', `redis://127.0.0.1:${await freePort()}`];
  const { status, stderr } = await finished(args, folder);
  expect(status).toBe(2);
  expect(stderr.trim().split('\n')).toEqual([
    expect.stringMatching(/^flows\/card.yaml:4:3: The card number written here/),
    expect.stringMatching(/^flows\/large.yaml:4:3: large.bin .* larger than 32 MB/),
    expect.stringMatching(/^flows\/link.yaml:4:3: The password/),
    expect.stringMatching(/^flows\/named.yaml:4:3: The password/),
    expect.stringMatching(/^flows\/page.yaml: A worker opens no file: URL/),
    expect.stringMatching(/^flows\/public.yaml: The public variable UNSET_COUNT is not set/),
    expect.stringMatching(/^flows\/typed.yaml:5:3: The password/),
  ]);
  const given = await finished([...args, '-e', 'CARD=hunter2'], folder);
  expect(given).toMatchObject({ status: 2, stderr: expect.stringContaining('--secret NAME') });
  expect(stderr + given.stderr).not.toMatch(/hunter2|4242/);
  expect(existsSync(join(folder, 'recordings'))).toBe(false);
});

test('a Redis that is down, silent or locked gets a clear error that holds no password', async () => {
  const { folder } = await project({ a: ['tapOn: One'] });
  const { port } = await queue(['--requirepass', 'right-hunter2']);
  const silent = createServer((socket) => socket.on('error', () => {})).listen(0, '127.0.0.1');
  onTestFinished(() => void silent.close());
  await until(() => silent.listening);
  const cases = [
    [`redis://:hunter2@127.0.0.1:${await freePort()}`, 1, 'nothing listens there'],
    [`redis://:hunter2@127.0.0.1:${silent.address().port}`, 1, 'no answer within'],
    [`redis://:hunter2@127.0.0.1:${port}`, 1, 'the password is missing or wrong'],
    [`redis://:right-hunter2@127.0.0.1:${port}/99`, 1, 'DB index is out of range'],
    [`redis://127.0.0.1:${port}#hunter2@127.0.0.1`, 2, '--queue takes a URL'],
  ];
  for (const [position, [url, status, message]] of cases.entries()) {
    const run = await finished([...(position % 2 ? ['worker'] : ['record', 'flows']), '--queue', url], folder);
    expect(run).toEqual({ status, stdout: '', stderr: expect.stringContaining(message) });
    expect(run.stderr).not.toContain('hunter2');
  }
  const args = ['record', 'flows', '--queue', `redis://127.0.0.1:${port}`, '--worker-timeout', '1'];
  const alone = await finished(args, folder, { SHADOWLAB_QUEUE_PASSWORD: 'right-hunter2' });
  expect(alone).toMatchObject({ status: 1, stderr: expect.stringContaining('No worker is running') });
});
