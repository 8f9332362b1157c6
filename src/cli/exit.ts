export const EXIT = { done: 0, failed: 1, badInput: 2, stopped: 3, interrupted: 130 } as const;

/** The first Ctrl-C asks for a clean stop. The second leaves at once, and the browser and the site end with it. */
export function abortOnSignals(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(name, () => (controller.signal.aborted ? process.exit(EXIT.interrupted) : controller.abort()));
  }
  return controller.signal;
}
