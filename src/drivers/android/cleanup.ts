import type { Stop } from '../process.js';

/** Stops what was started, last first. One failure does not keep the rest running. */
export class Cleanup {
  private readonly stops: Stop[] = [];
  private running: Promise<void> = Promise.resolve();

  add(stop: Stop): void {
    this.stops.push(stop);
  }

  run(): Promise<void> {
    this.running = this.running.then(async () => {
      for (let stop = this.stops.pop(); stop; stop = this.stops.pop()) await stop().catch(() => {});
    });
    return this.running;
  }
}
