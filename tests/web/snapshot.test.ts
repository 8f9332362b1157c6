import { afterAll, expect, test } from 'vitest';
import { launchBrowser } from '../../src/drivers/web/browser.js';
import { everythingIn, lab } from '../support/lab.js';

const PAGES = {
  landmarks: `<header><nav aria-label="Main"><a href="/a?b=1">Home</a> <a href="https://example.com/x">Away</a> <a>Nowhere</a></nav></header>
    <main><article><header><h2>Title <small>sub</small></h2></header><p>Some <strong>bold</strong>, <em>slanted</em> and <span>plain</span> text.</p>
    <section aria-label="More"><blockquote>Said</blockquote><hr><code>a: b</code> <time>noon</time></section></article></main>
    <aside>Aside</aside><footer>© 2027</footer>`,
  forms: `<form aria-label="Details"><fieldset><legend>You</legend><label>Name <input value="Kepler" required></label>
    <label for="mail">Mail</label><input id="mail" type="email" placeholder="you@example.com"><input placeholder="Only a hint">
    <input type="search" title="Find"><input type="number" aria-label="Count" value="3"><textarea aria-label="Notes">Note</textarea>
    <label><input type="checkbox" checked> Agree</label><label><input type="radio" disabled> No</label>
    <select aria-label="Size"><option>S</option><option selected>M</option></select><input type="range" aria-label="Loud">
    <input type="submit"><input type="button" value="Plain"><button disabled>Off</button><input type="hidden" value="x"></fieldset></form>`,
  tables: `<table><caption>Stock</caption><thead><tr><th>Item</th><th>Count</th></tr></thead>
    <tbody><tr><th>Mug</th><td>3</td></tr><tr><td><a href="#bowl">Bowl</a></td><td><button>Edit</button> it</td></tr></tbody></table>
    <ul><li>One</li><li><a href="#two">Two</a><ol><li>Deep</li></ol></li></ul><dl><dt>Term</dt><dd>Meaning</dd></dl>`,
  widgets: `<div role="tablist"><button role="tab" aria-selected="true">First</button><button role="tab">Second</button></div>
    <button aria-expanded="true" aria-pressed="true">Menu</button><div role="switch" aria-checked="true" tabindex="0">Dark</div>
    <div role="checkbox" aria-checked="mixed" aria-labelledby="all">-</div><span id="all">All</span>
    <details><summary>Closed</summary>Unseen</details><details open><summary>Open</summary><p>Seen</p></details>
    <dialog open aria-label="Note"><p role="alert">Careful</p></dialog><progress value="1" max="2"></progress>`,
  wrappers: `<div><div><div><button><span>Save</span></button></div></div></div><div><div>Left</div><div>Right</div></div>
    <a href="/card"><div>Blue mug</div><div>$12</div></a><a href="/logo"><img alt="Logo" width="9" height="9"></a>
    <div style="cursor: pointer"><div>Clickable</div></div><button><div>Boxed</div></button>`,
  hidden: `<p hidden>No</p><p style="visibility: hidden">No <b style="visibility: visible">Yes</b></p><p style="opacity: 0">Faint</p>
    <style>.mark::before { content: "Before " } .mark::after { content: " after" }</style><p class="mark">middle</p>
    <p style="display: contents"><button>Inside</button></p><img alt="" width="9" height="9"><table role="presentation"><tr><td>Layout</td></tr></table>`,
  quoting: `<p>- dash</p><p>123</p><p>yes</p><p>a: b #c</p><p>"quoted" {braces}</p><button>Total: 5</button><button>it's [x]</button><p>日本語 العربية</p>`,
  shadow: `<div><template shadowrootmode="open"><h3>Host</h3><slot></slot><button>Inner</button></template><p>Slotted</p></div>
    <iframe srcdoc="<h1>Framed</h1><input aria-label='Within'>"></iframe>`,
};

const { browser } = await launchBrowser();
afterAll(() => browser.close());

/** The numbers of refs differ, and our links are always written from the site's root. */
const comparable = (yaml) =>
  yaml
    .replace(/\[ref=\w+\]/g, '[ref]')
    .replace(/\/url: \//g, '/url: ')
    .replace(/^ *- \/baseURI.*\n/gm, '');

test.for(Object.entries(PAGES))("%s read as in Playwright's own snapshot", async ([, body]) => {
  const { server, session } = await lab(body);
  const page = await browser.newPage();
  await page.goto(server.url);
  const ours = /```yaml\n([\s\S]*)\n```/.exec((await session.observe()).text)[1];
  expect(comparable(ours)).toBe(comparable(await page.ariaSnapshot({ mode: 'ai' })));
});

test('a turn keeps boxes, the DOM of frames and shadow roots, and a screenshot', async () => {
  const { session } =
    await lab(`<button style="position: absolute; left: 300px; top: 200px; width: 80px; height: 30px">Go</button>
    <div id="host"></div><script>host.attachShadow({ mode: 'open' }).innerHTML = '<u data-in="shadow">x</u>'</script>
    <iframe style="position: absolute; left: 500px; top: 100px; border: 0" src="data:text/html,<body style='margin: 10px'><p data-in=frame style='margin: 0'>Framed"></iframe>`);
  const turn = await session.step({ tapOn: 'Go' });
  const { elements } = await session.observe();
  expect(elements.find(({ name }) => name === 'Go').box).toEqual({ x: 300, y: 200, width: 80, height: 30 });
  expect(elements.find(({ text }) => text === 'Framed').box).toMatchObject({ x: 510, y: 110 });
  expect(everythingIn(session.path)).toContain('<template shadowrootmode="open"><u data-in="shadow">');
  expect(everythingIn(session.path)).toContain('data-in="frame"');
  const { default: sharp } = await import('sharp');
  expect(await sharp(turn.after.screenshot).metadata()).toMatchObject({ format: 'jpeg', width: 1280, height: 720 });
});

const refOf = async (session, test) => (await session.observe()).elements.find(test).ref;

test('an element keeps its ref when it is renamed, hidden for a while, or drawn anew', async () => {
  const { session } = await lab(`<button id="a" onclick="this.textContent = 'Renamed'">Rename</button>
    <button onclick="b.hidden = !b.hidden">Toggle</button><a id="b" href="#">Shy</a><ul id="list"></ul>
    <script>let rows = ['Ant', 'Bee', 'Cat'];
      const draw = () => { list.innerHTML = rows.map((row) => '<li>' + row + ' <button onclick="rows.shift(); draw()">Pop</button></li>').join(''); }; draw()</script>`);
  const lastPop = async () => (await session.observe()).elements.findLast(({ name }) => name === 'Pop').ref;
  const refs = async () => [
    await refOf(session, ({ id }) => id === 'a'),
    await refOf(session, ({ id }) => id === 'b'),
    await lastPop(),
  ];
  const before = await refs();
  for (const tapOn of ['Rename', 'Toggle', 'Toggle', 'Pop']) await session.step({ tapOn });
  expect(await refs()).toEqual(before);
  expect((await session.step({ tapOn: { ref: before[0] } })).action.target.label).toBe('Renamed');
});

test('refs start again at e1 on a new page, and survive a post to the same one', async () => {
  let posts = 0;
  const { session } = await lab({
    '/': '<a href="/form">Next</a><p>Filler</p>',
    '/form': (_request, response) =>
      response
        .setHeader('content-type', 'text/html')
        .end(`${'<p>Saved</p>'.repeat(posts++)}<p>Form</p><form method="post"><button>Save</button></form>`),
  });
  expect((await session.step({ tapOn: 'Next' })).after.text).toContain('[ref=e1]');
  const { action, after } = await session.step({ tapOn: 'Save' });
  expect(after.text).toContain('Saved');
  expect(after.text).toContain(`button "Save" [ref=${action.target.ref}]`);
});
