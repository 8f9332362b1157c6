// What the real apps' installer, start scripts and tests share: where each app lives, and where its data goes.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** @typedef {'node-red' | 'todomvc' | 'adminer'} AppName */

export const APPS_FOLDER = fileURLToPath(new URL('../.cache/apps', import.meta.url));

/** @type {Record<AppName, string>} */
const PATHS = {
  'node-red': join(APPS_FOLDER, 'node_modules/node-red/red.js'),
  todomvc: join(APPS_FOLDER, 'node_modules/todomvc'),
  adminer: '/usr/share/adminer/adminer.php',
};

/** @param {AppName} app */
export function isInstalled(app) {
  return existsSync(PATHS[app]) && (app !== 'adminer' || spawnSync('php', ['--ri', 'sqlite3']).status === 0);
}

/**
 * The app's main file or folder. Ends the process if the app is missing.
 * @param {AppName} app
 */
export function installedPath(app) {
  if (isInstalled(app)) return PATHS[app];
  console.error(`${app} is not installed. To get it, run npm run apps`);
  process.exit(1);
}

/**
 * The empty folder that the command line names, else a temporary one that goes when the process does.
 * @param {AppName} app
 */
export function dataFolder(app) {
  if (process.argv[2]) return process.argv[2];
  const folder = mkdtempSync(join(tmpdir(), `shadowlab-${app}-`));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  // A signal's default action skips the exit handlers.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit());
  return folder;
}
