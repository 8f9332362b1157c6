/** For one request or session. Node warns of a leak when many listen to the run's signal itself. */
export function ownSignal(run: AbortSignal | undefined): AbortSignal {
  return AbortSignal.any(run ? [run] : []);
}
