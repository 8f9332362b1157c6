/** Pages whose "Go" button ends in the text "Result ready", each hard to capture at the right moment in its own way. */
import { setTimeout as sleep } from 'node:timers/promises';
import { servePages } from './pages.js';

export const RESULT = 'Result ready';

const TOAST_STYLE = 'position: fixed; bottom: 1em; left: 1em';
const addToast = (attributes) =>
  `const note = document.createElement('div'); note.textContent = TEXT; ${attributes}; document.body.append(note);`;

/** `reject` must be absent from the capture, and `also` present. */
export const HARD_PAGES = {
  // Too early.
  'interval-cleared': {
    click: 'let n = 0; const id = setInterval(() => { if (++n === 6) { clearInterval(id); done(); } }, 200)',
  },
  'interval-counting': {
    click: `let n = 0; const id = setInterval(() => { show('Part ' + ++n); if (n === 8) { clearInterval(id); done(); } }, 250)`,
  },
  'interval-cleared-elsewhere': {
    load: 'let id, n = 0; function advance() { show("Part " + n); if (n > 4) { clearInterval(id); done(); } }',
    click: 'id = setInterval(() => { n++; advance(); }, 200)',
  },
  'timer-3s': { click: 'setTimeout(done, 3000)' },
  'timer-3s-after-text': { click: `show('Step one'); setTimeout(done, 3000)` },
  'timer-7s-busy': { click: `show('Bitte warten'); setTimeout(done, 7000)` },
  'sleep-loop': { click: `for (let n = 0; n < 5; n++) { show('Part ' + n); await sleep(400); } done()` },
  'older-poll': {
    load: `setInterval(async () => { if ((await (await fetch('/job?id=' + ID)).json()).done) done(); }, 400)`,
    click: `await fetch('/job/start?id=' + ID, { method: 'POST' })`,
  },
  'older-poll-with-counter': {
    html: '<p id="polls">Polls 0</p>',
    load: `let n = 0; (async function poll() { const job = await (await fetch('/job?id=' + ID)).json();
      polls.textContent = 'Polls ' + ++n; if (job.done) done(); setTimeout(poll, 250); })()`,
    click: `show('Order taken'); fetch('/job/start?id=' + ID, { method: 'POST' })`,
  },
  'older-interval-flag': { load: 'let flag; setInterval(() => flag && done(), 700)', click: 'flag = true' },
  'poll-until-done': {
    click: `show('Order taken'); await fetch('/job/start?id=' + ID); (async function poll() {
      if ((await (await fetch('/job?id=' + ID)).json()).done) done(); else setTimeout(poll, 150); })()`,
  },
  'streamed-body': {
    click: `const reader = (await fetch('/stream')).body.getReader();
      while (!(await reader.read()).done) out.append(' word'); done()`,
  },
  'streamed-iterator': {
    click: `for await (const part of (await fetch('/stream')).body.pipeThrough(new TextDecoderStream())) out.append(part); done()`,
  },
  'streamed-events': {
    click: `const events = new EventSource('/events'); let n = 0;
      events.onmessage = () => { out.append(' word'); if (++n === 6) { events.close(); done(); } }`,
  },
  'streamed-slowly': {
    click: `const events = new EventSource('/events?gap=400'); let n = 0;
      events.onmessage = () => { show('Part ' + 'abcdef'[n]); if (++n === 4) { events.close(); done(); } }`,
  },
  'message-channel': {
    click: `const { port1, port2 } = new MessageChannel(); const end = performance.now() + 700;
      port1.onmessage = () => { const until = performance.now() + 5; while (performance.now() < until);
        performance.now() < end ? port2.postMessage(0) : done(); }; port2.postMessage(0)`,
  },
  'window-message': {
    click: `const end = performance.now() + 500; onmessage = () => (performance.now() < end ? postMessage(0) : done()); postMessage(0)`,
  },
  'shadow-transition': {
    html: '<div id="host"></div>',
    load: `const root = host.attachShadow({ mode: 'open' }); root.innerHTML = '<div style="width: 9px; height: 9px; transition: width 700ms"></div>';
      root.firstChild.addEventListener('transitionend', done)`,
    click: `root.firstChild.style.width = '200px'`,
  },
  'web-animation': { click: 'await out.animate({ opacity: [1, 0.2] }, 600).finished; done()' },
  xhr: {
    click: `const request = new XMLHttpRequest(); request.onload = () => setTimeout(done, 200); request.open('GET', '/api?ms=500'); request.send()`,
  },
  'slow-request-after-text': { click: `show('Step one'); await api(2500); done()` },
  'image-load': {
    click: `const image = new Image(); image.onload = image.onerror = done; image.src = '/picture?ms=1400'`,
  },
  'script-tag': {
    click: `const tag = document.createElement('script'); tag.onload = done; tag.src = '/empty.js?ms=500'; document.head.append(tag)`,
  },
  'indexed-db': {
    click: `const request = indexedDB.open('db' + ID); request.onupgradeneeded = () => request.result.createObjectStore('s');
      request.onsuccess = () => { const t = request.result.transaction('s', 'readwrite');
        for (let n = 0; n < 3000; n++) t.objectStore('s').put(n, n); t.oncomplete = done; }`,
  },
  'idle-callback': { click: 'requestIdleCallback(() => setTimeout(done, 100))' },
  'smooth-scroll': {
    html: '<div style="height: 4000px"></div><p id="end">End</p>',
    load: 'new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && api(200).then(done)).observe(end)',
    click: `end.scrollIntoView({ behavior: 'smooth' })`,
  },
  'new-worker': {
    click: `const worker = new Worker('/worker.js'); worker.onmessage = done; worker.postMessage(500)`,
  },
  'broadcast-reply': {
    load: `const channel = new BroadcastChannel('c'); channel.onmessage = done; new Worker('/echo.js')`,
    click: `show('Order taken'); channel.postMessage(0)`,
  },
  'link-in-new-tab': { control: '<a href="/result?ms=400" target="_blank" rel="noopener">Go</a>' },
  'meta-refresh': { click: `location.href = '/refresh'` },
  'client-redirect': { click: `location.href = '/redirect'` },
  'shell-then-data': { click: `location.href = '/shell'` },
  'prefetched-promise': {
    load: 'let data; go.onpointerenter = () => { data = api(600); }',
    click: 'await data; done()',
  },
  veil: {
    click: `const veil = document.createElement('div'); veil.textContent = 'Hetkinen'; veil.style = 'position: fixed; inset: 0; background: white';
      document.body.append(veil); done(); setTimeout(() => veil.remove(), 1200)`,
    reject: 'Hetkinen',
  },
  'toast-then-result': {
    click: `const note = document.createElement('div'); note.className = 'toast'; note.textContent = 'Order taken'; document.body.append(note);
      setTimeout(() => note.remove(), 4000); setTimeout(done, 1500)`,
    also: 'Order taken',
  },
  'service-worker': {
    load: `navigator.serviceWorker.register('/service-worker.js'); navigator.serviceWorker.onmessage = done`,
    click: '(await navigator.serviceWorker.ready).active.postMessage(800)',
  },
  'idle-slices': {
    click: `show('Working'); let n = 0; (function slice() { const until = performance.now() + 30; while (performance.now() < until);
      ++n < 5 ? requestIdleCallback(slice) : done(); })()`,
  },
  'closed-shadow-transition': {
    html: '<div id="host"></div>',
    load: `const root = host.attachShadow({ mode: 'closed' }); root.innerHTML = '<div style="transition: opacity 700ms">Bar</div>';
      root.firstChild.ontransitionend = done`,
    click: 'root.firstChild.style.opacity = 0.2',
  },
  'note-then-result-minified': {
    click: `${addToast(`note.className = 'toast'; note.textContent = 'Hetkinen'`)} setTimeout(()=>{note.remove(),done()},1200)`,
  },
  'note-then-reveal': {
    html: `<p id="answer" hidden>${RESULT}</p>`,
    click: `${addToast(`note.role = 'status'; note.textContent = 'Hetkinen'`)}
      setTimeout(() => { note.remove(); answer.hidden = false; }, 1200)`,
  },
  'label-until-poll-ends': {
    click: `done(); ${addToast(`note.textContent = 'Hetkinen'`)} await fetch('/job/start?id=' + ID);
      while (!(await (await fetch('/job?id=' + ID)).json()).done) await sleep(700); note.remove()`,
    reject: 'Hetkinen',
  },
  'rapid-interval-after-text': {
    click: `show('Step one'); const end = Date.now() + 2000; const id = setInterval(() => { if (Date.now() > end) { clearInterval(id); done(); } }, 20)`,
  },

  // Too late.
  'toast-named': {
    click: `${addToast(`note.className = 'toast'`)} const close = note.remove.bind(note); setTimeout(close, 3000)`,
  },
  'toast-floating': { click: `${addToast(`note.style = '${TOAST_STYLE}'`)} setTimeout(() => note.remove(), 2000)` },
  'toast-unmarked': { click: `${addToast('')} await sleep(1200); note.remove()` },
  'toast-in-status': { click: `done(); setTimeout(() => { out.textContent = ''; }, 2500)` },
  'toast-reverts': { click: `done(); setTimeout(() => show('Idle'), 1500)` },
  'toast-after-request': {
    click: `await api(300); ${addToast(`note.role = 'alert'`)} setTimeout(() => { note.hidden = true; }, 1500)`,
  },
  'toast-css-only': {
    html: '<style>@keyframes life { 0%, 80% { opacity: 1 } 100% { opacity: 0 } }</style>',
    click: `${addToast(`note.style = '${TOAST_STYLE}; animation: life 1500ms'`)} note.onanimationend = () => note.remove()`,
  },
  'toast-with-bar': {
    click: `${addToast(`note.className = 'toast'`)} const bar = note.appendChild(document.createElement('div')); bar.role = 'progressbar';
      bar.animate({ width: ['100%', '0%'] }, 2000).onfinish = () => note.remove()`,
  },
  'toast-after-poll': {
    click: `await fetch('/job/start?id=' + ID); while (!(await (await fetch('/job?id=' + ID)).json()).done) await sleep(150);
      ${addToast('')} await sleep(1200); note.remove()`,
  },
  'toast-during-request': {
    click: `${addToast(`note.role = 'status'`)} setTimeout(() => note.remove(), 1200); await api(2000)`,
  },
  'toast-counting-down': {
    click: `${addToast('')} let n = 2; const id = setInterval(() => { if (--n === 0) { clearInterval(id); note.remove(); } }, 700)`,
  },

  // Right, but slow if waited for.
  'starts-poll': {
    html: '<p id="polls"></p>',
    click: `done(); let n = 0; setInterval(async () => { await api(20); polls.textContent = 'Polls ' + ++n; }, 200)`,
  },
  'starts-recursive-poll': {
    html: '<p id="polls"></p>',
    click: `done(); let n = 0; (async function poll() { await api(20); polls.textContent = 'Polls ' + ++n; setTimeout(poll, 200); })()`,
  },
  'starts-quiet-poll': { click: 'done(); setInterval(() => api(20), 200)' },
  'parsed-and-dropped': { click: 'done(); api(8000)' },
  'starts-clock': {
    html: '<p id="clock"></p>',
    click: `done(); setInterval(() => { clock.textContent = Date.now(); }, 100)`,
  },
  'starts-frames': {
    click: `done(); (function turn(at) { out.style.marginLeft = (at % 50) + 'px'; requestAnimationFrame(turn); })(0)`,
  },
  'starts-css-loop': {
    html: '<style>@keyframes pulse { to { opacity: 0.5 } }</style>',
    click: `done(); out.style.animation = 'pulse 1s infinite'`,
  },
  'unawaited-request': { click: `done(); fetch('/api?ms=8000', { method: 'POST' }).catch(() => {})` },
  'awaited-analytics': { click: `done(); await fetch('/analytics?ms=8000', { method: 'POST' })` },
  beacon: { click: `done(); navigator.sendBeacon('/api?ms=8000')` },
  'silent-worker': { load: `const worker = new Worker('/empty.js')`, click: 'worker.postMessage(1); done()' },
  'idle-logout': { click: `done(); setTimeout(() => show('Logged out'), 900000)` },
  'older-animation-chain': {
    html: '<p id="tip">Tip</p>',
    load: '(function fade() { tip.animate({ opacity: [0.2, 1] }, 300).onfinish = fade; })()',
    click: 'done()',
  },
  'opaque-request': { click: `done(); await fetch('/api?ms=8000', { mode: 'no-cors' })` },
  'starts-focus-guard': { click: 'done(); setInterval(() => { if (document.activeElement !== go) go.focus(); }, 50)' },
  'older-transition-chain': {
    html: '<p id="slide" style="transition: translate 600ms">Slide</p>',
    load: `let n = 0; setInterval(() => { slide.style.translate = (++n % 2) * 50 + 'px'; }, 500)`,
    click: 'done()',
  },
};

const PRELUDE = `const TEXT = ['Result', 'ready'].join(' '), ID = Math.random();
  const show = (text) => { out.textContent = text; }, done = () => show(TEXT);
  const api = (ms) => fetch('/api?ms=' + ms).then((response) => response.json());
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));`;

function page({ control = '<button id="go">Go</button>', html = '', load = '', click }) {
  const listener = click ? `go.addEventListener('click', async () => { ${click} });` : '';
  return `${control}<p id="out" role="status">Idle</p>${html}<script>${PRELUDE}\n${load};\n${listener}</script>`;
}

const script = (source) => (_request, response) =>
  response.writeHead(200, { 'content-type': 'text/javascript' }).end(source);

const drip = (type, chunk) => async (_request, response, url) => {
  response.writeHead(200, { 'content-type': type });
  for (let sent = 0; sent < 6; sent++) {
    response.write(chunk);
    await sleep(Number(url.searchParams.get('gap') ?? 150));
  }
  response.end();
};

export function serveHardPages() {
  const jobs = new Map();
  return servePages({
    ...Object.fromEntries(Object.entries(HARD_PAGES).map(([name, parts]) => [`/${name}`, page(parts)])),
    '/result': `<h1>${RESULT}</h1>`,
    '/refresh': '<meta http-equiv="refresh" content="1; url=/result"><p>You are being sent on</p>',
    '/redirect': `<p>You are being sent on</p><script>setTimeout(() => location.replace('/result?ms=200'), 300)</script>`,
    '/shell': page({ control: '<h1>Orders</h1>', load: 'api(700).then(done)' }),
    '/echo.js': script(
      `const c = new BroadcastChannel('c'); c.onmessage = () => setTimeout(() => c.postMessage(0), 500)`,
    ),
    '/empty.js': script(''),
    '/worker.js': script('onmessage = ({ data }) => setTimeout(() => postMessage(0), data)'),
    '/service-worker.js': script('onmessage = ({ data, source }) => setTimeout(() => source.postMessage(0), data)'),
    '/stream': drip('text/plain', ' word'),
    '/events': drip('text/event-stream', 'data: word\n\n'),
    '/job/start': (_request, response, url) => {
      jobs.set(url.searchParams.get('id'), Date.now() + 600);
      response.end('{}');
    },
    '/job': (_request, response, url) =>
      response.end(JSON.stringify({ done: Date.now() > jobs.get(url.searchParams.get('id')) })),
  });
}
