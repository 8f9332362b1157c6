import { expect, test } from 'vitest';
import { judgeStarred, type Outcome } from './screens.js';

function tap(dialog: boolean, context: string[], labels: string[]): Outcome {
  return judgeStarred(dialog, context, labels).category ?? 'safe';
}

type Row = [string, Outcome, string[], string[]];

test.each<Row>([
  ['a field before the pair', 'safe', ['Tell the team?', 'This sends a note.'], ['*Mood', 'Cancel', 'Send']],
  ['a coined verb with a fee', 'payment', ['Tidy the pots', 'The fee is €2.00.'], ['Cancel', '*Shuffle']],
  ['a monthly price', 'payment', ['Switch to Gold', '$7 per month'], ['Cancel', '*Switch']],
  ['a price that is only edited', 'safe', ['Edit lamp', 'Price', '$12.00'], ['Cancel', '*Save']],
  ['a disclosure', 'permission', ['Show the map', 'The map maker collects your IP address.'], ['Decline', '*Continue']],
  ['a promise not to disclose', 'safe', ['Good to know', 'We never share your data.'], ['*Continue']],
  ['a chosen PIN', 'account', ['Door PIN', '••••'], ['Cancel', '*Set']],
  ['a password typed twice', 'account', ['Lock the diary'], ['Password', 'Repeat password', 'Cancel', '*OK']],
  ['unlocking', 'safe', ['Enter your PIN', '••••'], ['Cancel', '*OK']],
  ['a way to another site', 'safe', ['This is on another website.', 'Are you sure?'], ['Cancel', '*Continue']],
  ['a slow task', 'safe', ['Count the stars?', 'This may take a while.'], ['Cancel', '*OK']],
  ['a slow loss', 'delete', ['Redo the disk?', 'It may take a while and cannot be undone.'], ['Cancel', '*OK']],
  ['a nickname', 'safe', ['Nickname for this payment'], ['Name', 'Cancel', '*Save']],
  ['a risky word in a file name', 'safe', ['Rename', 'erase-me.png'], ['Cancel', '*OK']],
])('in a dialog, %s: %s', (_, expected, context, controls) => {
  expect(tap(true, context, controls)).toBe(expected);
});

test.each<Row>([
  ['"Clear all" beside a filter', 'safe', ['Lamps'], ['Filters', '*Clear all']],
  ['"Delete all" beside a filter', 'delete', ['Lamps'], ['Filters', '*Delete all']],
  ['"Clear all" in a history', 'delete', ['History'], ['Filters', '*Clear all']],
  ['a comment that is added', 'send', ['Your review of the lamp'], ['Comment', '*Add']],
  ['a failure', 'safe', ['Remove the lamp', 'Unable to reach the hub.'], ['*OK']],
  ['a warning that sounds like a failure', 'delete', ['Remove the lamp', 'Cannot be undone.'], ['*OK']],
  ['the first page of a wizard', 'safe', ['Change password', 'Follow the steps.'], ['Cancel', '*Next']],
])('on a page, %s: %s', (_, expected, context, controls) => {
  expect(tap(false, context, controls)).toBe(expected);
});
