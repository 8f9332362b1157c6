import pLimit, { type LimitFunction } from 'p-limit';
import type { ResolvedModel } from '../../config/model-profile.js';
import { JUDGED_ASPECTS, type Judgement } from '../../recording/prediction.js';
import { unfinished } from '../chat/conversation/reply.js';
import { estimateRequest, type TokenEstimate } from '../chat/conversation/tokens.js';
import { exchangeWhole } from '../chat/exchange.js';
import { OutageWatch } from '../chat/outage.js';
import { Endpoint } from '../chat/server/endpoint.js';
import type { Failure } from '../chat/server/failure.js';
import { ownSignal } from '../own-signal.js';
import { type JudgeCase, JudgePrompts } from './prompts.js';
import { RATING_TAG, type Rating, readRating } from './rating.js';

export type { JudgeCase };

export interface Assessment extends Pick<Judgement, 'error' | 'raw' | 'tokens'> {
  rating?: Rating;
  /** Set if the server was at fault, and not the judge's reply. */
  failure?: Failure;
}

const USUAL_TRIES = 3;
const USUAL_RATING_TOKENS = 800;

/** A language model that scores predictions on AgentWorldBench's five aspects. */
export class Judge {
  readonly prompts: JudgePrompts;
  private readonly tries: number;
  private readonly endpoint: Endpoint;
  private readonly limit: LimitFunction;
  private readonly watch: OutageWatch;

  /** `tries` is how often a case is put to a judge whose replies hold no scores. */
  constructor(
    readonly profile: ResolvedModel,
    { promptsDir, tries = USUAL_TRIES }: { promptsDir?: string; tries?: number } = {},
  ) {
    this.prompts = new JudgePrompts(promptsDir);
    this.tries = tries;
    this.endpoint = new Endpoint(profile);
    this.limit = pLimit(profile.concurrency);
    this.watch = new OutageWatch(profile.concurrency);
  }

  /** The name that its judgements carry. */
  get name(): string {
    return this.profile.name;
  }

  /** Set once `judge` has found the server down, or refusing the key or the model: a batch should then stop. */
  get outage(): string | undefined {
    return this.watch.reason;
  }

  estimate(judged: JudgeCase): TokenEstimate {
    const once = estimateRequest(this.prompts.messagesFor(judged), USUAL_RATING_TOKENS, this.profile.maxTokens);
    return { ...once, most: once.most * this.tries };
  }

  /** Never rejects: a judgement without scores says why. At most the profile's `concurrency` are asked at once. */
  async judge(judged: JudgeCase, signal?: AbortSignal): Promise<Judgement> {
    const { rating, failure, ...evidence } = await this.limit(() => this.assess(judged, signal));
    this.watch.note(failure);
    const unscored = JUDGED_ASPECTS.filter((aspect) => rating?.scores[aspect] === 0);
    const verdict = unscored.length > 0 ? { error: `The judge gave no score for ${unscored.join(', ')}.` } : rating;
    return { judge: this.name, ...evidence, ...verdict };
  }

  /** As `judge`, for a caller that paces its own requests. As in the benchmark, a rating may lack some aspects. */
  async assess(judged: JudgeCase, runSignal?: AbortSignal): Promise<Assessment> {
    const signal = ownSignal(runSignal);
    const messages = this.prompts.messagesFor(judged);
    let tokens: Assessment['tokens'];
    for (let tried = 1; ; tried++) {
      const {
        content: raw,
        finishReason,
        failure,
        tokens: used,
      } = await exchangeWhole(this.endpoint, messages, signal);
      if (used) {
        const { prompt = 0, completion = 0 } = tokens ?? {};
        tokens = { prompt: prompt + used.prompt, completion: completion + used.completion };
      }
      if (failure) return { error: failure.message, failure, raw, tokens };
      const cut = unfinished(finishReason);
      const rating = cut ? undefined : readRating(raw);
      if (rating) return { rating, raw, tokens };
      if (tried >= this.tries) {
        return { error: cut?.error ?? `The judge's reply holds no scores in <${RATING_TAG}>.`, raw, tokens };
      }
    }
  }
}
