import { StepError } from '../../errors.js';
import type { Action } from '../../screen/action.js';
import type { Connection } from './connection.js';

/** A cold start on a slow phone. */
const LAUNCH_MS = 20_000;

/** The one place where an app's data is cleared. */
export async function launchApp(
  connection: Connection,
  { url: appId, clearState, keepRunning }: Omit<Action & { type: 'launchApp' }, 'type'>,
): Promise<void> {
  const run = (name: string, options = {}): Promise<unknown> =>
    connection.send((client) => client.executeScript(`mobile: ${name}`, [{ appId, ...options }]), LAUNCH_MS);
  if (clearState) await run('clearApp');
  else if (!keepRunning) await run('terminateApp', { timeout: 0 });
  await run('activateApp').catch((error: Error) => {
    const isMissing = /Unable to resolve the launchable activity/.test(error.message);
    throw isMissing ? new StepError(`${appId} is not installed on the device, or has no icon to start it by.`) : error;
  });
}

/** `mobile: deepLink` hands a link to the phone's shell with only its `&`s escaped, so a `;` in it would run a command. */
export async function openLink(connection: Connection, url: string): Promise<void> {
  const uri = /^[\w%+,./:=@-]+$/.test(url) ? url : `'${url.replaceAll("'", "'\\''")}'`;
  const intent = { action: 'android.intent.action.VIEW', uri, wait: true };
  const noApp = new StepError('No app on the device opens this link.');
  const isUnresolved = (output: unknown): boolean => /unable to resolve Intent/i.test(String(output));
  const output = await connection
    .send((client) => client.executeScript('mobile: startActivity', [intent]), LAUNCH_MS)
    .catch((error: Error) => Promise.reject(isUnresolved(error.message) ? noApp : error));
  if (isUnresolved(output)) throw noApp;
}
