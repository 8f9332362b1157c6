import { expect, test } from 'vitest';
import { lab, reporting } from '../support/lab.js';

test('selectors pick by text, id, role, state, css, index and relation', async () => {
  const { session } = await lab(`<h1>Save</h1><button>Save</button><button>Cart (1)</button><button>Cart 1</button>
    <div id="first"><span>Ant</span> <button>Edit</button></div><div id="second"><span>Bee</span> <button class="odd">Edit</button></div>
    <label><input type="checkbox" checked data-testid="news">News</label><p>Hello <strong>there</strong>, you</p><a href="#">Save</a>`);
  const { elements } = await session.observe();
  const nth = (name, position = 0) =>
    elements.filter((element) => element.name === name && element.role !== 'heading')[position].ref;
  const cases = [
    ['sAvE', nth('Save')],
    [{ text: 'Save', role: 'link' }, nth('Save', 1)],
    ['Cart (1)', nth('Cart (1)')],
    ['Cart \\d', nth('Cart 1')],
    [{ text: 'Edit', index: 1 }, nth('Edit', 1)],
    [{ text: 'Edit', childOf: { id: 'second' } }, nth('Edit', 1)],
    [{ text: 'Edit', rightOf: 'Bee' }, nth('Edit', 1)],
    [{ css: '.odd' }, nth('Edit', 1)],
    [{ id: 'news', checked: true }, nth('News')],
  ];
  for (const [tapOn, ref] of cases)
    expect([tapOn, (await session.step({ tapOn })).action.target.ref]).toEqual([tapOn, ref]);
  await session.step({ assertVisible: 'Hello there, you' });
  await session.step({ assertNotVisible: 'Hello the' });
});

test('a target that is not found lists the nearest, and the session goes on', async () => {
  const { session } = await lab('<button>Add to cart</button><p>Nothing like it</p>');
  await expect(session.step({ tapOn: 'Add to kart' })).rejects.toThrow(
    /No element matches "Add to kart".*\n {2}button "Add to cart"/,
  );
  expect((await session.step({ tapOn: 'Add to cart' })).index).toBe(1);
});

test('several matches of which one is sensitive are listed, and none is pressed', async () => {
  const { session, server } = await lab(
    `<ul><li>Ant ${reporting('Delete', '/gone')}</li><li>Bee ${reporting('Delete', '/gone')}</li></ul>`,
  );
  await expect(session.step({ tapOn: { text: 'Delete', allow: 'delete' } })).rejects.toThrow(
    /matches 2 elements.*\n.*Ant.*\n.*Bee/,
  );
  expect(server.hits('/gone')).toBe(0);
});

test('a covered or disabled target is waited for, and named if it stays so', async () => {
  const { session, server } = await lab(`${reporting('Go', '/go')}<button disabled>Off</button>
    <div id="veil" role="dialog" aria-label="Cookies" style="position: fixed; inset: 0"><button style="margin: 99px" onclick="veil.remove()">Close</button></div>`);
  await expect(session.step({ tapOn: 'Go' })).rejects.toThrow('button "Go" is covered by dialog "Cookies"');
  await session.step({ tapOn: 'Close' });
  expect(await session.step({ tapOn: { text: 'Off', optional: true } })).toBeUndefined();
  await session.step({ tapOn: 'Go' });
  expect(server.hits('/go')).toBe(1);
});

test('a tap on a card steers clear of the button at its centre', async () => {
  const { session, server } = await lab(
    `<div id="card" style="width: 400px; height: 200px; display: grid; place-items: center" onclick="fetch('/card')"><b style="position: absolute; top: 9px">Blue mug</b>${reporting('Delete', '/gone')}</div>`,
  );
  await session.step({ tapOn: { id: 'card' } });
  expect([server.hits('/card'), server.hits('/gone')]).toEqual([1, 0]);
});

test('text deep in wrappers is pressed where it is, also in a scaled frame', async () => {
  const inner = `<p>Above</p><div><div><span onclick="fetch('/pressed')">Alpha</span></div></div><p>Below</p>`;
  const { session, server } = await lab({
    '/': '<iframe src="/inner" style="transform: scale(0.5)"></iframe>',
    '/inner': inner,
  });
  const { action, before } = await session.step({ tapOn: 'Alpha' });
  expect(server.hits('/pressed')).toBe(1);
  expect(before.text).toContain(`[ref=${action.target.ref}]`);
});

test('a page with globals named like DOM classes, and nested thousands deep, is read', async () => {
  const { session } = await lab(`<button>Go</button><script>class Node {} function Element() {}
    let at = document.body; for (let depth = 0; depth < 1500; depth++) at = at.appendChild(document.createElement('div')); at.append('Bottom')</script>`);
  expect((await session.step({ tapOn: 'Go' })).after.text).toContain('Bottom');
});

test('a check does not pass on text that has since been replaced', async () => {
  const { session } = await lab(
    `<button onclick="out.textContent = 'Online'; setTimeout(() => { out.textContent = 'Offline'; }, 5100)">Go</button><p id="out">Idle</p>`,
  );
  await session.step({ tapOn: 'Go' });
  await session.step({ extendedWaitUntil: { visible: 'Offline' } });
  await expect(session.step({ extendedWaitUntil: { visible: 'Online', timeout: 1 } })).rejects.toThrow(
    'No element matches',
  );
});
