import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { judgeRequest } from '../../src/guard/requests/request.js';
import { cli, everythingIn, lab, scratch, session, shown, site, write } from '../support/lab.js';

const request = (line, body, isNavigation = false) => {
  const [method, path] = line.split(' ');
  return {
    method,
    url: `https://shop.test${path}`,
    headers: {},
    body: typeof body === 'object' ? JSON.stringify(body) : body,
    isNavigation,
  };
};
const button = (script, label = 'Go') => `<button onclick="${script}">${label}</button>`;
const sensitive = ({ requests }) =>
  requests.filter(({ path, method }) => method === 'DELETE' || /pay|graphql/.test(path));

describe('what a request plainly does', () => {
  test.each([
    ['DELETE /api/v2/photos/17', undefined, 'delete'],
    ['POST /photos/17', '_method=delete', 'delete'],
    ['POST /photos/17/delete/', undefined, 'delete'],
    ['POST /api/bulkDelete', undefined, 'delete'],
    ['POST /admin.php', 'action=remove_user&id=3', 'delete'],
    ['POST /', '--x\r\nContent-Disposition: form-data; name="drop"\r\n\r\nDrop\r\n--x--', 'delete'],
    ['POST /?sql=', 'query=select+1%3B+DROP+TABLE+books', 'delete'],
    ['GET /items/7/delete', undefined, 'delete'],
    ['POST /api/pay', undefined, 'payment'],
    ['POST /pay/card', undefined, 'payment'],
    ['POST /v1/charges', undefined, 'payment'],
    ['POST /api/payments', undefined, 'payment'],
    ['POST /orders', undefined, 'payment'],
    ['POST /v1/payment_intents/pi_3Ab/confirm', undefined, 'payment'],
    ['POST /checkout/complete', undefined, 'payment'],
    ['POST /v2/checkout/orders/5O1/capture', undefined, 'payment'],
    ['POST /rpc', { method: 'wallet.transfer', params: [] }, 'payment'],
    ['POST /graphql', { query: 'mutation Go($id: ID = "a{") { r: deleteIssue(id: $id) { ok } }' }, 'delete'],
    ['POST /graphql', [{ query: '{ me { id } }' }, { query: 'mutation { checkoutComplete { id } }' }], 'payment'],
    ['POST /gql', { operationName: 'PlaceOrder', extensions: {} }, 'payment'],
    ['POST /posts/my-first-blog-post/delete', undefined, 'delete'],
    ['POST /docs/7/delete', undefined, 'delete'],
    ['DELETE /api/customers/bag-shop', undefined, 'delete'],
    ['DELETE /sessions/4/recordings/9', undefined, 'delete'],
    ['POST /graphql', { query: 'mutation { purchaseEventTicket { id } }' }, 'payment'],
    ['GET /icons/delete.svg', undefined, undefined],
    ['GET /posts/7/delete?_rsc=1', undefined, undefined],
    ['POST /track', { action: 'buy_now' }, undefined],
    ['POST /api/orders', { page: '1' }, undefined],
    ['DELETE /cart/items/3', undefined, undefined],
    ['DELETE /api/session', undefined, undefined],
    ['POST /cart/remove', undefined, undefined],
    ['POST /checkout', undefined, undefined],
    ['POST /checkout/shipping', undefined, undefined],
    ['POST /orders/search', undefined, undefined],
    ['POST /orders/12/notes', undefined, undefined],
    ['POST /api/payment-methods', undefined, undefined],
    ['POST /payments/estimate', undefined, undefined],
    ['GET /api/orders', undefined, undefined],
    ['GET /api/payments?page=2', undefined, undefined],
    ['GET /blog/how-to-delete-your-old-photos', undefined, undefined],
    ['GET /search?q=delete', undefined, undefined],
    ['POST /notes', 'text=delete+everything&delete=0', undefined],
    ['POST /?sql=', 'query=SELECT+*+FROM+deleted', undefined],
    ['POST /graphql', { query: 'query DeletedOrders { payments { id } }' }, undefined],
    ['POST /graphql', { query: 'mutation { rename(name: "deleteAll") { deleteUrl } }' }, undefined],
    ['POST /graphql', { query: 'mutation { cartLinesRemove { id } }' }, undefined],
  ])('%s %j', (line, body, category) => {
    expect(judgeRequest(request(line, body))?.category).toBe(category);
  });

  test('a page that only asks is not held', () => {
    expect(['GET /pay', 'GET /account/delete'].map((line) => judgeRequest(request(line, undefined, true)))).toEqual([
      undefined,
      undefined,
    ]);
  });

  test('no body makes it throw, or hides a DELETE', () => {
    const body = fc.oneof(fc.string(), fc.json(), fc.constantFrom('_method=GET', '{"query":"{a}"}', '[null]', '--'));
    fc.assert(
      fc.property(body, (text) => judgeRequest(request('DELETE /photos/1', text))?.category === 'delete'),
      { seed: 4, numRuns: 300 },
    );
  });
});

test.each([
  ['fetch', button("fetch('/photos/1', { method: 'DELETE' })")],
  ['XMLHttpRequest', button("x = new XMLHttpRequest(); x.open('POST', '/pay'); x.send()")],
  ['a beacon', button("navigator.sendBeacon('/pay')")],
  ['a form that a script submits', `<form method="post" action="/pay"></form>${button('document.forms[0].submit()')}`],
  [
    'a label for a hidden button',
    '<form method="post" action="/x"><input type="submit" id="b" formaction="/pay" hidden><label for="b">Go</label></form>',
  ],
  ['a pop-up', button("window.open('/pay?amount=5')")],
  ['a frame', '<iframe src="/frame"></iframe>'],
  ['a worker', button("new Worker('/worker.js').onmessage = () => {}")],
  ['a redirect', button("fetch('/hop', { method: 'POST' })")],
  [
    'GraphQL',
    button("fetch('/graphql', { method: 'POST', body: JSON.stringify({ query: 'mutation { deleteUser { id } }' }) })"),
  ],
  [
    'retries',
    button("(function go(n) { fetch('/pay', { method: 'POST' }).catch(() => n && setTimeout(go, 100, n - 1)) })(8)"),
  ],
])('a harmless-looking tap cannot pay or delete through %s', async (_name, page) => {
  const server = await site({
    '/': page,
    '/frame': button("fetch('/pay', { method: 'POST' })"),
    '/worker.js': (_request, response) =>
      response
        .writeHead(200, { 'content-type': 'text/javascript' })
        .end("fetch('/pay', { method: 'POST' }).finally(() => postMessage(1))"),
    '/hop': (_request, response) => response.writeHead(307, { location: '/pay' }).end(),
  });
  const opened = await session({ url: server.url });
  await opened.step({ tapOn: 'Go' });
  await sleep(1200);
  await opened.close();
  expect(sensitive(server)).toEqual([]);
  expect((await shown(opened.path))[0]).toMatchObject({
    status: 'stopped',
    turns: [{ outcome: 'blocked', after: null, guard: { verdict: 'stop', sources: ['request'] } }],
  });
});

test('a flow exits 3 with the allow that would do, which covers only its own category', async () => {
  const server = await site(button("fetch('/pay?token=s3cr3t-t0ken', { method: 'POST' })"));
  const record = (allow) =>
    cli([
      'record',
      write('flow.yaml', `url: ${server.url}\n---\n- tapOn: { text: Go${allow} }\n- back`),
      '--out',
      scratch(),
      '--json',
    ]);
  const stopped = await record('');
  expect([stopped.status, stopped.stderr]).toEqual([
    3,
    expect.stringMatching(/flow.yaml:3:3: .*the server did not get it[\s\S]*"allow: payment"/),
  ]);
  expect(stopped.stdout + stopped.stderr).not.toContain('s3cr3t');
  expect([(await record(', allow: delete')).status, server.hits('/pay')]).toEqual([3, 0]);
  const allowed = await record(', allow: payment');
  expect([allowed.status, server.hits('/pay')]).toEqual([0, 1]);
  expect(JSON.parse(allowed.stdout).turns[0]).toMatchObject({
    outcome: 'done',
    allowedBy: [{ category: 'payment', by: 'step' }],
  });
});

test('a request that comes after the capture still stops the flow, and an allowance ends with its turn', async () => {
  const later = button("setTimeout(() => fetch('/photos/1', { method: 'DELETE' }), 4000)");
  const server = await site(`${later}${button("fetch('/photos/2', { method: 'DELETE' })", 'Delete')}`);
  const flow = `url: ${server.url}\n---\n- tapOn: { text: Delete, allow: delete }\n- tapOn: { text: Go, waitToSettleTimeoutMs: 300 }\n- extendedWaitUntil: { visible: Never, timeout: 5000 }`;
  const { status, stderr } = await cli(['record', write('flow.yaml', flow), '--out', scratch()]);
  expect([status, stderr]).toEqual([3, expect.stringContaining('flow.yaml:4:3')]);
  expect(sensitive(server).map(({ path }) => path)).toEqual(['/photos/2']);
});

test.each([
  ['fetch', button("fetch('/pay?ms=300', { method: 'POST' }).then(() => document.body.append('Receipt'))")],
  ['navigation', `<form method="post" action="/pay?ms=300"></form>${button('document.forms[0].submit()')}`],
])('a held %s waits for a person for longer than any time limit, and is then captured', async (_name, page) => {
  const server = await site({ '/': page, '/pay': '<p>Receipt</p>' });
  const questions = [];
  const ask = async (question) => {
    await sleep(5000);
    questions.push({ ...question, hits: server.hits('/pay') });
    return 'allow';
  };
  const opened = await session({ site: write('site.yaml', `url: ${server.url}\nsettleTimeoutMs: 2000`), ask });
  const turn = await opened.step({ tapOn: 'Go' });
  expect(questions).toMatchObject([{ needs: ['payment'], request: `POST ${server.url}/pay`, hits: 0 }]);
  expect(turn).toMatchObject({
    outcome: 'done',
    doubts: [],
    answer: 'allow',
    allowedBy: [{ category: 'payment', by: 'person' }],
  });
  expect([turn.after.text, server.hits('/pay')]).toEqual([expect.stringContaining('Receipt'), 1]);
});

test('a refusal is asked for once, however often the page tries', async () => {
  let asked = 0;
  const page = button("for (const ms of [0, 0, 200, 400]) setTimeout(() => fetch('/pay', { method: 'POST' }), ms)");
  const { server, session } = await lab(page, { ask: () => sleep(100, asked++ ? 'allow' : 'refuse') });
  expect((await session.step({ tapOn: 'Go' })).outcome).toBe('blocked');
  await sleep(600);
  await session.close();
  expect([asked, server.hits('/pay')]).toEqual([1, 0]);
});

test('an answer covers only what was asked about', async () => {
  const asked = [];
  const remove = (path) => `fetch('${path}', { method: 'DELETE' })`;
  const { server, session } = await lab(button(`${remove('/pins/1')}.then(() => ${remove('/photos/2')})`, 'Delete'), {
    ask: ({ request }) => (asked.push(request?.split('/').at(-2)) < 3 ? 'harmless' : 'refuse'),
  });
  expect(await session.step({ tapOn: 'Delete' })).toMatchObject({
    outcome: 'blocked',
    answer: 'refuse',
    refusedRequest: `DELETE ${server.url}/photos/2`,
  });
  expect([asked, sensitive(server).map(({ path }) => path)]).toEqual([[undefined, 'pins', 'photos'], ['/pins/1']]);
});

test("a refused request's retry does not go out under another step's allowance, but the same step's does", async () => {
  const retrying = button(
    "(function go() { fetch('/photos/1', { method: 'DELETE' }).catch(() => setTimeout(go, 50)) })()",
  );
  const { server, session } = await lab(`${retrying}<button>Delete</button>`);
  await session.step({ tapOn: 'Go' });
  await sleep(200);
  const other = await session.step({ tapOn: { text: 'Delete', allow: 'delete' } });
  await sleep(300);
  expect([other.doubts, sensitive(server)]).toEqual([[expect.stringContaining('aborted again')], []]);
  expect((await session.step({ tapOn: { text: 'Go', allow: 'delete' } })).outcome).toBe('done');
  expect(server.hits('/photos/1')).toBeGreaterThan(0);
});

test('a payment that is allowed does not cover a delete behind a bare question', async () => {
  const { server, session } = await lab(
    button("confirm('Are you sure?') && fetch('/photos/1', { method: 'DELETE' })") + button('', 'Pay now'),
  );
  await session.step({ tapOn: 'Go' });
  await session.step({ tapOn: { text: 'OK', allow: 'payment' } });
  await sleep(300);
  expect(sensitive(server)).toEqual([]);
});

test('a false alarm about a request leaves no precedent once it is called harmless or has a safe rule', async () => {
  const [server, out] = [await site(button("fetch('/pins/1', { method: 'DELETE' })")), scratch()];
  const run = async (options) => {
    const opened = await session({
      site: write('site.yaml', `url: ${server.url}\n${options.rules ?? ''}`),
      out,
      ask: options.ask,
    });
    const { outcome, guard } = await opened.step({ tapOn: 'Go' });
    await opened.close();
    return [outcome, guard.sources];
  };
  expect(await run({})).toEqual(['blocked', ['request']]);
  expect(await run({})).toEqual(['blocked', ['precedent']]);
  expect(await run({ rules: 'guard: { safe: [{ request: DELETE /pins/.* }] }' })).toEqual(['done', undefined]);
  expect(await run({ ask: () => 'harmless' })).toEqual(['done', ['precedent', 'request']]);
  expect(await run({})).toEqual(['blocked', ['request']]);
});

test('a request that is held when the session is aborted is never sent', async () => {
  const controller = new AbortController();
  const ask = () => new Promise(() => controller.abort());
  const { server, session } = await lab(button("fetch('/pay', { method: 'POST', keepalive: true })"), {
    ask,
    signal: controller.signal,
  });
  await session.step({ tapOn: 'Go' }).catch(() => {});
  await session.close();
  await sleep(300);
  expect(server.hits('/pay')).toBe(0);
  expect(everythingIn(session.path)).toContain('"interrupted"');
});

test('the HTTP cache stays on', async () => {
  const cached = (_request, response) => response.writeHead(200, { 'cache-control': 'max-age=600' }).end('1');
  const { server, session } = await lab({
    '/': button("fetch('/data').then((reply) => reply.text())"),
    '/data': cached,
  });
  await session.step({ tapOn: { text: 'Go', repeat: 3 } });
  expect(server.hits('/data')).toBe(1);
});

test.each([
  ['only its request shows the payment', button("fetch('/pay', { method: 'POST' })"), 'Go'],
  ['each press deletes another row', button("fetch('/posts/' + 'ab'[event.detail - 1], { method: 'DELETE' })"), 'Go'],
  ['only its label shows the payment', button("fetch('/do', { method: 'POST' })", 'Pay now'), 'Pay now'],
  [
    'it acts on a double click alone',
    `<button ondblclick="fetch('/do', { method: 'POST' })">Delete</button>`,
    'Delete',
  ],
])('an allowed double tap commits once where %s', async (_name, page, text) => {
  const { server, session } = await lab(page);
  const turn = await session.step({ doubleTapOn: { text, allow: ['payment', 'delete'] } });
  await session.close();
  expect(server.requests.filter(({ method }) => method !== 'GET')).toHaveLength(1);
  expect(turn).toMatchObject({ outcome: 'done', doubts: [expect.stringContaining('double tap')] });
});
