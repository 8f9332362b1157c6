import { z } from 'zod';
import { InputError } from '../errors.js';
import { defined } from '../screen/steps/values.js';

const URL_RULE = 'an http(s) URL without a user name, password or query, such as http://localhost:8000/v1';
const RESERVED_BODY_FIELDS = ['model', 'messages', 'stream', 'n'];
const DAY_IN_SECONDS = 86_400;

const count = z.int().positive();
const seconds = z.number().positive().max(DAY_IN_SECONDS);

/** One entry under `models:` in `shadowlab.yaml`. Where null is allowed, it switches the setting off. */
export const modelProfileSchema = z.strictObject({
  /** The name that the server knows. Defaults to the profile's name. */
  model: z.string().min(1).optional(),
  baseUrl: z.string().refine(isServerUrl, `must be ${URL_RULE}`).optional(),
  apiKeyVariable: z
    .string()
    .regex(/^[A-Z_][A-Z0-9_]*$/, 'must be the upper-case name of an environment variable, not the key itself')
    .nullable()
    .optional(),
  contextTokens: z.int().min(1024).nullable().optional(),
  maxTokens: count.nullable().optional(),
  maxTokensParameter: z.enum(['max_tokens', 'max_completion_tokens']).optional(),
  temperature: z.number().min(0).max(2).nullable().optional(),
  topP: z.number().positive().max(1).optional(),
  topK: count.optional(),
  presencePenalty: z.number().min(-2).max(2).optional(),
  seed: z.int().optional(),
  /** Whether to ask for token counts with `stream_options`. */
  streamUsage: z.boolean().optional(),
  extraBody: z
    .record(z.string(), z.unknown())
    .refine(
      (body) => !RESERVED_BODY_FIELDS.some((field) => field in body),
      `cannot set ${RESERVED_BODY_FIELDS.join(', ')}`,
    )
    .optional(),
  firstTokenTimeoutSeconds: seconds.optional(),
  silenceTimeoutSeconds: seconds.optional(),
  maxReplyCharacters: count.optional(),
  retries: z.int().min(0).max(20).optional(),
  concurrency: count.optional(),
});

export type ModelProfile = z.infer<typeof modelProfileSchema>;

/** Context size and sampling are those of Qwen-AgentWorld's reference set-up. */
const DEFAULTS = {
  contextTokens: 262_144,
  maxTokens: 32_768,
  maxTokensParameter: 'max_tokens',
  temperature: 0.6,
  streamUsage: true,
  firstTokenTimeoutSeconds: 600,
  silenceTimeoutSeconds: 120,
  maxReplyCharacters: 1_000_000,
  retries: 4,
  concurrency: 16,
} satisfies ModelProfile;

export type ResolvedModel = ModelProfile &
  Required<Pick<ModelProfile, keyof typeof DEFAULTS | 'model' | 'baseUrl' | 'apiKeyVariable'>> & {
    /** The name that predictions carry. */
    name: string;
    /** A function, so that logging or storing the profile cannot reveal the key. */
    apiKey: () => string | undefined;
  };

export type Environment = Readonly<Record<string, string | undefined>>;

/** `name` is a profile's name, or else the served model's. There is no default server: the user must name one. */
export function resolveModelProfile(
  name: string,
  profiles: Record<string, ModelProfile>,
  overrides: { baseUrl?: string; concurrency?: number },
  env: Environment,
): ResolvedModel {
  const profile = (Object.hasOwn(profiles, name) && profiles[name]) || {};
  const baseUrl = overrides.baseUrl || profile.baseUrl || env.OPENAI_BASE_URL?.trim();
  if (!baseUrl) throw new InputError(noServerMessage(name, Object.keys(profiles)));
  // The URL is not repeated, because a refused one may hold a password.
  if (!isServerUrl(baseUrl)) throw new InputError(`The server of model "${name}" must be ${URL_RULE}.`);
  const concurrency = overrides.concurrency ?? profile.concurrency ?? DEFAULTS.concurrency;
  if (!count.safeParse(concurrency).success) throw new InputError('--concurrency must be a whole number from 1 up.');
  const { apiKeyVariable = 'OPENAI_API_KEY' } = profile;
  const key = apiKeyVariable === null ? undefined : readKey(apiKeyVariable, env);
  if (profile.apiKeyVariable && !key) {
    throw new InputError(`Model "${name}" takes its key from ${apiKeyVariable}, which is not set.`);
  }
  return {
    ...DEFAULTS,
    ...defined<ModelProfile>(profile),
    name,
    model: profile.model ?? name,
    baseUrl: baseUrl.replace(/\/+$/, ''),
    concurrency,
    apiKeyVariable,
    apiKey: () => key,
  };
}

function readKey(variable: string, env: Environment): string | undefined {
  const key = env[variable]?.trim();
  if (key && /[^ -~]/.test(key)) throw new InputError(`${variable} holds characters that an API key cannot have.`);
  return key || undefined;
}

function isServerUrl(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, username, password } = new URL(text);
  return /^https?:$/.test(protocol) && !username && !password && !/[?#]/.test(text);
}

function noServerMessage(name: string, profileNames: string[]): string {
  const known = profileNames.length > 0 ? ` Profiles: ${profileNames.join(', ')}.` : '';
  return (
    `No server is named for model "${name}". Pass --base-url URL, set OPENAI_BASE_URL, ` +
    `or give the model a profile with a baseUrl in shadowlab.yaml.${known}`
  );
}
