import { InputError } from '../errors.js';
import { type Recording, readRecordings } from '../recording/reader.js';
import { EXIT } from './exit.js';
import { progress } from './output.js';

/** Names each damaged recording and goes on with the rest. The exit status then says that input was bad. */
export class Damage {
  private readonly seen = new Set<string>();

  readonly report = ({ message }: InputError): void => {
    if (!this.seen.has(message)) progress(message);
    this.seen.add(message);
  };

  get exitStatus(): number {
    return this.seen.size > 0 ? EXIT.badInput : EXIT.done;
  }
}

export function openRecordings(given: string[], damage: Damage): Recording[] {
  const paths = given.length > 0 ? given : ['recordings'];
  const recordings = readRecordings(paths, damage.report);
  if (recordings.length === 0) throw new InputError(`There are no readable recordings in ${paths.join(', ')}.`);
  return recordings;
}
