/** Many simulations side by side, with the `reset` and `step` that trainers know. */
import { InputError, isSkippable, messageOf } from '../../errors.js';
import { ownSignal } from '../../models/own-signal.js';
import type { Turn } from '../../recording/turn.js';
import type { Screen } from '../../screen/screen.js';
import type { StepInput } from '../../screen/step.js';
import { LiveSession } from '../../session/live-session.js';
import type { SessionOptions } from '../../session/options.js';
import { type Scene, Simulator } from './simulator.js';

/** Where an episode starts: in `from`, or on the first recorded screen of a `url`, a `site` or an `appId`. */
export interface Episode extends Scene, Pick<SessionOptions, 'url' | 'site' | 'appId' | 'device' | 'name' | 'goal'> {}

/** Those of an `Episode` are the defaults of each `reset`. */
export interface EnvironmentOptions
  extends Episode,
    Pick<SessionOptions, 'model' | 'baseUrl' | 'prompts' | 'concurrency' | 'allow' | 'env' | 'public' | 'signal'> {
  /** How many environments there are. Default: 1. */
  count?: number;
  /** The recordings that memory goes by, and that episodes start in. Default: `recordings`. */
  memory?: string;
  /** Each episode is recorded into this folder. Without it nothing is written. */
  out?: string;
}

export type StepResult =
  /** `blocked`: the guard stopped the step, and the screen is as it was. A check or a reset has no `turn`. */
  | { status: 'ok' | 'blocked'; screen: Screen & { text: string }; turn?: Turn; error?: undefined }
  /** The step's own fault: it is malformed, its target is not there, or its check does not hold. */
  | { status: 'rejected'; screen: Screen & { text: string }; turn?: undefined; error: string }
  /** No fault of the step's: the model gave no screen, or the episode did not start, and then there is no `screen`. */
  | { status: 'failed'; screen?: Screen & { text: string }; turn?: undefined; error: string };

/** Its calls run in the order given. */
export interface Environment {
  /** Ends the episode under way, and starts another. */
  reset(episode?: Episode): Promise<StepResult>;
  /** Runs a step of a flow. The episode can go on after any outcome. */
  step(step: StepInput): Promise<StepResult>;
  /** The episode's recording, if there is one. */
  readonly path: string | undefined;
}

export interface Environments {
  /** For a trainer that lets each go at its own pace. */
  readonly each: readonly Environment[];
  /** Takes one episode for all, or one for each. */
  reset(episodes?: Episode | readonly Episode[]): Promise<StepResult[]>;
  /** Takes one step for each. Null leaves an environment as it is. */
  step(steps: readonly (StepInput | null)[]): Promise<StepResult[]>;
  close(): Promise<void>;
}

const MOST_ENVIRONMENTS = 4096;
const PLACE = ['url', 'site', 'appId', 'device', 'from'] as const;

export async function openEnvironments(options: EnvironmentOptions = {}): Promise<Environments> {
  const { count = 1, memory } = options;
  if (!Number.isInteger(count) || count < 1 || count > MOST_ENVIRONMENTS)
    throw new InputError(`count must be a whole number from 1 to ${MOST_ENVIRONMENTS}.`);
  const simulator = await Simulator.open({ ...options, out: memory ?? 'recordings' });
  // A mistake that would fail every episode is better thrown once.
  if (isPlaced(options)) await (await openEpisode(simulator, { ...options, out: undefined }, {})).close();
  const each = Array.from({ length: count }, () => new Simulated(simulator, options));
  const forEach = async <Input>(
    inputs: readonly Input[],
    run: (one: Simulated, input: Input) => Promise<StepResult>,
  ) => {
    if (!Array.isArray(inputs) || inputs.length !== count)
      throw new InputError(`There are ${count} environments, so this takes a list of ${count}.`);
    return Promise.all(each.map((one, position) => run(one, inputs[position] as Input)));
  };
  return {
    each,
    reset: (episodes = {}) =>
      forEach<Episode>(Array.isArray(episodes) ? episodes : each.map(() => episodes), (one, episode) =>
        one.reset(episode),
      ),
    step: (steps) => forEach(steps, (one, step) => one.step(step)),
    close: async () => void (await Promise.all(each.map((one) => one.close()))),
  };
}

function openEpisode(simulator: Simulator, options: EnvironmentOptions, own: Episode): Promise<LiveSession> {
  // An episode that says where it starts says all of that. A turn alone is one of the usual recording.
  const elsewhere = isPlaced(own) && Object.fromEntries([...PLACE, 'turn'].map((key) => [key, undefined]));
  const episode = { ...options, ...elsewhere, ...own };
  const isNamed = isPlaced({ ...episode, from: undefined });
  const scene = isNamed ? episode : { ...episode, turn: episode.turn ?? 1 };
  return LiveSession.open({
    ...episode,
    ...(!isNamed && simulator.placeOf(scene)),
    signal: ownSignal(options.signal),
    simulation: { ...simulator.simulationOf(scene), isUnrecorded: options.out === undefined },
  });
}

function isPlaced(episode: Episode): boolean {
  return PLACE.some((key) => episode[key] !== undefined);
}

class Simulated implements Environment {
  private session: LiveSession | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private isClosed = false;

  constructor(
    private readonly simulator: Simulator,
    private readonly options: EnvironmentOptions,
  ) {}

  get path(): string | undefined {
    return this.session?.path || undefined;
  }

  reset(own: Episode = {}): Promise<StepResult> {
    return this.inOrder(async () => {
      await this.end();
      this.session = await openEpisode(this.simulator, this.options, own);
      return { status: 'ok', screen: await this.session.observe() };
    });
  }

  step(step: StepInput | null): Promise<StepResult> {
    return this.inOrder(async () => {
      const { session } = this;
      if (!session) throw new InputError('There is no episode under way. Call reset first.');
      try {
        const turn: Turn | undefined = step === null ? undefined : await session.step(step);
        return { status: turn?.outcome === 'blocked' ? 'blocked' : 'ok', screen: await session.observe(), turn };
      } catch (error) {
        const status = error instanceof InputError || isSkippable(error) ? 'rejected' : 'failed';
        return { status, screen: await session.observe(), error: messageOf(error) };
      }
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.queue;
    await this.end();
  }

  private async end(): Promise<void> {
    const { session } = this;
    this.session = undefined;
    await session?.close();
  }

  /** Whatever goes wrong is this environment's outcome, so that it does not spoil those beside it. */
  private inOrder(work: () => Promise<StepResult>): Promise<StepResult> {
    if (this.isClosed) return Promise.reject(new InputError('The environments are closed.'));
    const outcome = this.queue.then(work).catch((error: unknown): StepResult => {
      this.options.signal?.throwIfAborted();
      return { status: 'failed', error: messageOf(error) };
    });
    this.queue = outcome.catch(() => {});
    return outcome;
  }
}
