import type { DeviceProfile } from '../../config/device.js';
import { StepError } from '../../errors.js';
import { type Action, describeAction } from '../../screen/action.js';
import { aimAtElement, elementAt } from '../../screen/android/touch.js';
import { windowsOf } from '../../screen/android/windows.js';
import type { Capture } from '../../screen/capture.js';
import { isExpiry } from '../../screen/diff.js';
import type { Element, Point, Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import type { Aim, Attempt, Driver, Result } from '../driver.js';
import { launchApp, openLink } from './apps.js';
import { Camera, type Frame } from './camera.js';
import { changesBetween } from './changes.js';
import { Cleanup } from './cleanup.js';
import { connect } from './connect.js';
import type { Connection } from './connection.js';
import type { LaunchOptions } from './device.js';
import { press, scroll, swipe } from './gestures.js';
import { Keyboard } from './keyboard.js';
import { Motion, STEADY_MS } from './motion.js';
import { keysWithin, type Patience, patienceFor, Settler, USUAL } from './settler.js';

const SETTLE_TIMEOUT_MS = 15_000;
/** A change within this time of a capture is taken for the action's own work, and a later one for the background's. */
const AFTERMATH_MS = 4000;
/** Long enough to see a clock tick, so that it is known before the next action. */
const WATCHING: Patience = { quietMs: USUAL.quietMs, lateMs: STEADY_MS };

export async function openAndroidDriver(profile: DeviceProfile, options: LaunchOptions = {}): Promise<AndroidDriver> {
  const cleanup = new Cleanup();
  try {
    return new AndroidDriver(await connect(profile, options, cleanup), cleanup, profile);
  } catch (error) {
    await cleanup.run();
    throw error;
  }
}

export class AndroidDriver implements Driver {
  readonly platform = 'android';
  home = '';
  private readonly camera: Camera;
  private readonly motion = new Motion();
  private readonly settler: Settler;
  private readonly keyboard: Keyboard;
  private readonly late = new Set<number>();
  private current: { frame: Frame; capture: Capture } | undefined;
  /** The last turn, for as long as a change may still be its doing. */
  private aftermath: { turn: number; before: Screen; after: Screen; timer: NodeJS.Timeout } | undefined;
  private lastAction = '';
  private observing: Promise<Capture> | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly cleanup: Cleanup,
    private readonly profile: DeviceProfile,
  ) {
    this.camera = new Camera(connection);
    this.settler = new Settler(this.camera, this.motion);
    this.keyboard = new Keyboard(connection, async () => (await this.camera.read()).screen);
  }

  get device(): string | undefined {
    return this.connection.model;
  }

  /** Brings an app to the front as it was left, unless it is there. This is no turn. */
  async bringUp(appId: string): Promise<void> {
    const { screen } = await this.camera.read();
    if (windowsOf(screen).some(({ view }) => view?.package === appId)) return;
    const action = { type: 'launchApp', url: appId, clearState: false, keepRunning: true } as const;
    await this.act(screen, action, () => launchApp(this.connection, action));
  }

  observe(): Promise<Capture> {
    this.observing ??= this.look().finally(() => {
      this.observing = undefined;
    });
    return this.observing;
  }

  async aim(ref: string, offset?: Point): Promise<Aim> {
    const element = treeOf(this.screen).byRef(ref);
    const { point, hit } = element ? aimAtElement(this.screen, element, offset) : {};
    if (point) return { status: 'ready', ref: hit?.ref, point };
    return hit ? { status: 'covered', by: hit.ref } : { status: 'gone' };
  }

  async aimAt(point: Point): Promise<Aim> {
    return { status: 'ready', ref: elementAt(this.screen, point)?.ref, point };
  }

  async query(): Promise<Set<string>> {
    throw new StepError('A css selector needs a web page. On Android, use text, id or role.');
  }

  async showsKeyboard(): Promise<boolean> {
    if (windowsOf((await this.observe()).screen).some(({ view }) => view?.window === 'keyboard')) return true;
    return (await this.connection.read((client) => client.executeScript('mobile: isKeyboardShown', []))) === true;
  }

  async perform(attempt: Attempt): Promise<Result> {
    const { action, turn, settleTimeoutMs } = attempt;
    const { frame, capture } = this.current as { frame: Frame; capture: Capture };
    // The same action may well raise the same toast, which cannot be told from the old one.
    if (describeAction(action) !== this.lastAction) this.camera.dismissToast();
    this.lastAction = describeAction(action);
    const after = await this.act(frame.screen, action, () => this.send(attempt, frame.screen), settleTimeoutMs);
    // One look, in case the session is waiting for a model by then.
    const timer = setTimeout(
      () =>
        this.observe().then(
          () => this.endAftermath(timer),
          () => {},
        ),
      AFTERMATH_MS,
    ).unref();
    this.aftermath = { turn, before: capture.screen, after: after.screen, timer };
    return { sent: true, after };
  }

  takeLateChanges(): number[] {
    const turns = [...this.late];
    this.late.clear();
    return turns;
  }

  close(): Promise<void> {
    this.endAftermath();
    return this.cleanup.run();
  }

  private get screen(): Screen {
    return (this.current as { capture: Capture }).capture.screen;
  }

  private send({ action, point, end }: Attempt, screen: Screen): Promise<void> {
    const { connection, keyboard } = this;
    const field = treeOf(screen).byRef(action.target?.ref);
    switch (action.type) {
      case 'tap':
      case 'doubleTap':
      case 'longPress':
        return press(connection, action.type, point as Point);
      case 'swipe':
        return swipe(connection, action.from, action.to, action.durationMs);
      case 'scroll':
        return scroll(connection, point as Point, end as Point);
      case 'inputText':
        return keyboard.type(action, field, screen, point);
      case 'eraseText':
        return keyboard.erase(action.count, field as Element, screen);
      case 'pressKey':
        return keyboard.press(action.key);
      case 'back':
        return connection.send((client) => client.back());
      case 'openLink':
        return openLink(connection, action.url);
      case 'launchApp':
        return launchApp(connection, action);
      default:
        throw new StepError(`Android has no ${action.type}.`);
    }
  }

  private async act(before: Screen, action: Action, send: () => Promise<void>, timeoutMs?: number): Promise<Capture> {
    this.endAftermath();
    await this.observing;
    const target = treeOf(before).byRef(action.target?.ref);
    const telling = new Set([...this.motion.beginAction(performance.now()), ...keysWithin(before, target)]);
    try {
      await send();
      return await this.settle(before, patienceFor(action), telling, timeoutMs);
    } finally {
      this.motion.endAction(before, this.current?.frame.screen ?? before);
    }
  }

  private async look(): Promise<Capture> {
    const known = this.current;
    const frame = await this.camera.read();
    if (frame === known?.frame) return known.capture;
    const hasMoved = this.motion.see(frame.screen, performance.now()).length > 0;
    if (known && !hasMoved) {
      const isSamePicture = frame.screen.elements.length === known.frame.screen.elements.length;
      return this.keep(frame, isSamePicture ? known.capture.screenshot : await this.camera.picture());
    }
    // A target that is on the move cannot be hit, and one more change shows what moves by itself.
    const capture = await this.settle(frame.screen, WATCHING, new Set());
    this.noteLateChange(known?.frame.screen);
    return capture;
  }

  private noteLateChange(earlier: Screen | undefined): void {
    const { aftermath, current, motion } = this;
    if (!aftermath || !earlier || !current) return;
    const changes = changesBetween(earlier, current.frame.screen).filter((change) => !motion.isBackground(change));
    const [before, after] = [aftermath.before, aftermath.after].map((screen) => motion.marked(screen)) as [
      Screen,
      Screen,
    ];
    const hasOnlyGone =
      changes.some(({ kind }) => kind === 'removed') && isExpiry(before, after, current.capture.screen);
    if (changes.length > 0 && !hasOnlyGone) this.late.add(aftermath.turn);
  }

  private endAftermath(timer = this.aftermath?.timer): void {
    clearTimeout(timer);
    if (timer === this.aftermath?.timer) this.aftermath = undefined;
  }

  private async settle(before: Screen, patience: Patience, telling: Set<string>, limitMs?: number): Promise<Capture> {
    const timeoutMs = limitMs ?? this.profile.settleTimeoutMs ?? SETTLE_TIMEOUT_MS;
    const { frame, picture, waitingFor } = await this.settler.settle({ ...patience, before, telling, timeoutMs });
    return this.keep(frame, picture, waitingFor);
  }

  private keep(frame: Frame, screenshot: Uint8Array | undefined, waitingFor?: string): Capture {
    const screen = this.motion.marked(frame.screen);
    const capture = { screen, settled: !waitingFor, waitingFor, screenshot, sources: [], hierarchy: frame.xml };
    this.current = { frame, capture };
    return capture;
  }
}
