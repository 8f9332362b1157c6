/** Starting apps and opening links. These two classes are the only places where an app's data is cleared. */
import { StepError } from '../../errors.js';
import type { Action } from '../../screen/action.js';
import type { Connection } from './connection.js';

export type Launch = Omit<Action & { type: 'launchApp' }, 'type'>;

export interface Apps {
  /** Rejects if the app is known not to be there. It sends nothing to the app. */
  check(appId: string): Promise<unknown>;
  launch(launch: Launch): Promise<void>;
  open(url: string): Promise<void>;
}

/** What a command printed on the device. */
export type Shell = (command: string) => Promise<{ failed: boolean; output: string }>;

const VIEW = 'android.intent.action.VIEW';
const ICON = '-a android.intent.action.MAIN -c android.intent.category.LAUNCHER';
/** As a launcher does it: in the app's own task, as that was left. */
const TASK_FLAGS = '0x10200000';
/** A cold start on a slow phone. */
const LAUNCH_MS = 20_000;

/** Appium's own commands repeat themselves after some of adb's errors, and start any of an app's icons. */
export class LocalApps implements Apps {
  private readonly activities = new Map<string, string>();

  constructor(private readonly shell: Shell) {}

  async check(appId: string): Promise<string> {
    const activitiesIn = async (command: string): Promise<string[]> =>
      (await this.shell(`cmd package ${command} ${appId}`)).output
        .split(/\s+/)
        .filter((word) => /^[\w.]+\/\S+$/.test(word));
    let activity = this.activities.get(appId) ?? (await activitiesIn('resolve-activity --brief')).at(-1);
    // A debug build often has a second icon, for LeakCanary.
    if (activity?.endsWith('.ResolverActivity'))
      activity = (await activitiesIn(`query-activities --brief ${ICON}`)).find((name) => !/leakcanary/i.test(name));
    if (!activity) throw notInstalled(appId);
    this.activities.set(appId, activity);
    return activity;
  }

  async launch({ url: appId, clearState, keepRunning }: Launch): Promise<void> {
    const activity = await this.check(appId);
    if (clearState) await this.run(`pm clear ${appId}`);
    else if (!keepRunning) await this.run(`am force-stop ${appId}`);
    await this.run(`am start-activity -W -n ${quoted(activity)} ${ICON} -f ${TASK_FLAGS}`);
  }

  open(url: string): Promise<void> {
    return this.run(`am start -W -a ${VIEW} -d ${quoted(url)}`);
  }

  private async run(command: string): Promise<void> {
    const { failed, output } = await this.shell(command);
    throwIfRefused(output);
    if (failed) throw new StepError(output);
  }
}

export class RemoteApps implements Apps {
  constructor(private readonly connection: Connection) {}

  async check(appId: string): Promise<void> {
    // A cloud may not tell.
    if ((await this.run('isAppInstalled', { appId }).catch(() => true)) === false) throw notInstalled(appId);
  }

  async launch({ url: appId, clearState, keepRunning }: Launch): Promise<void> {
    if (clearState) await this.run('clearApp', { appId });
    else if (!keepRunning) await this.run('terminateApp', { appId, timeout: 0 });
    await this.run('activateApp', { appId });
  }

  /** `mobile: deepLink` hands a link to the phone's shell with only its `&`s escaped, so a `;` would run a command. */
  async open(url: string): Promise<void> {
    throwIfRefused(String(await this.run('startActivity', { action: VIEW, uri: quoted(url), wait: true })));
  }

  private run(name: string, options: Record<string, unknown>): Promise<unknown> {
    return this.connection.send((client) => client.executeScript(`mobile: ${name}`, [options]), LAUNCH_MS);
  }
}

/** For the phone's shell. */
function quoted(word: string): string {
  return /^[\w%+,./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** `am` may fail and still exit with 0. */
function throwIfRefused(output: string): void {
  const error = /^Error: .*/m.exec(output)?.[0];
  if (error)
    throw new StepError(/unable to resolve Intent/i.test(error) ? 'No app on the device opens this link.' : error);
}

function notInstalled(appId: string): StepError {
  return new StepError(`${appId} is not installed on the device, or has no icon to start it by.`);
}
