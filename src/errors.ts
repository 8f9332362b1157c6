/** The user gave something that cannot be used: a flow, a profile, an option. Exit status 2. */
export class InputError extends Error {
  override name = 'InputError';
}

/** A step or a check failed while running. Exit status 1. */
export class StepError extends Error {
  override name = 'StepError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
