import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { SiteProfile } from '../../config/site.js';
import { StepError } from '../../errors.js';

export interface RunningSite {
  url: string;
  stop(): Promise<void>;
}

const PORT_VARIABLE = '${PORT}';
const POLL_MS = 25;
const OUTPUT_KEPT = 2000;
const STOP_GRACE_MS = 3000;

/** Starts the profile's command, unless it has none or the site is already up. */
export async function startSite(site: SiteProfile, env?: NodeJS.ProcessEnv): Promise<RunningSite> {
  const url =
    site.start && site.url.includes(PORT_VARIABLE)
      ? site.url.replace(PORT_VARIABLE, String(await freePort()))
      : site.url;
  if (!site.start || (await isListening(url))) return { url, stop: async () => {} };

  const { command, cwd, timeoutMs } = site.start;
  const port = String(portOf(url));
  // Its own process group lets us stop the shell together with all that it starts.
  const child = spawn(command.replaceAll(PORT_VARIABLE, port), {
    cwd,
    shell: true,
    detached: process.platform !== 'win32',
    env: { ...process.env, ...env, PORT: port },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  const keep = (chunk: unknown): void => {
    output = (output + chunk).slice(-OUTPUT_KEPT);
  };
  child.stdout.on('data', keep);
  child.stderr.on('data', keep);
  const closed = once(child, 'close').catch(keep);
  const kill = (): void => signal(child, 'SIGKILL');
  const watchdog = watch(child);
  if (!watchdog) process.on('exit', kill);
  const stop = async (): Promise<void> => {
    signal(child, 'SIGTERM');
    await Promise.race([closed, sleep(STOP_GRACE_MS, undefined, { ref: false })]);
    kill();
    process.off('exit', kill);
    watchdog?.kill();
  };

  const deadline = performance.now() + timeoutMs;
  while (!(await isListening(url))) {
    // A command that ends well may have left a server behind, as `docker compose up -d` does.
    const failed = Boolean(child.exitCode) || child.signalCode !== null;
    if (failed || performance.now() > deadline) {
      const cause = failed
        ? `ended with status ${child.exitCode ?? child.signalCode}`
        : `did not open ${url} within ${timeoutMs / 1000} s`;
      await stop();
      throw new StepError(`The start command of site "${site.name}" ${cause}: ${command}\n${output.trim()}`.trim());
    }
    await sleep(POLL_MS);
  }
  return { url, stop };
}

/** Ends the site however this process ends, since that closes the watchdog's input. Not on Windows. */
function watch({ pid }: ChildProcess): ChildProcess | undefined {
  if (pid === undefined || process.platform === 'win32') return undefined;
  return spawn('sh', ['-c', `read _; kill -s TERM -- -${pid}`], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
}

function signal({ pid }: ChildProcess, name: NodeJS.Signals): void {
  if (pid === undefined) return;
  try {
    if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(pid), '/T', '/F']);
    else process.kill(-pid, name);
  } catch {
    // The group has already ended.
  }
}

function portOf(url: string): number {
  const { port, protocol } = new URL(url);
  return Number(port) || (protocol === 'https:' ? 443 : 80);
}

async function isListening(url: string): Promise<boolean> {
  const socket = connect(portOf(url), new URL(url).hostname.replace(/^\[|\]$/g, ''));
  try {
    await once(socket, 'connect', { signal: AbortSignal.timeout(1000) });
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
