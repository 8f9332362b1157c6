import { expect, test } from 'vitest';
import { site } from '../support/lab.js';
import { explored, missing, PATIENT } from './exploring.js';

test('opens each new kind of address before it sorts a table again', PATIENT, async () => {
  const sorts = ['name', 'size', 'age', 'owner'].map((column) => `<a href="/?sort=${column}">${column}</a>`);
  const pages = ['schema', 'status', 'history'].map((page) => `<a href="/?${page}=">${page}</a>`);
  const server = await site([...sorts, ...pages].join(' '));
  const { turns } = await explored([server.url, '--steps', '4']);
  const opened = turns.map(({ after }) => /\?(\w+)/.exec(after.url)[1]);
  expect(opened.sort()).toEqual(['history', 'schema', 'sort', 'status']);
});

test('unfolds a menu under the pointer, and double-taps the only shape of a drawing', PATIENT, async () => {
  const entry = (name) => `<li><a href="#">${name}</a><div><button>${name} in Farbe</button></div></li>`;
  const server =
    await site(`<style>li div { display: none; position: absolute; left: 100% } li:hover div { display: block }</style>
    <button onclick="menu.hidden = false">Menü</button>
    <ul id="menu" hidden style="position:fixed;left:200px;top:0;background:#fff" onclick="this.hidden = true">
      ${['Ansicht', 'Raster', 'Lineal'].map(entry).join('')}</ul>
    <svg width="900" height="600" style="display:block"><g>
      <rect width="900" height="600" fill="#eee"/>
      <g ondblclick="note.textContent = 'Eigenschaften'"><text x="20" y="200">Pumpe</text></g></g></svg>
    <p id="note"></p>`);
  const { texts } = await explored([server.url, '--steps', '20']);
  const wanted = { a: 'Ansicht in Farbe', b: 'Raster in Farbe', c: 'Lineal in Farbe', d: 'Eigenschaften' };
  expect(missing(wanted, texts)).toEqual([]);
});

test('brings known panels together in new ways, and still stops', PATIENT, async () => {
  const panel = (name) =>
    `<button onclick="${name}.hidden = !${name}.hidden">${name}</button><button id="${name}" hidden disabled>OK</button>`;
  const server = await site(['filter', 'sort', 'columns', 'notes'].map(panel).join(''));
  const early = await explored([server.url, '--steps', '7']);
  expect(new Set(early.texts.map((text) => text.replace(/ \[active\]/, ''))).size).toBe(8);
  // The start, and one for each panel.
  expect(early.found.screens).toHaveLength(5);
  expect((await explored([server.url])).found.status).toBe('exhausted');
});

test("opens a menu's pages, though their addresses look like those of records", PATIENT, async () => {
  const links = ['users', 'sites', 'keys'].map((page) => `<a href="/admin/${page}">${page}</a>`).join(' ');
  const buttons = ['Bold', 'Italic', 'Wide'].map((name) => `<button>${name}</button>`).join('');
  const pages = ['users', 'sites', 'keys'].map((page) => [`/admin/${page}`, links + buttons]);
  const server = await site({ '/': links, ...Object.fromEntries(pages) });
  const { turns } = await explored([server.url, '--steps', '4']);
  expect(new Set(turns.map(({ after }) => after.url)).size).toBe(3);
});

test('puts a sensitive control to the guard once, whatever else its page shows', PATIENT, async () => {
  const server = await site(`<h1>Note</h1><a href="/?sort=age">Age</a> <a href="/?owner=me">Mine</a>
    <button onclick="more.hidden = !more.hidden">More</button><button id="more" hidden>Print</button>
    <button>Delete note</button>`);
  const { found, turns } = await explored([server.url]);
  expect(found.findings).toHaveLength(1);
  expect(turns.filter(({ outcome }) => outcome === 'blocked')).toHaveLength(1);
});
