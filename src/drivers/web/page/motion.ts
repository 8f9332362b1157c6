/** Runs of events that no work stands behind: smooth scrolling, and work sliced over `window.postMessage`. */
import { currentTurn } from './causes.js';
import { counts } from './changes.js';
import { listen, now } from './natives.js';

/** A run is over after this long a pause. */
const PAUSE_MS = 50;
const LONGEST_RUN_MS = 5000;

class Run {
  lastAt = Number.NEGATIVE_INFINITY;
  private startedAt = 0;
  private length = 0;
  private isOlder = false;

  /** `window.postMessage` cannot be wrapped: the receiver would see the wrapper's frame as the sender. */
  constructor(private readonly accepts: (event: Event) => boolean) {}

  readonly onEvent = (event: Event): void => {
    if (!this.accepts(event)) return;
    this.lastAt = now();
    if (!currentTurn().open || this.isOlder) return;
    if (this.length++ === 0) this.startedAt = this.lastAt;
    if (this.lastAt - this.startedAt < LONGEST_RUN_MS) counts.own++;
  };

  reset(): void {
    this.isOlder = this.length > 2 && now() - this.lastAt < PAUSE_MS;
    this.length = 0;
  }

  get happened(): boolean {
    return this.length > 0;
  }

  get isGoingOn(): boolean {
    return this.length > 1 && now() - this.lastAt < PAUSE_MS && this.lastAt - this.startedAt < LONGEST_RUN_MS;
  }
}

const scrolling = new Run(() => true);
const slicing = new Run((event) => (event as MessageEvent).source === window);

export function watchMotion(): void {
  listen(window, ['scroll'], scrolling.onEvent);
  listen(window, ['message'], slicing.onEvent);
}

export function resetMotion(): void {
  scrolling.reset();
  slicing.reset();
}

export function isMoving(): boolean {
  return scrolling.isGoingOn || slicing.isGoingOn;
}

export function hasScrolled(): boolean {
  return scrolling.happened;
}
