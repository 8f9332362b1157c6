import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { openSession } from '../../src/index.js';
import { startModelServer } from './model-server.js';
import { servePages } from './pages.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const CLI = join(ROOT, 'dist/cli/main.js');

/** All helpers here clean up after the test that calls them. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'shadowlab-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function write(name, content, folder = scratch()) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export async function site(pages) {
  const server = await servePages(typeof pages === 'string' ? { '/': pages } : pages);
  onTestFinished(() => server.close());
  return server;
}

export async function model(script) {
  const server = await startModelServer({ script });
  onTestFinished(() => server.close());
  return server;
}

export async function session(options) {
  const opened = await openSession({ out: scratch(), ...options });
  onTestFinished(() => opened.close());
  return opened;
}

/** A session on pages of its own. */
export async function lab(pages, options = {}) {
  const server = await site(pages);
  return { server, session: await session({ url: server.url, ...options }) };
}

export function cli(args, options = {}) {
  return new Promise((resolve) => {
    // With no SDK, nothing reaches the machine's own adb server or a phone on it.
    const env = { ...process.env, ANDROID_HOME: join(ROOT, 'no-sdk'), ...options.env };
    const settings = { maxBuffer: 1e8, ...options, env };
    const child = execFile(process.execPath, [CLI, ...args], settings, (_error, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout, stderr }),
    );
    options.onStart?.(child);
  });
}

export async function shown(path) {
  const { stdout } = await cli(['show', path, '--json']);
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** Every file under a folder as one text, decompressed. */
export function everythingIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.endsWith('.jpg'))
    .map((entry) => {
      const bytes = readFileSync(join(entry.parentPath, entry.name));
      return entry.name + (entry.name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString();
    })
    .join('\n');
}

/** A button that tells the server when it is pressed. */
export const reporting = (label, path, attributes = '') =>
  `<button ${attributes} onclick="fetch('${path}', { method: 'POST' })">${label}</button>`;
