/** What site and device profiles have in common. */
import { dirname, resolve } from 'node:path';
import { isFolder } from './files.js';
import { shownPath } from './paths.js';
import type { ProfileKind } from './profile-search.js';
import type { Located } from './yaml/located.js';
import { readYaml } from './yaml/read.js';
import type { Mistakes } from './yaml/source.js';

/** A command that starts a site or a device. */
export interface Start {
  command: string;
  cwd: string;
  timeoutMs: number;
}

const FIRST_LINES = { site: 'url: http://localhost:3000', device: 'serial: emulator-5554' };

/** Undefined only after a mistake is reported. */
export function readProfileDocument(
  kind: ProfileKind,
  file: string,
  scalars: 'text' | 'typed',
  mistakes: Mistakes,
): Located | undefined {
  const documents = readYaml(file, scalars, mistakes);
  if (!documents) return undefined;
  const [document, extra] = documents;
  if (!document) {
    mistakes.add(file, 0, `${shownPath(file)}: The profile is empty. It needs a line such as "${FIRST_LINES[kind]}".`);
    return undefined;
  }
  const commands = documents.find(({ value }) => Array.isArray(value));
  if (commands) return commands.report(`This is a flow, not a ${kind} profile. A profile has no commands.`);
  extra?.report(`A ${kind} profile is one document. Remove the "---" above this.`);
  const cwd = document.at('start', 'cwd');
  const folder = typeof cwd.value === 'string' && resolve(dirname(file), cwd.value);
  if (folder && !isFolder(folder))
    cwd.report(`start.cwd: ${shownPath(folder)} is not a folder. Paths start from the profile.`);
  return document;
}
