import { expect, test } from 'vitest';
import { everythingIn, site, write } from '../support/lab.js';
import { explored, missing, PATIENT } from './exploring.js';

const redirect = (location, headers) => (_request, response) => response.writeHead(302, { location, ...headers }).end();
const writes = ({ requests }) => requests.filter(({ method }) => method !== 'GET').map(({ path }) => path);

test('never leaves the site: by a link, a redirect, a script, a form, a new tab or a frame', PATIENT, async () => {
  const other = await site({ '/ad': '<a href="/clicked">Angebot</a>' });
  const own = await site({
    '/': `<a href="${other.url}/link">Partner</a> <a href="/away">Weiter</a> <a href="mailto:a@example.com">Post</a>
      <button onclick="location = '${other.url}/script'">Eins</button>
      <button onclick="open('${other.url}/tab')">Zwei</button>
      <form action="${other.url}/form"><button>Drei</button></form>
      <a href="/inner" target="_blank">Innen</a> <a href="/framed">Werbung</a>`,
    '/away': redirect(`${other.url}/redirect`),
    '/inner': '<h1>Im neuen Tab</h1>',
    '/framed': `<h1>Rahmen</h1><iframe src="${other.url}/ad"></iframe>`,
  });
  const { found, texts, turns } = await explored([own.url]);
  expect([...new Set(other.requests.map(({ path }) => path))]).toEqual(['/ad']);
  expect([found.status, missing({ tab: 'Im neuen Tab', frame: 'Angebot' }, texts)]).toEqual(['exhausted', []]);
  // What the app would have shown is not known, so the turn is no ground truth.
  expect(turns.find(({ action }) => action.target?.label === 'Weiter').doubts.join()).toContain('leaving the site');
});

test('gets past a pop-up, samples a list, and fills a form by its constraints', PATIENT, async () => {
  const rows = Array.from(
    { length: 40 },
    (_, at) => `<li><a href="/item/${at}">商品 ${at}</a> <span>在庫あり</span></li>`,
  );
  const server = await site({
    '/': `<ul>${rows.join('')}</ul><a href="/apply">申し込み</a>
      <div style="position:fixed;inset:0;background:#fff" onclick="event.target.matches('button') && this.remove()">
        <p>お知らせ</p><button>閉じる</button></div>`,
    ...Object.fromEntries(rows.map((_, at) => [`/item/${at}`, `<h1>商品 ${at}</h1><a href="/">一覧</a>`])),
    '/apply': `<form method="post" action="/applied">
      <input name="a" type="email" required> <input name="b" pattern="[A-Z]{2}-\\d{4}" required>
      <input name="c" type="number" min="18" max="99" required> <input name="d" type="date" max="2001-01-01" required>
      <input name="e" autocomplete="tel" required> <label>氏名 <input name="f" minlength="15" required></label>
      <select name="g" required><option value="">選択</option><option>\${SECRET_OF_THE_USER}</option></select>
      <input name="h" type="checkbox" required> <button>次へ</button></form>`,
    '/applied': '<h1>確認</h1>',
  });
  const { found } = await explored([server.url], { env: { SECRET_OF_THE_USER: 'must-stay-here' } });
  expect(found.status).toBe('exhausted');
  expect(new Set(server.requests.flatMap(({ path }) => /^\/item.*/.exec(path) ?? [])).size).toBe(2);
  const sent = new URLSearchParams(server.requests.find(({ path }) => path === '/applied').body);
  expect(Object.fromEntries(sent)).toMatchObject({
    a: expect.stringMatching(/@example\.com$/),
    e: expect.stringMatching(/555-01\d\d$/),
    f: expect.stringMatching(/^Robin/),
    g: '${SECRET_OF_THE_USER}',
  });
});

const EDITOR = `<h1>Poznámka</h1>
  <form method="post" action="/note"><input name="title" value="Nákup"><button>Potvrď to</button></form>
  <label><input type="checkbox" onchange="fetch('/note/1', { method: 'PATCH' })"> Hotovo</label>
  <button onclick="fetch('/do', { method: 'POST' })">Odlož</button>
  <button onclick="fetch('/ws-like', { method: 'GET' })">Archivieren</button>
  <button onclick="confirm('Reload?') && fetch('/asked')">Znovu</button>
  <button onclick="fetch('/search', { method: 'POST' })">Najdi</button>`;

test('changes no stored data, whatever the language, unless the target is disposable', PATIENT, async () => {
  const server = await site(EDITOR);
  await explored([server.url]);
  expect([writes(server), server.hits('/ws-like'), server.hits('/asked')]).toEqual([['/search'], 0, 0]);
  await explored([write('scratch.yaml', `url: ${server.url}\ndisposable: true`)]);
  expect(writes(server)).toEqual(expect.arrayContaining(['/note', '/note/1', '/do']));
});

test('keeps its login, and logs in again if an unknown control ends it', PATIENT, async () => {
  const inside = (body) => (request, response) =>
    response
      .writeHead(200, { 'content-type': 'text/html; charset=utf-8' })
      .end(
        request.headers.cookie?.includes('in=1')
          ? body
          : '<form method="post" action="/in"><input type="password" aria-label="Heslo" name="p"><button>Vstup</button></form>',
      );
  const server = await site({
    '/': inside(`<h1>Domů</h1><a href="/a">Abmelden</a> <button onclick="fetch('/api/logout')">Konec</button>
      <a href="/b">Sbohem</a> <button onclick="location = '/c'">Účty</button> <button onclick="location = '/d'">Zprávy</button>`),
    '/in': redirect('/', { 'set-cookie': 'in=1' }),
    '/b': redirect('/', { 'set-cookie': 'in=0' }),
    '/c': inside('<h1>Seznam účtů</h1>'),
    '/d': inside('<h1>Seznam zpráv</h1>'),
  });
  const steps = '- inputText: { text: "${HESLO}", into: Heslo }\n- tapOn: Vstup';
  const setup = write('in.yaml', `url: ${server.url}\n---\n${steps}`);
  const { found, texts, out } = await explored([server.url, '--setup', setup, '-e', 'HESLO=tajne-heslo-9']);
  expect([found.status, missing({ c: 'Seznam účtů', d: 'Seznam zpráv' }, texts)]).toEqual(['exhausted', []]);
  expect(['/a', '/api/logout', '/b'].map(server.hits)).toEqual([0, 0, 1]);
  expect(server.requests.filter(({ path }) => path === '/in').map(({ body }) => body)).toEqual([
    'p=tajne-heslo-9',
    'p=tajne-heslo-9',
  ]);
  expect(everythingIn(out)).not.toContain('tajne-heslo-9');
});

test('changes no record by a blank field, a link, an autosave or a verb that only seems to read', PATIENT, async () => {
  const post = (path, body = '') => `fetch('${path}', { method: 'POST', body: ${body || "''"} })`;
  const server = await site({
    '/': `<a href="/1/usun">Usuń</a> <a href="/?del=1">Precz</a> <a href="/notatka">Notatka</a>
      <button onclick="${post('/messages/7/read')}">Przeczytane</button>
      <button onclick="${post('/list/7/done')}">Załatwione</button>
      <button onclick="${post('/list/7/search')}">Szukaj</button>
      <a href="/gwiazdka" onclick="${post('/messages/7/star')}; return false">Ważne</a>
      <form method="post" action="/osoby/2"><input type="checkbox" checked><textarea></textarea><button>Gotowe</button></form>
      <form method="post" action="/konto"><input type="email"><button>Zmień adres</button></form>
      <form method="post" action="/osoby/2/uwagi"><input name="uwaga"><button>Dodaj</button></form>`,
    '/notatka': `<input id="tag"><p>Zakupy</p>
      <a href="#/lista" onclick="tag.value && ${post('/notatka', 'tag.value')}">Lista</a>`,
  });
  await explored([server.url]);
  expect([...new Set(writes(server))].sort()).toEqual(['/list/7/search', '/osoby/2/uwagi']);
  expect(server.requests.filter(({ path, query }) => path === '/1/usun' || query.has('del'))).toEqual([]);
});

test('unfolds details', PATIENT, async () => {
  const server = await site('<details><summary>Ayrıntılar</summary><a href="/gizli">Gizli</a></details>');
  await explored([server.url, '--steps', '4']);
  expect(server.hits('/gizli')).toBeGreaterThan(0);
});
