/** A user's project, with shadowlab installed in it, and its own Playwright Test run as they would run it. */
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchBrowser } from '../../src/drivers/web/browser.js';

export interface Ran {
  title: string;
  status: string;
  retry: number;
  errors: string[];
  annotations: { type: string; description: string }[];
  attachments: { name: string; path: string }[];
  /** Playwright's own steps, as `title file:line`. */
  steps: string[];
}

let browserPath: Promise<string> | undefined;

function findBrowser(): Promise<string> {
  browserPath ??= launchBrowser().then(({ browser, path }) => browser.close().then(() => path));
  return browserPath;
}

/** `SHADOWLAB_TEST_PLAYWRIGHT` names a folder in which another version of @playwright/test is installed. */
export function makeProject(root: string, folder: string): void {
  const modules = join(folder, 'node_modules');
  const playwright = join(process.env.SHADOWLAB_TEST_PLAYWRIGHT ?? root, 'node_modules');
  mkdirSync(modules, { recursive: true });
  symlinkSync(root, join(modules, 'shadowlab'));
  for (const name of ['@playwright', 'playwright']) symlinkSync(join(playwright, name), join(modules, name));
  cpSync(join(root, 'tests/playwright/suite'), folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{}');
}

export async function node(folder: string, args: string[], env: Record<string, string> = {}) {
  const settings = {
    cwd: folder,
    env: { ...process.env, BROWSER_PATH: await findBrowser(), FORCE_COLOR: '0', ...env },
  };
  return new Promise<{ status: number | null; stdout: string; stderr: string }>((resolve) => {
    const child = execFile(process.execPath, args, settings, (_error, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout, stderr }),
    );
  });
}

export async function runSuite(folder: string, args: string[], env: Record<string, string>) {
  const ended = await node(folder, ['node_modules/@playwright/test/cli.js', 'test', ...args], env);
  const tests: Ran[] = JSON.parse(readFileSync(join(folder, 'ran.json'), 'utf8'));
  return { ...ended, tests };
}
