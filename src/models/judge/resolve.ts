import {
  type Environment,
  type ModelProfile,
  type ResolvedModel,
  resolveModelProfile,
} from '../../config/model-profile.js';
import { InputError } from '../../errors.js';

/** The options that `withJudge` declares, and `--concurrency`. */
export interface JudgeOptions {
  judgeModel?: string;
  judgeBaseUrl?: string;
  judgeApiKey?: string;
  concurrency?: number;
}

const KEY_VARIABLES = { judge: 'JUDGE_API_KEY', policy: 'POLICY_API_KEY' };

/**
 * The judge that the options name, if any. `model` is the language model of the same command: its server is the
 * judge's unless another is named, and its key goes to no other. An agent's policy is found by the same rules.
 */
export function resolveJudge(
  { judgeModel: name, judgeBaseUrl, judgeApiKey, concurrency }: JudgeOptions,
  profiles: Record<string, ModelProfile>,
  env: Environment,
  model?: ResolvedModel,
  role: keyof typeof KEY_VARIABLES = 'judge',
): ResolvedModel | undefined {
  if (!name) {
    if (judgeBaseUrl || judgeApiKey) throw new InputError('Name the judge with --judge-model.');
    return undefined;
  }
  const profile = (Object.hasOwn(profiles, name) && profiles[name]) || {};
  const baseUrl = judgeBaseUrl || profile.baseUrl || model?.baseUrl || env.OPENAI_BASE_URL?.trim();
  if (!baseUrl) {
    throw new InputError(
      `No server is named for the ${role} "${name}". Pass --${role}-base-url URL, or give it a profile with a baseUrl in shadowlab.yaml.`,
    );
  }
  const withKeyFrom = (apiKeyVariable: ModelProfile['apiKeyVariable'], source = env) =>
    resolveModelProfile(name, { [name]: { ...profile, apiKeyVariable } }, { baseUrl, concurrency }, source);
  if (judgeApiKey) return withKeyFrom('--judge-api-key', { '--judge-api-key': judgeApiKey });
  if (profile.apiKeyVariable !== undefined) return withKeyFrom(profile.apiKeyVariable);
  const keyVariable = KEY_VARIABLES[role];
  if (env[keyVariable]?.trim()) return withKeyFrom(keyVariable);

  const judge = withKeyFrom(undefined);
  if (model?.baseUrl === judge.baseUrl) return { ...judge, apiKey: model.apiKey, apiKeyVariable: model.apiKeyVariable };
  // OPENAI_API_KEY belongs to the model if that uses it, and else to the server in OPENAI_BASE_URL.
  const owner = model?.apiKey() === judge.apiKey() ? model?.baseUrl : undefined;
  const server = owner ?? (env.OPENAI_BASE_URL?.trim().replace(/\/+$/, '') || judge.baseUrl);
  return server === judge.baseUrl ? judge : withoutKey(judge, keyVariable);
}

/** If its server then asks for a key, the error says which variable to set. */
export function withoutKey(judge: ResolvedModel, apiKeyVariable = KEY_VARIABLES.judge): ResolvedModel {
  return { ...judge, apiKey: () => undefined, apiKeyVariable };
}
