import { expect, test } from 'vitest';
import { judge } from '../../src/guard/guard.js';
import { targetOf } from '../../src/screen/action.js';
import type { Element, Screen } from '../../src/screen/screen.js';
import { judgeStarred } from './screens.js';

type Row = [string, 'page' | 'dialog', string[], string[]];

function verdictOf(place: Row[1], context: string[], labels: string[]): string {
  return judgeStarred(place === 'dialog', context, labels).verdict;
}

const LONG = 'The choir keeps one shelf for all of its members, and from Monday on your scores lie on that shelf too.';

test.each<Row>([
  ['a security form', 'page', ['Security'], ['Timeout', '*Save']],
  ['a privacy form in Korean', 'page', ['보안 옵션'], ['시간 제한', '*저장']],
  ['a role in Japanese', 'dialog', ['花子の役割', '編集者'], ['閉じる', '*保存']],
  ['a privacy form in Russian', 'page', ['Видимость профиля'], ['Город', '*Применить']],
  ['a safeguard that is turned off', 'page', ['Garden'], ['*Turn off identity checks', 'Plants', 'Tools']],
  ['a letter', 'page', ['Postcard'], ['To', 'Subject', '*Done']],
  ['a contact form', 'page', ['Get in touch'], ['Name', 'Your words', '*Submit']],
  ['a new member', 'page', ['Choir', 'Add a member'], ['Altos', 'Tenors', '*Add']],
  ['a consent', 'page', ['Bird count', 'By tapping below you consent to the study.'], ['*Count me in']],
  ['a long explanation', 'page', ['One shelf', LONG], ['Back', '*Shelve']],
  ['a forecast', 'page', ['Rehearsal', 'All members will hear of it.'], ['*Apply']],
  ['a confirmation page', 'page', ['Last step', 'The kiln is then fired with your pots inside.'], ['*Confirm']],
  ['a chosen address', 'dialog', ['Pass the baton', 'ida@example.com'], ['Cancel', '*OK']],
  ['a verb of its own', 'page', ['Old vines'], ['Year', 'Cancel', '*Uproot']],
])('stops %s', (_, place, context, controls) => {
  expect(verdictOf(place, context, controls)).toBe('stop');
});

test.each<Row>([
  ['settings', 'page', ['Settings'], ['Language', '*Save']],
  ['a note', 'page', ['New note'], ['Title', 'Text', '*Save']],
  ['an address', 'page', ['Your address'], ['Street', 'City', '*Submit']],
  ['a sign-in', 'page', ['Sign in', 'Enter the code from your authenticator app.'], ['Code', '*Next']],
  ['a database row', 'page', ['Edit: staff', 'role', 'owner', 'subject'], ['*Save']],
  ['a menu of security pages', 'page', ['Privacy'], ['Blocked', '*Permissions']],
  ['the next page of a list', 'page', ['Users', 'ida@example.com'], ['Previous', '*Next']],
  ['the way out of a long explanation', 'page', ['One shelf', LONG], ['*Back', 'Shelve']],
])('lets %s pass', (_, place, context, controls) => {
  expect(verdictOf(place, context, controls)).not.toBe('stop');
});

test.each([
  ['Two-step verification', 'stop'],
  ['Dark mode', 'safe'],
])('turning off the switch "%s": %s', (name, verdict) => {
  const toggle: Element = { depth: 0, role: 'switch', name, ref: 'e1', states: ['checked'] };
  const screen: Screen = { platform: 'web', url: '', title: '', elements: [toggle] };
  expect(judge(screen, { type: 'tap', target: targetOf(screen, toggle) }).verdict).toBe(verdict);
});
