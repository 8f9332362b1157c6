/** Adds a model's predictions to recordings. Each is stored as it comes, so a second run goes on where one ended. */
import { type ResolvedModel, resolveModelProfile } from '../../config/model-profile.js';
import { loadSettings } from '../../config/settings.js';
import { InputError } from '../../errors.js';
import { type JudgeOptions, resolveJudge } from '../../models/judge/resolve.js';
import { MEMORY } from '../../models/memory/memory.js';
import type { Recording } from '../../recording/reader.js';
import type { Stop, TokenBudget } from '../budget.js';
import { offlineProfile, systemPromptsFor } from '../prompting.js';
import { type Fate, Filler, KINDS, type Kind, type Plan } from './filler.js';
import { type Estimate, Gate } from './gate.js';
import { judgingBy } from './judging.js';
import { runLanes } from './lanes.js';
import { memorySource } from './memory-source.js';

export interface PredictOptions extends JudgeOptions {
  model: string;
  /** The name to store the predictions under, in place of the model's. */
  as?: string;
  baseUrl?: string;
  prompts?: string;
  memory?: string;
  again?: boolean;
  horizon?: number;
  samples?: number;
  dryRun?: boolean;
  tokenBudget?: number;
}

export interface Listeners {
  signal?: AbortSignal;
  onProgress?(soFar: Predicted): void;
  onDamaged(error: InputError): void;
}

export interface Predicted {
  model: string;
  counts: Record<Kind, Record<Fate, number>>;
  budget: TokenBudget;
  estimate?: Estimate;
  firstError?: string;
  stopped?: Stop;
}

const MOST_SAMPLES = 256;

/** `paths` are those that the recordings were found in. */
export async function predictAll(
  recordings: Recording[],
  paths: string[],
  options: PredictOptions,
  { signal, onProgress, onDamaged }: Listeners,
): Promise<Predicted> {
  const { horizon = 1, samples = 1, prompts } = options;
  const { profile, judgeProfile } = modelsOf(options);
  const gate = new Gate(options, signal);
  const source = profile
    ? (await import('./language-source.js')).languageSource(profile, systemPromptsFor(recordings, prompts), gate)
    : memorySource(paths, options.memory, gate);
  const judge =
    judgeProfile && new (await import('../../models/judge/judge.js')).Judge(judgeProfile, { promptsDir: prompts });
  const predicted: Predicted = {
    model: options.as ?? options.model,
    counts: Object.fromEntries(
      KINDS.map((kind) => [kind, { made: 0, failed: 0, skipped: 0, left: 0 }]),
    ) as Predicted['counts'],
    budget: gate.budget,
    estimate: gate.estimate,
  };
  const plan: Plan = {
    model: predicted.model,
    source,
    judging: judge && judgingBy(judge, gate),
    horizon,
    samples,
    // What memory has stored may have come from other recordings than those that are named now.
    again: options.again || options.memory !== undefined,
    count(kind, fate, error) {
      predicted.counts[kind][fate]++;
      predicted.firstError ??= error;
      onProgress?.(predicted);
    },
    onDamaged,
  };
  const lanes = recordings.map((recording) => new Filler(recording, plan).jobs());
  await runLanes(lanes, (profile ?? judgeProfile)?.concurrency ?? 1);
  return { ...predicted, stopped: gate.stopped };
}

/** Memory has no profile. */
function modelsOf(options: PredictOptions): { profile?: ResolvedModel; judgeProfile?: ResolvedModel } {
  const { model, baseUrl, concurrency, memory, samples = 1, dryRun } = options;
  if (options.as?.trim() === '') throw new InputError('--as needs a name.');
  if (samples > MOST_SAMPLES) throw new InputError(`--samples may be up to ${MOST_SAMPLES}.`);
  const { models } = loadSettings(process.cwd());
  if (model === MEMORY) {
    if (baseUrl) throw new InputError('A base URL needs a model: add --model NAME.');
    if (samples > 1) throw new InputError('Memory always predicts the same. --samples needs a language model.');
    return { judgeProfile: resolveJudge(options, models, process.env) };
  }
  if (memory !== undefined) throw new InputError(`--memory is for the model "${MEMORY}", and "${model}" is another.`);
  const profile = dryRun
    ? offlineProfile(model, models)
    : resolveModelProfile(model, models, { baseUrl, concurrency }, process.env);
  if (samples > 1 && profile.temperature === 0)
    throw new InputError(`At temperature 0, all samples of "${model}" would be the same. Raise it in the profile.`);
  return { profile, judgeProfile: resolveJudge(options, models, process.env, profile) };
}
