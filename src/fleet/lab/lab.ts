/** What the flows on one machine share: browsers, phones, Appium, sites on fixed ports, memory and the model. */
import type { Flow } from '../../actors/flow/flow.js';
import type { SharedBrowsers } from '../../drivers/web/shared-browsers.js';
import { messageOf, StepError } from '../../errors.js';
import { loadModels, type ModelChoice, type Models, turnsOf } from '../../models/load.js';
import { ownSignal } from '../../models/own-signal.js';
import { WriteError } from '../../recording/files.js';
import type { Recording } from '../../recording/reader.js';
import type { ActorOptions } from '../../session/live-session.js';
import { OPENERS, type Openers } from '../../session/stage.js';
import { endedBy, type Outcome, outcomeOf } from '../outcome.js';
import { Connections } from './connections.js';
import { Holds } from './holds.js';
import { Phones } from './phones.js';
import { Sites } from './sites.js';
import { holdsOnPhone, isAnyPhone, type Wants } from './wants.js';

export interface LabOptions extends ModelChoice, Pick<ActorOptions, 'env' | 'headed' | 'downloads'> {
  /** How many flows run at once. */
  jobs?: number;
  /** The attached phones that may be used. */
  serials?: string[];
}

/** Room for one flow, with all that it wants. */
export interface Seat {
  phone?: string;
  /** Set once the phone has given no session. */
  hasBadPhone?: boolean;
  leave(): void;
}

const LEAST_DEFAULT_JOBS = 2;
const NO_PHONE = 'none';

export class Lab {
  readonly phones: Phones;
  private readonly holds = new Holds();
  private readonly sites = new Sites();
  private readonly connections = new Connections();
  private browsers: Promise<SharedBrowsers> | undefined;
  private seated = 0;

  private constructor(
    private readonly options: LabOptions,
    private readonly models: Models,
  ) {
    this.phones = new Phones({ ...process.env, ...options.env }, options.serials);
  }

  static async open(options: LabOptions): Promise<Lab> {
    return new Lab(options, await loadModels(options));
  }

  get jobs(): number {
    return this.options.jobs ?? Math.max(this.phones.attached.length, LEAST_DEFAULT_JOBS);
  }

  /** Undefined while the lab is full, or something that is wanted is taken. */
  seat({ holds, anyPhone }: Wants): Seat | undefined {
    if (this.seated >= this.jobs) return undefined;
    for (const phone of anyPhone ? this.phonesBeside(holds) : [undefined]) {
      const release = this.holds.take(anyPhone ? [...holds, ...holdsOnPhone(phone ?? NO_PHONE)] : holds);
      if (!release) continue;
      this.seated++;
      const leave = (): void => {
        this.seated--;
        release();
      };
      return { phone, leave };
    }
    return undefined;
  }

  /** Rejects only if the disk refuses, which no other flow would get past. */
  async run(flow: Flow, seat: Seat, options: ActorOptions): Promise<Outcome> {
    const { out, env, headed, downloads, onDamaged } = this.options;
    const shared = { out, env, headed, downloads, onDamaged, models: this.models, openers: this.openersFor(seat) };
    const signal = ownSignal(options.signal);
    const outcome = await outcomeOf(flow, { ...shared, ...options, signal }).catch((error: unknown): Outcome => {
      if (error instanceof WriteError) throw error;
      return signal.aborted ? { status: 'not run' } : endedBy('failed', messageOf(error));
    });
    if (outcome.recording) this.learn(outcome.recording);
    return { ...outcome, where: seat.phone };
  }

  sharedBrowsers(): Promise<SharedBrowsers> {
    this.browsers ??= import('../../drivers/web/shared-browsers.js').then(
      ({ SharedBrowsers }) => new SharedBrowsers(this.options.headed),
    );
    return this.browsers;
  }

  async close(): Promise<void> {
    this.phones.close();
    await Promise.all([this.browsers?.then((all) => all.close()), this.sites.close(), this.connections.close()]);
  }

  /** The best kind that there is. With no phone at all the flow runs, and says what is wrong. */
  private phonesBeside(holds: Wants['holds']): (string | undefined)[] {
    const { ready, attached } = this.phones;
    const isUnnamed = (serial: string): boolean => !holds.some(({ key }) => key === holdsOnPhone(serial)[0]?.key);
    return [ready.filter(isUnnamed), attached.filter(isUnnamed)].find(({ length }) => length > 0) ?? [undefined];
  }

  private openersFor(seat: Seat): Openers {
    return {
      web: async (site, options = {}) =>
        OPENERS.web(await this.sites.bringUp(site, options), { ...options, browsers: await this.sharedBrowsers() }),
      android: async (device, options = {}) => {
        const { phone } = seat;
        if (!isAnyPhone(device)) return this.connections.open(device, options);
        if (phone === undefined && this.options.serials)
          throw new StepError('None of the phones that --device names is attached.');
        if (phone === undefined) return this.connections.open(device, options);
        return this.connections.open({ ...device, serial: phone }, options).catch((error: unknown) => {
          seat.hasBadPhone = !options.signal?.aborted;
          if (seat.hasBadPhone) this.phones.rest(phone);
          throw error;
        });
      },
    };
  }

  /** Later flows go by it, as they do when they run one after the other. */
  private learn(recording: Recording): void {
    const { memory, precedents } = this.models;
    for (const remembered of turnsOf(recording)) {
      if (this.options.memory === undefined) memory.remember(remembered);
      if (remembered.turn.proof ?? remembered.turn.answer) precedents.remember(remembered);
    }
  }
}
