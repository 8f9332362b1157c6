import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { adapted } from '../../src/models/memory/adapt.js';
import { moveOf } from '../../src/models/memory/move.js';
import { counted, rewording } from '../../src/models/memory/rewording.js';
import { screens } from '../support/screens.js';
import { app, lastGuess, list, on, run, said, truthOf, view, web, windows } from './fixtures.js';

const NAV = ['navigation:', '  link "Home"', '  link "Help"', '  link "About"'];
const type = (screen, field, text) => on(screen, field, { type: 'inputText', text, replace: true });
const expectRight = (...runs) => expect(lastGuess(...runs)).toMatchObject(truthOf(runs.at(-1)));

describe('on the web', () => {
  const people = (rows, total = 0) =>
    web(
      '/',
      NAV,
      'list:',
      rows.map(([name, votes], id) => [
        '  listitem:',
        `    link "${name}":`,
        `      /url: /people/${id}`,
        `    paragraph: ${votes} votes`,
        '    button "Vote"',
        '    button "Hide"',
      ]),
      `status: Cast ${total}`,
    );
  const rows = [
    ['Kepler', 2],
    ['山田', 7],
    ['Noether', 11],
  ];

  test('a page that is nested otherwise does not get what stood beside the change', () => {
    const form = (indent, count) =>
      ['generic:', '  button "More"', `  paragraph: Count ${count}`, ...NAV.map((line) => `  ${line}`)].map(
        (line) => indent + line,
      );
    const aside = (name) => ['  complementary:', `    heading "${name}"`, `    paragraph: About ${name}`];
    const deep = (count) => web('/', 'generic:', aside('Kepler'), form('  ', count));
    const flat = (count) => web('/', form('', count), aside('Noether'));
    expectRight(run(deep(1), 'More', deep(2)), run(flat(1), 'More', flat(2)));
  });

  test("another row's link opens a page about that row", () => {
    const visit = (id) =>
      run(
        people(rows),
        rows[id][0],
        web(`/people/${id}`, NAV, `heading "${rows[id][0]}"`, `button "Follow ${rows[id][0]}"`),
      );
    expectRight(visit(0), visit(1));
  });

  test('a change in one row is made in the row that is tapped, and counts go on', () => {
    const vote = (id, total) => {
      const before = people(rows, total);
      const after = people(
        rows.map(([name, votes], row) => [name, votes + Number(row === id)]),
        total + 1,
      );
      return run(before, on(before, 'Vote', {}, id), after);
    };
    expectRight(vote(0, 0), vote(2, 40));
  });

  test('a row is removed from a list whose content has changed', () => {
    const hide = (all, id) => run(people(all), on(people(all), 'Hide', {}, id), people(all.toSpliced(id, 1)));
    expectRight(
      hide(rows, 0),
      hide(
        [
          ['Hypatia', 1],
          ['Euler', 3],
          ['Gauss', 4],
          ['Kepler', 5],
        ],
        2,
      ),
    );
  });

  test('typed text comes back on a later page, and in its address', () => {
    const form = (name = '') => web('/', NAV, `textbox "Name"${name && `: ${name}`}`, 'button "Next"');
    const check = web('/check', NAV, 'button "Show"');
    const greet = (name) =>
      run(
        form(),
        type(form(), 'Name', name),
        form(name),
        'Next',
        check,
        'Show',
        web(`/hi?${new URLSearchParams({ name })}`, NAV, `heading "Hello, ${name}!"`, 'paragraph: Bonus'),
      );
    expectRight(greet('Bo'), greet('Jun Park'));
  });

  test('a second note joins the list that the first one started', () => {
    const notes = (draft, ...all) =>
      web(
        '/',
        NAV,
        `textbox "Note"${draft && `: ${draft}`}`,
        'button "Add"',
        all.length > 0
          ? ['region:', '  heading "Notes"', '  list:', ...all.map((note) => `    listitem: ${note}`)]
          : [],
      );
    expectRight(
      run(
        notes(''),
        type(notes(''), 'Note', 'Milk'),
        notes('Milk'),
        'Add',
        notes('', 'Milk'),
        type(notes('', 'Milk'), 'Note', 'Eggs'),
        notes('Eggs', 'Milk'),
        'Add',
        notes('', 'Milk', 'Eggs'),
      ),
    );
  });

  test('a search that kept the rows with its words does so for other words', () => {
    const shelf = (query) =>
      web(
        '/',
        NAV,
        `searchbox "Find"${query && `: ${query}`}`,
        'list:',
        ['Blue mug', 'Bowl', 'Sand mug', 'Vase']
          .filter((name) => name.toLowerCase().includes(query))
          .map((name) => `  listitem: ${name}`),
      );
    const search = (query) => run(shelf(''), type(shelf(''), 'Find', query), shelf(query));
    expectRight(search('mug'), search('bowl'));
  });

  test('a link leads to the page that was seen at its address', () => {
    const terms = web('/terms', NAV, 'heading "Terms"');
    expectRight(
      run(terms, 'Home', web('/', NAV)),
      run(web('/', NAV, 'link "Small print":', '  /url: /terms'), 'Small print', terms),
    );
  });

  test('the same words on another site are nothing to go by', () => {
    const site = (name) =>
      web(
        '/',
        [1, 2, 3, 4].map((line) => `paragraph: ${name} ${line}`),
        'button "Start"',
      );
    const start = (name) => run(site(name), 'Start', web('/start', `heading "${name}"`));
    expect(lastGuess(start('Bank'), start('Bakery')).basis).toBeNull();
  });

  test('only the very action may foretell a deed, since the guard stops on that', () => {
    const page = (news) =>
      web(
        '/',
        NAV,
        'list:',
        '  listitem:',
        '    button "Onward"',
        '  listitem:',
        '    button "Details"',
        news ? `status: ${news}` : [],
      );
    const paying = run(page(), 'Onward', page('Your payment was successful'));
    expectRight(paying, paying);
    expect(lastGuess(paying, run(page(), 'Details', page())).said).toEqual(said(page()));
    expect(lastGuess(run(page(), 'Onward', page('Hello')), run(page(), 'Details', page())).said).toEqual(
      said(page('Hello')),
    );
  });

  test('of turns that disagree, the newest holds', () => {
    const go = (word) => run(web('/', NAV, 'button "Go"'), 'Go', web('/', NAV, `paragraph: ${word}`));
    expectRight(go('Old'), go('Old'), go('Old'), go('New'), go('New'));
  });
});

describe('on Android', () => {
  const BACK = { type: 'back' };
  const inbox = (...rows) => windows(app('受信箱', list('mail', ...rows)));
  const letter = (subject) =>
    windows(
      app(
        subject,
        view('Button', 'text="返信" clickable="true" resource-id="com.example:id/reply"', [0, 1800, 500, 1900]),
      ),
    );
  const swipe = (direction) => {
    const [from, to] = (direction === 'up' ? [1400, 1000] : [1000, 1400]).map((y) => ({ x: 500, y }));
    return { type: 'swipe', direction, from, to, durationMs: 400 };
  };

  test('a row that was never seen opens as the others did, wherever the list is scrolled to', () => {
    expectRight(
      run(inbox('会議', '請求', '旅行'), '会議', letter('会議')),
      run(inbox('旅行', '写真', '予定'), '予定', letter('予定')),
    );
  });

  test.each([BACK, '上へ'])("%j returns to this run's own list, and not to another run's", (leave) => {
    const read = (...rows) => run(inbox(...rows), rows[0], letter(rows[0]), leave, inbox(...rows));
    expectRight(read('写真', '予定'));
    expectRight(read('会議', '請求', '旅行'), read('写真', '予定'));
  });

  test('with no way here of its own, it goes back the way that another run came', () => {
    expectRight(run(inbox('会議', '請求'), '会議', letter('会議')), run(letter('会議'), BACK, inbox('会議', '請求')));
  });

  test('a launch that once changed nothing leads to the same screen from any other', () => {
    const launch = { type: 'launchApp', url: 'com.example', clearState: false };
    const home = inbox('会議', '請求');
    expectRight(run(home, launch, home), run(letter('会議'), launch, home));
  });

  test('a swipe leads to a stretch of the list that was seen before', () => {
    const [top, lower] = [inbox('a', 'b', 'c', 'd'), inbox('c', 'd', 'e', 'f')];
    expectRight(run(lower, 'e', letter('e')), run(top, swipe('up'), lower));
    const far = inbox('w', 'x', 'y', 'z');
    expectRight(run(top, swipe('up'), far, swipe('down'), top));
  });

  test('a tab leads to the screen on which it was selected', () => {
    const tabs = (chosen) =>
      windows(
        app(
          '時計',
          list(`page${chosen}`, `${chosen}の一`, `${chosen}の二`),
          ['朝', '夜'].map((tab, position) =>
            view('TextView', `text="${tab}" clickable="${tab !== chosen}" selected="${tab === chosen}"`, [
              500 * position,
              1900,
              500 * position + 500,
              2000,
            ]),
          ),
        ),
      );
    expectRight(run(tabs('朝'), '夜', tabs('夜'), '朝', tabs('朝')));
  });

  test('back closes the keyboard before the screen', () => {
    const keyboard = view(
      'FrameLayout',
      '',
      [0, 1400, 1000, 2000],
      view(
        'LinearLayout',
        'resource-id="android:id/inputArea"',
        [0, 1400, 1000, 2000],
        view('Button', 'text="あ"', [0, 1400, 100, 1500]),
      ),
    );
    expectRight(run(inbox('会議'), '会議', windows(app('会議'), keyboard), BACK, windows(app('会議'))));
  });

  test('a row flips the switch in it, and a second tap undoes all that the first did', () => {
    const wifi = (isOn, ...networks) =>
      windows(
        app(
          '設定',
          view(
            'LinearLayout',
            'content-desc="Wi-Fi" clickable="true"',
            [0, 200, 1000, 300],
            view('Switch', `text="無線" checked="${isOn}"`, [800, 200, 1000, 300]),
          ),
          list('networks', ...networks),
        ),
      );
    expectRight(run(wifi(false), 'Wi-Fi', wifi(true)));
    expectRight(run(wifi(false), '無線', wifi(true, '家', '駅'), '無線', wifi(false)));
  });
});

describe('any screens', () => {
  const TAP = { type: 'tap' };
  const adapt = (current, before, after) => adapted(moveOf(current, TAP), moveOf(before, TAP), after, []);
  const options = { seed: 6, numRuns: 300 };
  const related = fc.tuple(screens, screens, fc.nat(25)).map(([one, other, cut]) => [
    one,
    {
      ...one,
      elements: [
        ...other.elements,
        ...one.elements
          .slice(cut)
          .filter((_, position, rest) => rest.slice(0, position + 1).some(({ depth }) => depth === 0)),
      ],
    },
  ]);

  test('the same move on the same screen gives the same result', () => {
    fc.assert(
      fc.property(related, ([before, after]) => {
        expect(said(adapt(structuredClone(before), before, after))).toEqual(said(after));
      }),
      options,
    );
  });

  test('the result is one tree, in which no ref comes twice', () => {
    fc.assert(
      fc.property(related, screens, fc.boolean(), ([before, after], other, isRelated) => {
        const { elements } = adapt(isRelated ? after : other, before, isRelated ? other : after);
        expect(elements.every(({ depth }, position) => depth <= (elements[position - 1]?.depth ?? -1) + 1)).toBe(true);
        expect(new Set(elements.map(({ ref }) => ref)).size).toBe(elements.length);
      }),
      options,
    );
  });
});

test('words are replaced whole, and a text that both screens have is left alone', () => {
  const reword = rewording([
    ['mug', 'bowl'],
    ['Sand mug', 'Sand mug'],
    ['2', '5'],
    ['東京', '大阪'],
  ]);
  expect(['A mug, smug', 'Sand mug added', '2', '2 left', '東京の天気'].map(reword)).toEqual([
    'A bowl, smug',
    'Sand mug added',
    '5',
    '2 left',
    '大阪の天気',
  ]);
});

test.each([
  ['Cart (0)', 'Cart (1)', 'Cart (9)', 'Cart (10)'],
  ['1 item', '2 items', '4 items', '5 items'],
  ['$1.10 of 3', '$2.30 of 3', '$0.20 of 7', '$1.40 of 7'],
  ['3 left', '1 left', '1 left', undefined],
  ['9:00', '10:30', '11:45', undefined],
])('%s became %s, so %s becomes %s', (was, became, now, next) => {
  expect(counted(was, became, now)).toBe(next);
});

test('opening a site at "/" leads to its own page, however many turns another site has there', () => {
  const at = (host, screen) => ({ ...screen, url: screen.url.replace('app.test', host) });
  const [home, about] = [web('/', NAV, 'heading "Welcome"'), web('/about', NAV, 'heading "About us"')];
  const editor = at('editor.test', web('/', 'toolbar:', '  button "Deploy"', 'tree "Nodes"'));
  const launch = (host) => ({ type: 'launchApp', url: `http://${host}/`, clearState: false });
  const elsewhere = Array.from({ length: 50 }, () => run(editor, launch('editor.test'), editor)).flat();
  expectRight(run(home, 'About', about), elsewhere, run(about, launch('app.test'), home));
});
