import type { WorkFacts } from '../protocol.js';
import { live } from './changes.js';
import { connectedShadowRoots } from './nodes.js';

export interface Running {
  animation: Animation;
  target: Element;
  /** With its delay and repeats. Infinite for a loop. */
  duration: number;
}

const PAINT_ONLY = /color|shadow|^background|^outline|^fill|^stroke|^filter|^text-decoration/;

let older = new WeakSet<Animation>();

export function resetAnimations(): void {
  older = new WeakSet(runningAnimations().map(({ animation }) => animation));
}

export function runningAnimations(): Running[] {
  // Each shadow root keeps its animations to itself.
  const animations = [document, ...connectedShadowRoots()].flatMap((root) => root.getAnimations());
  return animations.flatMap((animation) => {
    const effect = animation.effect as KeyframeEffect | null;
    const duration = effect?.getComputedTiming().endTime;
    // An animation that follows the scroll position has no length in time.
    if (animation.playState !== 'running' || !effect?.target || typeof duration !== 'number') return [];
    return [{ animation, target: effect.target, duration }];
  });
}

/** The finite animations that began during the action. `isInToast` tells a toast's countdown from a result's entrance. */
export function animationWork(isInToast: (element: Element) => boolean): WorkFacts[] {
  return runningAnimations()
    .filter(
      ({ animation, target, duration }) => Number.isFinite(duration) && !older.has(animation) && !live.has(target),
    )
    .map(({ animation, target, duration }) => ({
      id: 0,
      kind: 'animation',
      age: Number(animation.currentTime),
      duration,
      key: '',
      aside: PAINT_ONLY.test((animation as CSSTransition).transitionProperty ?? ''),
      dismisses: duration > 1000 && isInToast(target),
    }));
}
