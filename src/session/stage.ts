import { setTimeout as sleep } from 'node:timers/promises';
import type { Destination } from '../config/destination.js';
import type { DeviceProfile } from '../config/device.js';
import { loadSettings } from '../config/settings.js';
import type { AndroidDriver, openAndroidDriver } from '../drivers/android/android-driver.js';
import type { Driver, DriverHooks, RequestJudge } from '../drivers/driver.js';
import type { openWebDriver } from '../drivers/web/web-driver.js';
import { StepError } from '../errors.js';
import { joinRules, NO_OWN_RULES, type OwnRules } from '../guard/own-rules.js';
import type { Redactor } from '../privacy/redactor.js';
import type { Capture } from '../screen/capture.js';
import { type CssMatches, cssIn, findAll } from '../screen/find.js';
import type { Element, Screen } from '../screen/screen.js';
import type { Selector } from '../screen/selector.js';
import { mapTexts } from '../screen/variables.js';
import type { SessionOptions } from './options.js';
import type { Simulation } from './simulation.js';

/** Something that may yet come right by itself. Its message is worked out only if it does not. */
export class Setback {
  constructor(readonly explain: () => string) {}
}

export interface Openers {
  web: typeof openWebDriver;
  android: typeof openAndroidDriver;
}

/** Each driver gets a browser or an Appium of its own. */
export const OPENERS: Openers = {
  web: async (...given) => (await import('../drivers/web/web-driver.js')).openWebDriver(...given),
  android: async (...given) => (await import('../drivers/android/android-driver.js')).openAndroidDriver(...given),
};

export interface StageOptions extends Pick<SessionOptions, 'name' | 'headed' | 'downloads' | 'env' | 'signal'> {
  simulation?: Simulation;
  /** For an actor that brings its own driver. Called once for each site or device. */
  openDriver?(destination: Destination, hooks: DriverHooks): Promise<Driver>;
  /** For sessions that share a browser, an Appium or a pool of phones. */
  openers?: Openers;
  /** May change each site or device before it is opened, or refuse it by throwing. */
  admit?(destination: Destination): Destination;
  /** Sees each screen, redacted, before a step goes by it. If it throws, the step ends and sends nothing more. */
  onLook?(screen: Screen): void;
}

const POLL_MS = 100;

/** How long a step looks for its target, or for what it checks. */
export function searchTimeOf({ optional }: { optional?: boolean }): number {
  return optional ? 1000 : 5000;
}

/** The apps that a session has open, and ways of looking at the one in front. */
export class Stage {
  private readonly drivers = new Map<string, Driver>();
  private current: Driver | undefined;
  private closing: Promise<unknown> | undefined;
  /** What an error may quote. */
  lastSeen: Capture | undefined;
  /** The phone that the session was on last. */
  lastDevice: DeviceProfile | undefined;
  /** Told of each turn whose own work has changed the screen after its capture. */
  onLateChange: (turn: number) => void = () => {};
  judgeRequest: RequestJudge = () => true;
  /** The user's own rules for the app in front. */
  rules: OwnRules = NO_OWN_RULES;

  constructor(
    private readonly options: StageOptions,
    private readonly redactor: Redactor,
  ) {}

  get driver(): Driver {
    if (!this.current) throw new StepError('The session is closed.');
    return this.current;
  }

  /** An app that is already open is found as it was left. Without `launch`, a phone stays on the screen that it shows. */
  async switchTo(wanted: Destination, launch = true): Promise<void> {
    const destination = this.options.admit?.(wanted) ?? wanted;
    await this.lookBack();
    const profile = destination.platform === 'web' ? destination.site : destination.device;
    const settings = loadSettings(process.cwd());
    const rules = joinRules(settings.guard, profile.guard);
    this.redactor.follow(settings.redact, profile.redact);
    this.current = await this.reach(destination, launch);
    this.rules = rules;
  }

  private async reach(destination: Destination, launch: boolean): Promise<Driver> {
    const hooks: DriverHooks = {
      judgeRequest: (request) => this.judgeRequest(request),
      cssRegions: this.redactor.regions.flatMap(({ css }) => css ?? []),
    };
    const key = keyOf(destination);
    const { openDriver, openers = OPENERS, simulation, name } = this.options;
    if (destination.platform === 'android') this.lastDevice = destination.device;
    // An imagined phone shows one app.
    const app = destination.platform === 'android' && destination.appId;
    if (simulation)
      return this.open(`${key} ${app}`, async () =>
        simulation.driverFor(destination, { name, isFirst: !this.current }),
      );
    if (openDriver) return this.open(key, () => openDriver(destination, hooks));
    if (destination.platform === 'web')
      return this.open(key, () => openers.web(destination.site, { ...this.options, ...hooks }));
    const { device, appId } = destination;
    const phone = await this.open<AndroidDriver>(key, () => openers.android(device, this.options));
    if (launch) await phone.bringUp(appId);
    phone.home = appId ?? phone.home;
    return phone;
  }

  async observe(): Promise<Capture> {
    this.options.signal?.throwIfAborted();
    const capture = await this.driver.observe();
    this.lastSeen = capture;
    for (const turn of this.driver.takeLateChanges()) this.onLateChange(turn);
    this.options.onLook?.(this.redactor.screenOf(capture));
    return capture;
  }

  /** Before an app is left, a last look may show that the last capture came too early. */
  async lookBack(): Promise<void> {
    await this.current?.linger?.();
    await this.observe().catch(() => {});
  }

  async find(screen: Screen, selector: Selector, among?: (element: Element) => boolean): Promise<Element[]> {
    const queries = cssIn(selector).map(async (css) => [css, await this.driver.query(css)] as const);
    const matches: CssMatches = new Map(await Promise.all(queries));
    const found = findAll(screen, selector, matches, among);
    if (found.length > 0 || !this.driver.isImagined) return found;
    // An imagined screen has stand-ins where the step has secrets.
    return findAll(screen, mapTexts(selector, this.redactor.text), matches, among);
  }

  /** Nothing changes by waiting in a simulation. */
  pause(ms: number): Promise<void> {
    return sleep(this.current?.isImagined ? 0 : ms);
  }

  /** Looks again and again, until `attempt` meets no setback or the time is up. */
  async until<Value>(timeoutMs: number, attempt: (capture: Capture) => Promise<Value | Setback>): Promise<Value> {
    const deadline = performance.now() + timeoutMs;
    for (let tries = 0; ; tries++) {
      const result = await attempt(await this.observe());
      if (!(result instanceof Setback)) return result;
      if (this.driver.isImagined) throw new StepError(result.explain());
      // The first setback is often only that the target had to be scrolled to.
      if (tries === 0) continue;
      if (performance.now() >= deadline) throw new StepError(result.explain());
      await sleep(POLL_MS);
    }
  }

  async close(): Promise<void> {
    const drivers = [...this.drivers.values()];
    this.current = undefined;
    this.drivers.clear();
    // A second caller waits for the first one's drivers too.
    this.closing = Promise.all([this.closing, ...drivers.map((driver) => driver.close())]);
    await this.closing;
  }

  private async open<Kind extends Driver>(key: string, start: () => Promise<Kind>): Promise<Kind> {
    const driver = (this.drivers.get(key) as Kind | undefined) ?? (await start());
    this.drivers.set(key, driver);
    return driver;
  }
}

function keyOf(destination: Destination): string {
  if (destination.platform === 'web') return `${destination.site.file} ${destination.site.url}`;
  return `device ${destination.device.file ?? destination.device.name}`;
}
