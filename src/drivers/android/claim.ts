import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { StepError } from '../../errors.js';
import { isAlive } from '../../recording/presence.js';
import type { Stop } from '../process.js';

/** Keeps a second run off a device. Each would stop the other's server, start its own again and go on tapping. */
export function claimDevice(serial: string): Stop {
  const file = join(tmpdir(), `shadowlab-${encodeURIComponent(serial)}.pid`);
  const holder = holderOf(file);
  if (holder) throw new StepError(`${serial} is being recorded by another session, in process ${holder}.`);
  rmSync(file, { force: true });
  writeFileSync(file, String(process.pid), { flag: 'wx' });
  return async () => rmSync(file, { force: true });
}

/** A run that was killed leaves its file behind. */
function holderOf(file: string): number | undefined {
  try {
    const pid = Number(readFileSync(file, 'utf8'));
    return pid > 0 && isAlive(pid) ? pid : undefined;
  } catch {
    return undefined;
  }
}
