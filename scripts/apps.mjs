// Installs the real apps that sites/ has flows for. They are not dependencies, and each is skipped if it is there.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { APPS_FOLDER, isInstalled } from '../sites/real-apps.mjs';

const NPM_APPS = { 'node-red': '4.1', todomvc: '0.1.1' };
const NPM_INSTALL = 'npm install --ignore-scripts --no-audit --no-fund --loglevel=error';
const APT_INSTALL = 'apt-get update && apt-get install -y --no-install-recommends adminer php-cli php-sqlite3';

mkdirSync(APPS_FOLDER, { recursive: true });
if (!isInstalled('node-red') || !isInstalled('todomvc')) {
  writeFileSync(join(APPS_FOLDER, 'package.json'), JSON.stringify({ private: true, dependencies: NPM_APPS }));
  run('Installing Node-RED and TodoMVC', NPM_INSTALL);
}
if (!isInstalled('adminer')) {
  if (spawnSync('apt-get', ['--version']).status !== 0) {
    console.error("Adminer is left out: its site needs Debian's or Ubuntu's package.");
  } else if (process.getuid?.() === 0) run('Installing Adminer', APT_INSTALL);
  else console.error(`Adminer is a system package. To get it, run:\n\n  sudo sh -c '${APT_INSTALL}'\n`);
}

/**
 * @param {string} title
 * @param {string} command
 */
function run(title, command) {
  console.error(`${title}…`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  if (spawnSync(command, { cwd: APPS_FOLDER, shell: true, stdio: ['ignore', 2, 2], env }).status === 0) return;
  console.error(`${title} failed: ${command}`);
  process.exit(1);
}
