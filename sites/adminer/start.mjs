// Runs Adminer on a fresh library.db. Usage: ADMINER_PASSWORD=… PORT=8080 node start.mjs [EMPTY_FOLDER]
import { execFileSync, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { dataFolder, installedPath } from '../real-apps.mjs';

const SEED = 'exit((new SQLite3("library.db"))->exec(stream_get_contents(STDIN)) ? 0 : 1);';

const main = installedPath('adminer');
if (!process.env.ADMINER_PASSWORD) {
  console.error('Export ADMINER_PASSWORD with any password. Adminer will ask for it.');
  process.exit(1);
}
const cwd = dataFolder('adminer');
execFileSync('php', ['-r', SEED], { cwd, input: readFileSync(new URL('seed.sql', import.meta.url)) });

const address = `127.0.0.1:${process.env.PORT ?? 8080}`;
const router = fileURLToPath(new URL('router.php', import.meta.url));
const server = spawn('php', ['-d', `session.save_path=${cwd}`, '-S', address, router], {
  cwd,
  env: { ...process.env, ADMINER_MAIN: main, TMPDIR: cwd },
  stdio: 'inherit',
});
server.on('exit', (status) => process.exit(status ?? 0));
process.on('exit', () => server.kill());
