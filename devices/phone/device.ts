import type { App, Input } from './app.js';
import { flatten, isField, parseWindows, type ScreenNode } from './screen.js';
import { contains } from './views.js';

export interface PhoneOptions {
  app: App;
  /** A free port by default. The phone listens on 127.0.0.1 only. */
  port?: number;
  delays?: { readMs?: number; screenshotMs?: number; actionMs?: number };
  condition?: 'unauthorized' | 'offline' | 'locked' | 'refuses-settings' | 'refuses-taps';
  /** 34 by default. */
  sdk?: number;
  /** Makes it pass for the emulator of that name. */
  avd?: string;
}

export interface Fault {
  /** An action is any HTTP call that yields an input; a launch is `am start`, for an app or a link. */
  on: 'read' | 'screenshot' | 'action' | 'launch';
  /** HTTP 500 or exit code 1; the connection closes with no reply; no answer ever; the server dies. */
  kind: 'error' | 'drop' | 'hang' | 'crash';
  /** How many such calls pass first. */
  skip?: number;
  /** 1 by default. */
  times?: number;
}

export const MANUFACTURER = 'shadowlab';
export const MODEL = 'simulated phone';
export const DENSITY = 420;
const RELEASES: Record<number, string> = { 25: '7.1', 26: '8.0', 27: '8.1', 28: '9', 29: '10', 30: '11', 31: '12' };

/** The state that the shell and the UiAutomator2 server share. */
export class Device {
  readonly app: App;
  readonly sdk: number;
  readonly release: string;
  readonly inputs: Input[] = [];
  lastTappedField?: ScreenNode;
  private readonly faults: Required<Fault>[] = [];
  private parsed = { xml: '', windows: [] as ScreenNode[] };
  private changedAt = 0;
  private lastSeen?: string;

  constructor(readonly options: PhoneOptions) {
    this.app = options.app;
    this.sdk = options.sdk ?? 34;
    this.release = RELEASES[this.sdk] ?? String(this.sdk - 20);
  }

  deliver(input: Input): void {
    if (input.type === 'tap') {
      const fields = flatten(this.windows(true)).filter(isField);
      this.lastTappedField =
        fields.findLast(({ bounds }) => contains(bounds, input.x, input.y)) ?? this.lastTappedField;
    }
    this.inputs.push(input);
    this.changedAt = Date.now();
    this.app.receive(input);
  }

  windows(enableMultiWindows: boolean): ScreenNode[] {
    const xml = this.app.source({ enableMultiWindows });
    if (xml !== this.parsed.xml) this.parsed = { xml, windows: parseWindows(xml) };
    return this.parsed.windows;
  }

  /** The time since the last input, or since the screen was last seen to change. */
  quietMs(): number {
    const xml = this.app.source({ enableMultiWindows: true });
    if (xml !== (this.lastSeen ?? xml)) this.changedAt = Date.now();
    this.lastSeen = xml;
    return Date.now() - this.changedAt;
  }

  addFault({ on, kind, skip = 0, times = 1 }: Fault): void {
    this.faults.push({ on, kind, skip, times });
  }

  /** Counts one call, and says how it fails, if it does. */
  takeFault(on: Fault['on']): Fault['kind'] | undefined {
    const waiting = this.faults.filter((fault) => fault.on === on && fault.times > 0);
    const due = waiting.find((fault) => fault.skip <= 0);
    for (const fault of waiting) fault.skip--;
    if (due) due.times--;
    return due?.kind;
  }
}
