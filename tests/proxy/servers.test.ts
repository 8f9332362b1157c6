/** What the simulated phone cannot play: a cloud's replies and web views. A scripted server stands in for Appium. */
import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Agent, createServer, get, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { createWallet } from '../../devices/phone/wallet/wallet.js';
import { readCommand } from '../../src/actors/proxy/reading/commands.js';
import { parseHierarchy } from '../../src/screen/android/hierarchy.js';
import ShadowlabService from '../../src/wdio.js';
import { everythingIn, scratch, write } from '../support/lab.js';
import { call, proxyTo, suiteAt } from '../support/webdriver.js';

/** `answer` may hold a reply back, or give its value. */
async function cloud(answer = (_route) => undefined) {
  const requests = [];
  const state = { context: 'NATIVE_APP' };
  const capabilities = {
    directConnectHost: 'device',
    'appium:directConnectPort': 1,
    webSocketUrl: 'ws://device',
    udid: 'a',
  };
  const server = createServer(async (request, response) => {
    const body = JSON.parse((await text(request)) || '{}');
    const route = `${request.method} ${request.url.replace('/grid/hub/session/s1/', '')}`;
    requests.push({ route, body, login: request.headers.authorization });
    if (route === 'POST context') state.context = body.name;
    const values = {
      'POST /grid/hub/session': { sessionId: 's1', capabilities },
      'GET context': state.context,
      'GET url': 'https://shop.example/cart/17',
      'GET element/pay/text': 'Pay now',
      'GET element/menu/text': 'Menu',
    };
    response.end(JSON.stringify({ value: (await answer(route)) ?? values[route] ?? null }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const posted = () => requests.map(({ route }) => route).filter((route) => route.startsWith('POST'));
  return { url: `http://me:key@127.0.0.1:${server.address().port}/grid/hub/`, requests, posted };
}

test('takes any base path, logs in, and hands out no address that leads round it', async () => {
  const server = await cloud();
  const proxy = await proxyTo(server.url);
  for (const base of ['', '/wd/hub', '/grid/hub']) {
    const suite = await suiteAt(proxy.url + base, { 'bstack:options': { sessionName: 'Checkout' } });
    expect(suite.created.capabilities).toEqual({ udid: 'a' });
    await suite.quit();
  }
  expect(new Set(server.requests.map(({ login }) => login))).toEqual(new Set([`Basic ${btoa('me:key')}`]));
  expect(proxy.recordings().map(({ header }) => header.name)).toEqual(Array(3).fill('Checkout'));
});

test('refuses pages, other hosts, other platforms and sessions that it did not start', async () => {
  const server = await cloud();
  const { url } = await proxyTo(server.url);
  for (const headers of [{ origin: 'https://site.example' }, { host: 'site.example' }]) {
    const [response] = await once(get(`${url}/status`, { headers }), 'response');
    expect(response.resume().statusCode).toBe(403);
  }
  await expect(suiteAt(url, { platformName: 'iOS' })).rejects.toThrow('records Android through UiAutomator2');
  expect((await call('POST', `${url}/session/s1/element/pay/click`, {})).value.error).toBe('invalid session id');
  expect(server.requests).toEqual([]);
});

test('an action on a screen that cannot be read is not sent', async () => {
  const server = await cloud();
  const suite = await suiteAt((await proxyTo(server.url)).url);
  expect((await suite.mobile('clickGesture', { x: 1, y: 1 })).value.message).toMatch(/not sent.*cannot be read/);
  expect(server.posted()).toEqual(['POST /grid/hub/session']);
});

const HOME = createWallet().source({ enableMultiWindows: true });

test("the shell's input makes a turn", async () => {
  const proxy = await proxyTo((await cloud((route) => (route === 'GET source' ? HOME : undefined))).url);
  const suite = await suiteAt(proxy.url);
  for (const line of ['tap 5 2000', 'swipe 5 2000 5 2000 900', 'swipe 5 2000 5 900', 'keyevent 4', 'text a%sb'])
    expect(await suite.mobile('shell', { command: 'input', args: line.split(' ') })).toMatchObject({ status: 200 });
  expect((await suite.mobile('shell', { command: 'input keyevent 61 66' })).status).toBe(403);
  await suite.quit();
  const types = proxy.recordings()[0].turns.map(({ action }) => action.type);
  expect(types).toEqual(['tap', 'longPress', 'swipe', 'back', 'inputText']);
});

test.each([
  ['after a keep-alive', true],
  ['whose client is not seen to hang up', false],
])('the retry of a slow action %s is not sent', async (_name, hangsUp) => {
  const phone = new EventEmitter();
  let taps = 0;
  const server = await cloud(async (route) => {
    if (route === 'POST back' && ++taps === 1 && phone.emit('reached')) await once(phone, 'free');
    return route === 'GET source' ? HOME : undefined;
  });
  const proxy = await proxyTo(server.url);
  const suite = await suiteAt(proxy.url);
  const leaving = new AbortController();
  fetch(`${proxy.url}/session/s1/back`, { method: 'POST', body: '{}', signal: leaving.signal }).catch(() => {});
  await once(phone, 'reached');
  const keepAlive = hangsUp && suite.get('timeouts');
  await sleep(600);
  if (hangsUp) leaving.abort();
  const retry = suite.post('back');
  await sleep(600);
  phone.emit('free');
  await keepAlive;
  expect([(await retry).status, taps]).toEqual([200, 1]);
  await Promise.all([suite.post('back'), suite.post('back')]);
  expect(taps).toBe(3);
});

test.each([
  ['an action', 'url', { url: 'wallet://pay?amount=5' }],
  ['a command that makes no turn', 'appium/device/remove_app', { appId: 'org.example' }],
])('the retry of %s that commits is not sent, if its client gave up as the reply came', async (_name, route, body) => {
  const server = await cloud((asked) => (asked === 'GET source' ? HOME : undefined));
  const proxy = await proxyTo(server.url, { allow: ['payment', 'delete'] });
  await suiteAt(proxy.url);
  const agent = new Agent({ keepAlive: true });
  onTestFinished(() => agent.destroy());
  const post = async () =>
    (
      await once(
        request(`${proxy.url}/session/s1/${route}`, { method: 'POST', agent }).end(JSON.stringify(body)),
        'response',
      )
    )[0];
  const sent = () => server.posted().filter((one) => one === `POST ${route}`).length;
  for (const _try of [1, 2]) (await post()).socket.destroy();
  const heard = await post();
  expect([heard.statusCode, sent()]).toEqual([200, 1]);
  await text(heard);
  await text(await post());
  expect(sent()).toBe(2);
});

test('a set-up command that deletes or grants needs an exception for what it names', async () => {
  const { url } = await cloud();
  const first = await proxyTo(url, { guard: 'report' });
  await (await suiteAt(first.url)).mobile('clearApp', { appId: 'org.example' });
  await first.close();
  const proxy = await proxyTo(url, { exceptions: write('own.yaml', readFileSync(first.guard.proposalsFile)) });
  const { mobile, post } = await suiteAt(proxy.url);
  const needOf = async (reply) => /allow: (\w+)/.exec((await reply).value?.message)?.[1];
  for (const [name, options, need] of [
    ['clearApp', { appId: 'org.example' }],
    ['clearApp', { appId: 'org.bank' }, 'delete'],
    ['removeApp', { appId: 'org.example' }, 'delete'],
    ['deleteFile', { remotePath: '/sdcard/a.jpg' }, 'delete'],
    ['changePermissions', { permissions: 'all' }, 'permission'],
    ['changePermissions', { permissions: 'all', action: 'revoke' }],
    ['installApp', { appPath: '/a.apk', grantPermissions: true }, 'permission'],
    ['installApp', { appPath: '/a.apk' }],
    ['terminateApp', { appId: 'org.example' }],
    ['terminateApp', { appId: 'a; pm clear org.bank' }, 'unknown'],
  ])
    expect(await needOf(mobile(name, options)), `${name} ${JSON.stringify(options)}`).toBe(need);
  expect(await needOf(post('appium/app/reset'))).toBe('delete');
  const install = { appPath: '/a.apk', options: { grantPermissions: true } };
  expect(await needOf(post('appium/device/install_app', install))).toBe('permission');
});

test('in a web view each press needs an exception of its own, and typing is free', async () => {
  const server = await cloud();
  const inWebView = async (options) => {
    const proxy = await proxyTo(server.url, options);
    const suite = await suiteAt(proxy.url);
    await suite.post('context', { name: 'WEBVIEW_shop' });
    return { proxy, suite };
  };
  const script = { script: 'login("hunter2hunter2")', args: [] };
  const first = await inWebView({ guard: 'report' });
  await first.suite.post('element/menu/click');
  await first.suite.post('execute/sync', script);
  await first.proxy.close();
  expect(everythingIn(first.proxy.out)).not.toContain('hunter2');

  const { suite } = await inWebView({ exceptions: write('own.yaml', readFileSync(first.proxy.guard.proposalsFile)) });
  const statusOf = async (path, body) => (await suite.post(path, body)).status;
  expect(await statusOf('element/menu/click')).toBe(200);
  expect(await statusOf('execute/sync', script)).toBe(200);
  expect(await statusOf('element/menu/value', { text: 'mug' })).toBe(200);
  expect(await statusOf('element/menu/value', { text: 'mug\ue007' })).toBe(403);
  expect(await statusOf('execute/sync', { script: 'pay()', args: [] })).toBe(403);
  expect(await statusOf('url', { url: 'https://shop.example/items/7/delete' })).toBe(403);

  const lenient = await inWebView({ allow: 'unknown' });
  expect((await lenient.suite.post('element/pay/click')).value.message).toMatch(/"Pay now".*allow: payment/s);
  expect(server.posted()).not.toContain('POST element/pay/click');
});

test('a command that acts is never taken for a read, whatever its parameters', () => {
  const screen = parseHierarchy(HOME);
  const names = 'x y endX endY elementId direction percent keycode text url left top width height';
  const values = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.integer({ min: -9, max: 999 }), fc.constant('up'));
  const fields = fc.dictionary(fc.constantFrom(...names.split(' ')), values, { minKeys: 4 });
  const scripts = 'clickGesture dragGesture swipeGesture pinchOpenGesture pressKey type deepLink shell broadcast other';
  fc.assert(
    fc.property(fc.constantFrom(...scripts.split(' ')), fields, (name, options) => {
      const body = { script: `mobile:${name}`, args: [options] };
      const reading = readCommand({ method: 'POST', route: 'execute/sync', body, isInWebView: false });
      if (reading.kind === 'unread') return;
      expect(reading.on(screen, () => ({ x: 0, y: 0, width: 99, height: 99 }))).toHaveProperty('action.type');
    }),
    { seed: 8, numRuns: 500 },
  );
});

test("the WebdriverIO service goes in front of the configuration's server, for every form of capabilities", async () => {
  const server = await cloud();
  const { hostname, port, pathname: path } = new URL(server.url);
  const sessions = [{ platformName: 'Android' }, { platformName: 'Android' }, { capabilities: {} }];
  const service = new ShadowlabService({ out: scratch() });
  await service.onPrepare({ hostname, port, path }, [sessions[0], { alwaysMatch: sessions[1] }, { one: sessions[2] }]);
  onTestFinished(() => service.onComplete());
  for (const session of sessions) {
    expect(String(session.port)).not.toBe(port);
    await call('GET', `http://${session.hostname}:${session.port}/status`);
  }
  expect(server.requests.map(({ route }) => route)).toEqual(Array(3).fill('GET /grid/hub/status'));
  await expect(new ShadowlabService({ guard: 'off' }).onPrepare({}, [])).rejects.toHaveProperty(
    'name',
    'SevereServiceError',
  );
});
