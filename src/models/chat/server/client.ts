import OpenAI, { type APIError } from 'openai';
import type { ResolvedModel } from '../../../config/model-profile.js';
import { patientFetch } from './patient-fetch.js';

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The SDK, set up to use nothing but the profile and to leave waiting and retrying to us. */
export class Client extends OpenAI {
  constructor(profile: ResolvedModel) {
    const key = profile.apiKey();
    super({
      baseURL: profile.baseUrl,
      // The SDK insists on a key, and fills whatever is left out from the environment. The header decides.
      apiKey: 'unused',
      adminAPIKey: null,
      organization: null,
      project: null,
      defaultHeaders: { Authorization: key ? `Bearer ${key}` : null },
      fetch: patientFetch,
      // Its own retries cannot be aborted, obey any Retry-After, and stop once a stream has begun.
      maxRetries: 0,
      timeout: LONGEST_TIMER_MS,
      logLevel: 'off',
    });
  }

  /** The SDK drops an error that is not under `error`, which is how SGLang and older vLLM send theirs. */
  protected override makeStatusError(
    status: number,
    body: object | undefined,
    message: string | undefined,
    headers: Headers,
  ): APIError {
    const nested = typeof body === 'object' && body !== null && 'error' in body;
    return super.makeStatusError(status, nested ? body : { error: body }, message, headers);
  }
}
