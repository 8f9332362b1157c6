/** Commands that set up the phone press nothing, but some of them delete or grant by themselves. */
import type { Category } from '../../../screen/action.js';
import { fieldsOf } from '../upstream.js';
import { RUNS_MORE } from './apps.js';
import { type Fields, Illegible, type Reading, SETUP } from './reading.js';

const DELETES = /^(mobile: (clearApp|removeApp|deleteFile)|appium\/(app\/reset|device\/remove_app))$/;
const WITHHOLDS = /^(revoke|deny|ignore|whitelistRemove)$/i;
const CHANGES_RIGHTS = /^mobile: (changePermissions|deviceidle)$/;
/** The parameters that say what a command is about. Appium hands them to the phone's shell. */
const SUBJECTS = ['appId', 'bundleId', 'appPackage', 'pkg', 'packages', 'permissions', 'remotePath', 'path'];
const APP_FILES = ['appPath', 'apks'];

/** `name` is the route, or the script as in `mobile: clearApp`. */
export function readSetup(name: string, fields: Fields): Reading {
  const wordsOf = (keys: string[]): string => keys.flatMap((key) => fields[key] ?? []).join(' ');
  const subject = wordsOf(SUBJECTS);
  if (RUNS_MORE.test(subject) || subject.includes('&')) throw new Illegible();
  const deed = deedOf(name, fields);
  if (!deed) return SETUP;
  // An app's file lies somewhere else on each machine, and its address may hold a login.
  const file = wordsOf(APP_FILES).replace(/\?.*/, '').split(/[\\/]/).at(-1);
  return { kind: 'unread', name: [name, subject, file].filter(Boolean).join(' '), deed };
}

function deedOf(name: string, { action, grantPermissions, options }: Fields): Category | undefined {
  if (DELETES.test(name)) return 'delete';
  const grants = CHANGES_RIGHTS.test(name)
    ? !WITHHOLDS.test(String(action))
    : grantPermissions || fieldsOf(options).grantPermissions;
  return grants ? 'permission' : undefined;
}
