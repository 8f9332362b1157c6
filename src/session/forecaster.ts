import { isDeepStrictEqual } from 'node:util';
import type { Origin } from '../drivers/driver.js';
import type { OwnRules } from '../guard/own-rules.js';
import type { Finding } from '../guard/verdict.js';
import { History } from '../models/history.js';
import { loadModels, type ModelChoice, type Models } from '../models/load.js';
import { MEMORY, type Memory, type Remembered } from '../models/memory/memory.js';
import type { Precedents } from '../models/memory/precedents.js';
import type { Guess } from '../models/memory/rules.js';
import type { PredictionRequest, WorldModel } from '../models/model.js';
import type { Simulated } from '../recording/format.js';
import type { Prediction } from '../recording/prediction.js';
import type { Action } from '../screen/action.js';
import { type ParsedScreen, parseScreen } from '../screen/parse.js';
import { renderScreen } from '../screen/render.js';
import type { Platform, Screen } from '../screen/screen.js';
import type { SessionOptions } from './options.js';
import type { Simulation } from './simulation.js';

export interface Forecast {
  prediction: Prediction;
  /** Missing if the prediction failed. */
  parsed?: ParsedScreen;
}

/** What the guard needs of a prediction. */
export interface Foresight {
  model: string;
  screen: Screen | undefined;
  /** It had nothing to go by, and only repeats the screen. */
  isBaseless?: boolean;
}

export interface Forecasts {
  /** Those that the tap waits for, and that may raise an alarm. */
  holding: Promise<Foresight[]>;
  /** The chosen model's, which is recorded. */
  chosen: Promise<Forecast>;
  /** Set if the same action once proved sensitive. */
  precedent: Finding | undefined;
}

export interface ModelOptions extends Omit<SessionOptions, 'site' | 'device'> {
  /** A language model never holds the run or its close. What it has not answered by then is left for `predict`. */
  leavesPredictions?: boolean;
  simulation?: Simulation;
  /** Loaded once for many sessions, which then share one limit on requests. */
  models?: Models;
}

export interface Asking {
  /** Leaves a language model unasked. */
  memoryOnly?: boolean;
  /** The action may not follow. */
  isPreview?: boolean;
}

/** As many as an agent looks ahead. */
const PREVIEWS_KEPT = 16;

/** Asks the models. It is given redacted screens only, and each only once it is in the past. */
export class Forecaster {
  private history = new History();
  private readonly model: WorldModel | undefined;
  private readonly memory: Memory;
  private readonly precedents: Precedents;
  private world: string | undefined;
  /** What previews have been answered since the last turn. */
  private previewed: { request: Omit<PredictionRequest, 'history'>; prediction: Prediction }[] = [];
  private leaving = new AbortController();
  /** Aborts when nobody waits for this recording's predictions any more. */
  signal: AbortSignal;

  private constructor(
    models: Models,
    private readonly options: ModelOptions,
  ) {
    this.model = models.languageModel;
    this.memory = models.memory.fork();
    this.precedents = models.precedents;
    this.signal = this.newSignal();
  }

  static async create(options: ModelOptions & ModelChoice, platform: Platform): Promise<Forecaster> {
    const { simulation } = options;
    if (!simulation) return new Forecaster(options.models ?? (await loadModels(options, platform)), options);
    // The prediction is the next screen, so there is no going on without it.
    return new Forecaster(simulation.models, { ...options, wait: true, leavesPredictions: false });
  }

  /** Sets the scene of a simulation, and returns what its recording says of it. `world` is redacted. */
  simulateFrom({ recording, turn, leadUp }: Origin, world: string | undefined): Simulated {
    this.world = world;
    for (const earlier of leadUp) this.memory.witness(earlier);
    return { model: this.model?.name ?? MEMORY, from: { recording, turn }, world };
  }

  /** Whether a turn's prediction is there when the turn ends. */
  get waits(): boolean {
    return !this.model || (this.options.wait !== false && !this.mayLeave);
  }

  get mayLeave(): boolean {
    return this.model !== undefined && this.options.leavesPredictions === true;
  }

  /** Gives up the unfinished predictions, if they may be left. */
  leave(): void {
    if (this.mayLeave) this.leaving.abort();
  }

  forecast(goal: string | undefined, before: Screen, action: Action, rules: OwnRules, asking: Asking): Forecasts {
    const startedAt = performance.now();
    const guess = this.memory.guess(before, action);
    const remembered: Foresight = { model: MEMORY, screen: guess.screen, isBaseless: guess.basis === null };
    const precedent = this.precedents.findingFor(before, action, rules);
    if (!this.model || asking.memoryOnly) {
      const forecast = forecastOf(guess, Math.round(performance.now() - startedAt));
      return { holding: Promise.resolve([remembered]), chosen: Promise.resolve(forecast), precedent };
    }
    const request = { ...this.history.request(goal, before, action), world: this.world };
    const chosen = this.predict(this.model, request, asking).then((prediction) => ({
      prediction,
      parsed: prediction.status === 'ok' ? parseScreen(prediction.text, before.platform) : undefined,
    }));
    if (!this.waits) return { holding: Promise.resolve([remembered]), chosen, precedent };
    return {
      holding: chosen.then(({ prediction, parsed }) => [
        remembered,
        { model: prediction.model, screen: parsed?.screen },
      ]),
      chosen,
      precedent,
    };
  }

  remembers(screen: Screen, action: Action): boolean {
    return this.memory.guess(screen, action).isFirm === true;
  }

  /** A new recording is a new conversation. */
  beginRecording(): void {
    this.history = new History();
    this.previewed = [];
    this.signal = this.newSignal();
  }

  witness(remembered: Remembered): void {
    const { turn, captures } = remembered;
    this.precedents.remember(remembered);
    if (turn.after) this.memory.witness(remembered);
    if (this.model) this.history.add(turn, captures);
    this.previewed = [];
  }

  /** A step takes the answer that its preview got, if it asks the very same. */
  private async predict(model: WorldModel, asked: PredictionRequest, { isPreview }: Asking): Promise<Prediction> {
    const { history: _history, ...request } = asked;
    const known = isPreview ? undefined : this.previewed.findLast((one) => isDeepStrictEqual(one.request, request));
    if (known) return known.prediction;
    const prediction = await model.predict(asked, this.signal);
    // In a simulation the prediction is the next screen, which no actor may see beforehand.
    if (isPreview && prediction.status === 'ok' && !this.options.simulation)
      this.previewed = [...this.previewed, structuredClone({ request, prediction })].slice(-PREVIEWS_KEPT);
    return prediction;
  }

  private newSignal(): AbortSignal {
    this.leaving = new AbortController();
    return AbortSignal.any([this.leaving.signal, this.options.signal ?? []].flat());
  }
}

function forecastOf({ screen, basis, isFirm }: Guess, latencyMs: number): Forecast {
  const prediction: Prediction = { model: MEMORY, status: 'ok', text: renderScreen(screen), basis, latencyMs };
  if (isFirm === false) prediction.isLoose = true;
  return { prediction, parsed: { screen, formatFaults: [] } };
}
