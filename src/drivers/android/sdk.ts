import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { StepError } from '../../errors.js';

export interface Sdk {
  adb: string;
  /** The folder that holds `platform-tools`. Missing for an adb that stands alone. */
  root?: string;
}

const ADB_NAME = process.platform === 'win32' ? 'adb.exe' : 'adb';
const HOME_VARIABLES = ['ANDROID_HOME', 'ANDROID_SDK_ROOT'];
const HOW_TO_GET = [
  'Install the platform tools: "sudo apt install adb", "brew install android-platform-tools",',
  'or https://developer.android.com/tools/releases/platform-tools. Then put adb on the PATH, or set ANDROID_HOME.',
].join('\n');

/** Where the environment says, else on the PATH, else where Android Studio puts it. */
export function findSdk(env: NodeJS.ProcessEnv): Sdk {
  const variable = HOME_VARIABLES.find((name) => env[name]);
  if (variable) {
    const sdk = sdkAt(env[variable] as string);
    if (sdk) return sdk;
    throw new StepError(
      `No Android SDK: ${variable} is ${env[variable]}, which has no ${join('platform-tools', ADB_NAME)}. Correct or unset it.\n${HOW_TO_GET}`,
    );
  }
  const onPath = (env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, ADB_NAME))
    .find((file) => existsSync(file));
  if (onPath) return sdkAt(join(realpathSync(onPath), '..', '..')) ?? { adb: realpathSync(onPath) };
  const usual = [
    join(homedir(), 'Android', 'Sdk'),
    join(homedir(), 'Library', 'Android', 'sdk'),
    join(env.LOCALAPPDATA ?? homedir(), 'Android', 'Sdk'),
  ];
  const sdk = usual.map(sdkAt).find(Boolean);
  if (!sdk) throw new StepError(`No Android SDK: adb was not found.\n${HOW_TO_GET}`);
  return sdk;
}

function sdkAt(root: string): Sdk | undefined {
  const adb = join(root, 'platform-tools', ADB_NAME);
  return existsSync(adb) ? { adb: resolve(adb), root: resolve(root) } : undefined;
}
