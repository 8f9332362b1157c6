/** The user gave something that cannot be used: a flow, a profile, an option. Exit status 2. */
export class InputError extends Error {
  override name = 'InputError';
}

/** A step or a check failed while running. Exit status 1. */
export class StepError extends Error {
  override name = 'StepError';
}

/** The browser or the phone has gone, or the screen cannot be read. */
export class AppLostError extends StepError {
  override name = 'AppLostError';
}

/** An action may or may not have reached the app. */
export class UnknownOutcomeError extends StepError {
  override name = 'UnknownOutcomeError';
}

/** Whether an `optional` step may pass over the error. */
export function isSkippable(error: unknown): boolean {
  return error instanceof StepError && !(error instanceof AppLostError || error instanceof UnknownOutcomeError);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
