import { DENSITY, type Device, MANUFACTURER, MODEL } from './device.js';
import { isKeyboard } from './screen.js';
import type { AutomationServer } from './server.js';

/** Plain output means success. A dropped command ends its stream with no exit code. */
export type Result = string | { error: string; code: number } | { dropped: true };

const SERVER_ID = 'io.appium.uiautomator2.server';
const APPIUM_IDS = ['io.appium.settings', SERVER_ID, `${SERVER_ID}.test`];
/** Unknown, power and wake-up: Android keeps them from the app. */
const SYSTEM_KEYS = [0, 26, 224];
const SETTINGS_REFUSED =
  'java.lang.SecurityException: Permission denial: writing to settings requires:android.permission.WRITE_SECURE_SETTINGS';
const INPUT_REFUSED =
  'java.lang.SecurityException: Injecting input events requires the caller (or the source of the instrumentation, if any) to have the INJECT_EVENTS permission.';
const never = () => new Promise<never>(() => {});

/** The programs on the phone, as far as adb and Appium use them. */
export class Commands {
  /** Streamed APKs are not opened, so any install is taken to bring all of Appium's. */
  installs = 0;
  private readonly processes = new Map<string, number>();
  /** Where any id counts as installed, those that can be listed are those that have come up. */
  private readonly mentioned = new Set<string>();
  private lastPid = 4000;

  constructor(
    private readonly device: Device,
    private readonly server: AutomationServer,
  ) {}

  run([program = '', ...args]: string[]): Result | Promise<Result> {
    const { condition } = this.device.options;
    const [verb = '', ...rest] = args;
    switch (program) {
      case 'am':
        return this.activityManager(verb, rest);
      case 'pm':
        return this.packageManager(verb, rest);
      case 'cmd':
        return verb === 'package' ? this.run(['pm', ...rest]) : '';
      case 'dumpsys':
        return this.dump(verb, rest[0] ?? '');
      case 'getprop':
        return this.property(verb);
      case 'ps':
        if (verb === '--help') return '-A\tAll processes';
        return ['USER PID PPID VSZ RSS WCHAN ADDR S NAME']
          .concat(this.running().map(([id, pid]) => `u0_a100 ${pid} 1 0 0 0 0 S ${id}`))
          .join('\n');
      case 'settings':
        if (verb === 'get') return 'null';
        return condition === 'refuses-settings' ? exception(verb, SETTINGS_REFUSED) : '';
      case 'input':
        return condition === 'refuses-taps' ? exception(verb, INPUT_REFUSED) : this.input(verb, rest);
      case 'wm':
        return verb === 'size' ? `Physical size: ${this.device.app.size.width}x${this.device.app.size.height}` : '';
      case 'logcat':
        return never();
      case 'echo':
        return args.join(' ');
      case 'exec':
        return this.run(args);
      case '[':
        return { error: '', code: 1 };
      case 'export':
      case 'appops':
      case 'mkdir':
      case 'true':
        return '';
      default:
        return /^\w+=/.test(program)
          ? ''
          : { error: `/system/bin/sh: ${program}: inaccessible or not found`, code: 127 };
    }
  }

  private property(name: string): string {
    const properties: Record<string, string | number> = {
      'ro.build.version.sdk': this.device.sdk,
      'ro.build.version.release': this.device.release,
      'ro.product.manufacturer': MANUFACTURER,
      'ro.product.model': MODEL,
      'ro.sf.lcd_density': DENSITY,
      'ro.boot.qemu.avd_name': this.device.options.avd ?? '',
      'sys.boot_completed': 1,
    };
    const all = Object.entries(properties).map(([key, value]) => `[${key}]: [${value}]`);
    return name ? String(properties[name] ?? '') : all.join('\n');
  }

  private input(verb: string, args: string[]): Result {
    const [first = Number.NaN, second = Number.NaN] = args.map(Number);
    if (verb === 'tap' && first >= 0 && second >= 0) this.device.deliver({ type: 'tap', x: first, y: second });
    else if (verb !== 'keyevent' || Number.isNaN(first)) return { error: `Unknown command: ${verb}`, code: 255 };
    else if (!SYSTEM_KEYS.includes(first)) this.device.deliver({ type: 'key', code: first, meta: 0 });
    return '';
  }

  private activityManager(verb: string, args: string[]): Result | Promise<Result> {
    if (verb === 'instrument') return this.server.run();
    if (verb === 'start' || verb === 'start-activity') return this.start(args);
    if (verb === 'force-stop') this.stop('stop', args.at(-1) ?? '');
    return '';
  }

  private start(args: string[]): Result | Promise<Result> {
    const options = new Map<string, string>();
    let operand: string | undefined;
    // Like the real `am`, this reads options up to the first operand and ignores the rest.
    for (let i = 0; i < args.length && operand === undefined; i++) {
      const word = args[i] ?? '';
      if (word.startsWith('-')) options.set(word, /^-[WSDN]$/.test(word) ? '' : (args[++i] ?? ''));
      else operand = word;
    }
    const operandIsLink = operand?.includes(':');
    const url = operandIsLink ? operand : options.get('-d');
    const target = options.get('-n') ?? options.get('-p') ?? (operandIsLink ? undefined : operand);
    const appId = target?.split('/')[0];
    if (appId && APPIUM_IDS.includes(appId)) return 'Status: ok';

    if (appId ? !this.isInstalled(appId) : !url) {
      const error = target?.includes('/')
        ? `Error type 3\nError: Activity class {${target}} does not exist.`
        : `Error: Activity not started, unable to resolve Intent { ${args.join(' ')} }`;
      return { error, code: 1 };
    }
    if (appId && options.has('-S')) this.stop('stop', appId);
    if (url) this.device.deliver({ type: 'link', url });
    else if (appId) this.device.deliver({ type: 'launch', appId });
    this.running();

    const fault = this.device.takeFault('launch');
    if (fault === 'error') return { error: 'Error: The simulated phone was told to fail this launch', code: 1 };
    if (fault === 'drop') return { dropped: true };
    if (fault === 'hang') return never();
    if (fault === 'crash') this.server.stop();
    return `Starting: Intent { ${url ? `dat=${url}` : `cmp=${target}`} }${options.has('-W') ? '\nStatus: ok\nComplete' : ''}`;
  }

  private stop(type: 'stop' | 'clear', appId: string): void {
    this.processes.delete(appId);
    if (appId === SERVER_ID) this.server.stop();
    if (!appId.startsWith('io.appium.') && this.isInstalled(appId)) this.device.deliver({ type, appId });
  }

  private packageManager(verb: string, args: string[]): Result {
    const appId = args.at(-1) ?? '';
    if (verb === 'list' && args[0] === 'instrumentation') {
      return `instrumentation:${SERVER_ID}.test/androidx.test.runner.AndroidJUnitRunner (target=${SERVER_ID})`;
    }
    if (verb === 'list') {
      const own = this.device.app.packages ?? new Set([...this.mentioned, this.foreground()]);
      const suffix = args.includes('--show-versioncode') ? ' versionCode:1' : '';
      return [...own, ...(this.installs ? APPIUM_IDS : [])].map((id) => `package:${id}${suffix}`).join('\n');
    }
    if (verb === 'resolve-activity') return this.isInstalled(appId) ? `${appId}/.MainActivity` : 'No activity found';
    if (verb === 'path')
      return this.isInstalled(appId) ? `package:/data/app/${appId}/base.apk` : { error: '', code: 1 };
    if (verb !== 'clear') return '';
    if (!this.isInstalled(appId)) return { error: 'Failed', code: 1 };
    this.stop('clear', appId);
    return 'Success';
  }

  private dump(service: string, subject: string): string {
    if (service === 'power') return '  mWakefulness=Awake';
    if (service === 'input_method') {
      const shown = this.device.windows(true).some(isKeyboard);
      return `  mInputShown=${shown}\n  mIsInputViewShown=${shown}`;
    }
    if (service === 'package') {
      if (!this.isInstalled(subject)) return `Unable to find package: ${subject}`;
      return `Packages:\n  Package [${subject}] (1a2b3c):\n    versionCode=1\n    versionName=1.0.0`;
    }
    if (service === 'activity' && subject === 'services') return this.installs ? '    isForeground=true' : '';
    if (service === 'activity') {
      const records = this.running().map(([id, pid]) => `  *APP* UID 10100 ProcessRecord{1a2b3c ${pid}:${id}/u0a100}`);
      return records.join('\n');
    }
    if (service !== 'window') return '';
    const locked = this.device.options.condition === 'locked';
    const activity = `${this.foreground()}/.MainActivity`;
    return `  mCurrentFocus=Window{1a2b3c u0 ${locked ? 'NotificationShade' : activity}}
  mFocusedApp=ActivityRecord{4d5e6f u0 ${activity} t1}
  mScreenOnFully=true mDreamingLockscreen=${locked}
  KeyguardServiceDelegate
    showing=${locked}
    secure=${locked}
    KeyguardStateMonitor
      mIsShowing=${locked}
      mInputRestricted=${locked}`;
  }

  private isInstalled(appId: string): boolean {
    if (APPIUM_IDS.includes(appId)) return this.installs > 0;
    this.mentioned.add(appId);
    return this.device.app.packages?.includes(appId) ?? true;
  }

  private foreground(): string {
    const ids = this.device.windows(false).flatMap((root) => (isKeyboard(root) ? [] : (root.attributes.package ?? [])));
    return ids.find((id) => id !== 'com.android.systemui') ?? 'com.android.systemui';
  }

  /** An app runs from when it is seen in front until it is stopped. */
  private running(): [appId: string, pid: number][] {
    const front = this.foreground();
    if (!this.processes.has(front)) this.processes.set(front, ++this.lastPid);
    return this.server.running ? [...this.processes, [SERVER_ID, 3000]] : [...this.processes];
  }
}

function exception(verb: string, message: string): Result {
  return { error: `Exception occurred while executing '${verb}':\n${message}`, code: 255 };
}
