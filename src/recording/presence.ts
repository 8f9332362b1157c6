/** Tells a folder whose writer is still at work from one whose writer has died. */
import { createHash } from 'node:crypto';
import { rmSync, statSync, utimes } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseJson } from '../screen/json.js';
import { codeOf, MEGABYTE, readText } from './files.js';

const PRESENCE_FILE = 'running.json';
const BEAT_MS = 2000;
/** A process id says nothing on another machine, and on this one it may have been given out again. */
const STALE_MS = 20_000;
const POLL_MS = 200;

/** Recordings are shared, so they do not hold the machine's name. */
const machine = createHash('sha256').update(hostname()).digest('hex').slice(0, 8);

/** To be created with the folder. */
export const PRESENCE = { [PRESENCE_FILE]: `${JSON.stringify({ pid: process.pid, machine })}\n` };

/** Shows signs of life until the returned function is called. */
export function stayPresent(folder: string): () => void {
  const file = join(folder, PRESENCE_FILE);
  const timer = setInterval(() => utimes(file, new Date(), new Date(), () => {}), BEAT_MS).unref();
  return () => {
    clearInterval(timer);
    try {
      rmSync(file);
    } catch {
      // It goes stale by itself.
    }
  };
}

export function isPresent(folder: string): boolean {
  return lastBeat(folder) !== undefined;
}

/** As `isPresent`, but a writer that has only just died does not count: this waits for a new sign of life. */
export async function provesPresent(folder: string, signal?: AbortSignal): Promise<boolean> {
  const first = lastBeat(folder);
  let last = first;
  while (last !== undefined && last === first) {
    await sleep(POLL_MS, undefined, { signal });
    last = lastBeat(folder);
  }
  return last !== undefined;
}

function lastBeat(folder: string): number | undefined {
  const file = join(folder, PRESENCE_FILE);
  try {
    const beat = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
    if (beat === undefined || Math.abs(Date.now() - beat) > STALE_MS) return undefined;
    const writer = parseJson<{ pid: number; machine: string }>(readText(file, MEGABYTE));
    return writer && (writer.machine !== machine || isAlive(writer.pid)) ? beat : undefined;
  } catch {
    return undefined;
  }
}

/** Also for another user's process. */
export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
