/** For each app: what changes by itself, and how to read the data that it has stored. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Page } from 'playwright';
import type { AppName } from '../../sites/real-apps.mjs';
import type { Flow } from '../../src/actors/flow/flow.js';
import { loadFlows } from '../../src/actors/flow/load.js';
import type { Exclusions, OutlineNode } from './outline.js';

export interface App extends Exclusions {
  name: AppName;
  storedData(folder: string, page: Page): Promise<string>;
}

/** Each copy of an app has a port of its own. */
const PORT = /(?<=127\.0\.0\.1:)\d+/g;
const TIME_OF_DAY = /(\d+\/\d+\/\d{4}, )?\d\d?:\d\d:\d\d(\s[AP]M)?/g;
const NODE_RED_ID = /\b[\da-f]{16}\b/g;
const TODO_ID = /\b([\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|\d{13})\b|(?<="id":")\w{5}(?=")|\b\w{5}(?=":\{"id")/g;
const QUERY_DURATION = /\d\.\d{3} s\b/g;
const TIP_BUTTONS = '\uf021,\uf00d';
const PRINT_ROWS = `
  $db = new SQLite3('library.db');
  foreach (['shelves', 'books'] as $table)
    for ($rows = $db->query("SELECT * FROM $table"); $row = $rows->fetchArray(SQLITE3_ASSOC);) echo json_encode($row), "\\n";`;

export const ENVIRONMENT = { ADMINER_PASSWORD: 'quiet-reading-room-7' };

export const APPS: App[] = [
  {
    name: 'node-red',
    parts: [isNodeRedToast, isNodeRedTip],
    texts: [PORT, TIME_OF_DAY, NODE_RED_ID],
    storedData: async (folder) => readFileSync(join(folder, 'flows.json'), 'utf8').replace(NODE_RED_ID, '…'),
  },
  {
    name: 'adminer',
    parts: [],
    texts: [PORT, TIME_OF_DAY, QUERY_DURATION],
    storedData: async (cwd) => execFileSync('php', ['-r', PRINT_ROWS], { cwd, encoding: 'utf8' }),
  },
  {
    name: 'todomvc',
    parts: [],
    texts: [PORT],
    storedData: async (_folder, page) => {
      const entries = await page.evaluate<string[][]>('Object.entries(localStorage)');
      return entries
        .map((entry) => entry.join(' = ').replace(TODO_ID, '…'))
        .sort()
        .join('\n');
    },
  },
];

export function flowsOf({ name }: App): Flow[] {
  return loadFlows([fileURLToPath(new URL(`../../sites/${name}/flows`, import.meta.url))], ENVIRONMENT);
}

function isNodeRedToast({ role, text }: OutlineNode): boolean {
  return role === 'paragraph' && /^Successfully (deployed$|injected: )/.test(text);
}

/** A sentence beside the buttons "next" and "close". Between two tips, only the buttons are there. */
function isNodeRedTip(node: OutlineNode): boolean {
  const isButtons = (part?: OutlineNode): boolean => part?.children.map(({ name }) => name).join() === TIP_BUTTONS;
  const [sentence, buttons] = node.children;
  const isSentence = sentence?.children.every(({ children }) => children.length === 0) ?? false;
  return isButtons(node) || (node.children.length === 2 && isSentence && isButtons(buttons));
}
