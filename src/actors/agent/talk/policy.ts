import pLimit, { type LimitFunction } from 'p-limit';
import type { ResolvedModel } from '../../../config/model-profile.js';
import { InputError } from '../../../errors.js';
import type { Message } from '../../../models/chat/conversation/conversation.js';
import { unfinished } from '../../../models/chat/conversation/reply.js';
import { splitReply } from '../../../models/chat/conversation/reply-parts.js';
import {
  ESTIMATE_MARGIN,
  estimateMessageTokens,
  USUAL_REPLY_TOKENS,
  wasTruncated,
} from '../../../models/chat/conversation/tokens.js';
import type { Completion } from '../../../models/chat/server/completion.js';
import { Endpoint } from '../../../models/chat/server/endpoint.js';
import type { ChatMessage } from '../../../models/chat/server/parameters.js';
import type { Proposal, SentToPolicy, UnusableReply } from '../../../recording/decision.js';
import { shortened } from '../../../screen/shortened.js';
import { type Briefing, fit, messagesFor, type Observations, replyText, roomIn, SHARES } from './conversation.js';
import { type JsonObject, objectIn } from './json-reply.js';
import { escaped } from './markers.js';
import { mendRequest } from './prompts.js';

/** One step's requests. They all begin with the same messages. */
export interface Talk {
  briefing: Briefing;
  observations: Observations;
  /** Redacts a model's own words before they are sent on. */
  hide<Data>(data: Data): Data;
  signal?: AbortSignal;
  /** These two grow with each request. */
  unusable: UnusableReply[];
  tokens: { prompt: number; completion: number };
}

export interface Question<Value> {
  /** For a question about a proposal. */
  about?: { proposal: Proposal; request: string };
  schema(): object;
  /** Throws an `InputError` that tells the model what to mend. */
  read(reply: JsonObject): Value;
}

export type Answered<Value> =
  { value: Value; sent: SentToPolicy; reasoning: string } | { failure: 'malformed' | 'no-reply'; message: string };

const TRIES = 3;
const MOST_REFITS = 6;
const KEPT_REPLY = 2000;
const REPEATED_REPLY = 200;
const PROBLEM_LIMIT = 400;

/** A language model that decides on actions, or judges them. Goals that run side by side share one. */
export class Policy {
  private readonly endpoint: Endpoint;
  private readonly limit: LimitFunction;
  /** The profile's, until the server proves to have less. */
  private contextTokens: number;

  /** With `structured`, the server is asked to hold each reply to its JSON Schema. */
  constructor(
    private readonly profile: ResolvedModel,
    private readonly options: { structured?: boolean } = {},
  ) {
    this.endpoint = new Endpoint(profile);
    this.limit = pLimit(profile.concurrency);
    this.contextTokens = profile.contextTokens ?? Number.POSITIVE_INFINITY;
  }

  get name(): string {
    return this.profile.name;
  }

  /** The tokens that a question about a proposal may take. */
  roomForQuestion({ briefing, observations }: Talk): number {
    return roomIn(this.budgetIn(this.contextTokens).prompt, briefing, observations) * SHARES.question;
  }

  /** Rejects only if the talk is aborted. */
  async ask<Value>(talk: Talk, { about, schema, read }: Question<Value>): Promise<Answered<Value>> {
    const asked = about ? exchangeOf(replyText(talk.hide(about.proposal)), about.request) : [];
    const replySchema = this.options.structured ? schema() : undefined;
    let mending: Message[] = [];
    for (let tries = 1; ; tries++) {
      const { completion, sent } = await this.complete(talk, [...asked, ...mending], replySchema);
      talk.signal?.throwIfAborted();
      if (!sent || (completion.failure && completion.failure.kind !== 'endless'))
        return { failure: 'no-reply', message: completion.failure?.message ?? '' };
      const { answer, reasoning } = splitReply(completion.content);
      try {
        const cut = completion.failure?.message ?? unfinished(completion.finishReason)?.error;
        if (cut) throw new InputError(cut);
        return { value: read(objectIn(answer)), sent, reasoning: [completion.reasoning, reasoning].join('\n').trim() };
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        const problem = shortened(error.message, PROBLEM_LIMIT);
        talk.unusable.push({ reply: shortened(completion.content, KEPT_REPLY), problem });
        if (tries === TRIES)
          return {
            failure: 'malformed',
            message: `${this.name} gave ${TRIES} replies in a row that cannot be used. The last: ${problem}`,
          };
        mending = exchangeOf(
          escaped(shortened(talk.hide(answer), REPEATED_REPLY)) || '…',
          mendRequest(talk.hide(problem)),
        );
      }
    }
  }

  private async complete(
    talk: Talk,
    further: Message[],
    replySchema: object | undefined,
  ): Promise<{ completion: Completion; sent?: SentToPolicy }> {
    for (let [refits, context] = [0, this.contextTokens]; ; refits++) {
      const budget = this.budgetIn(context);
      const sent = fit(talk.briefing, talk.observations, budget.prompt);
      if (!sent) return { completion: tooSmall(context) };
      const messages = [...messagesFor(sent, talk.observations), ...further];
      const maxTokens = this.profile.maxTokens && budget.reply;
      const completion = await this.limit(() => this.endpoint.complete(messages, maxTokens, talk.signal, replySchema));
      const { failure, tokens } = completion;
      talk.tokens.prompt += tokens?.prompt ?? 0;
      talk.tokens.completion += tokens?.completion ?? 0;
      const texts = messages.flatMap(textsOf);
      // Ollama cuts a prompt without a word, and the goal may be what it cuts.
      const read = tokens && wasTruncated(texts.join('\n'), tokens.prompt) ? tokens.prompt : undefined;
      if (read === undefined && failure?.kind !== 'context') {
        this.contextTokens = Math.min(this.contextTokens, context);
        return { completion, sent };
      }
      if (refits === MOST_REFITS) return { completion: failure ? completion : tooSmall(context) };
      const stated = read ?? failure?.contextTokens ?? Number.POSITIVE_INFINITY;
      const asked = estimateMessageTokens(...texts) * ESTIMATE_MARGIN + (maxTokens ?? 0);
      context = stated < context ? stated : Math.floor(Math.min(context, asked) * 0.7);
    }
  }

  /** A policy's reply is short beside a screen, so it keeps less of the context free than a world model does. */
  private budgetIn(context: number): { prompt: number; reply: number } {
    const reply = Math.floor(Math.min(this.profile.maxTokens ?? USUAL_REPLY_TOKENS, context / 4));
    return { prompt: (context - reply) / ESTIMATE_MARGIN, reply };
  }
}

function exchangeOf(reply: string, request: string): Message[] {
  return [
    { role: 'assistant', content: reply },
    { role: 'user', content: request },
  ];
}

function textsOf({ content }: ChatMessage): string[] {
  return typeof content === 'string' ? [content] : content.flatMap((part) => (part.type === 'text' ? part.text : []));
}

function tooSmall(context: number): Completion {
  const message = `A context of ${context} tokens leaves no room for a screen beside the instructions and the goal. Give the server, and contextTokens in the model's profile, more.`;
  return { content: '', reasoning: '', failure: { kind: 'context', message } };
}
