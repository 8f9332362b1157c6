import type { Element, Screen } from '../../screen/screen.js';
import type { Finding } from '../verdict.js';
import { judgeControl } from './control.js';
import { judgeKey } from './keys.js';
import { windowOf } from './system.js';

const ENTER_KEY = /ime_action|enter/i;

/** Judges a tap on an element. A key of Android's keyboard only types, except for the one that stands for Enter. */
export function judgePress(screen: Screen, hit: Element): Finding | undefined {
  const byLabel = judgeControl(screen, hit);
  if (windowOf(screen, hit)?.window !== 'keyboard' || byLabel?.category === 'send') return byLabel;
  return ENTER_KEY.test(hit.id ?? hit.name ?? '') ? judgeKey(screen, 'Enter', undefined) : undefined;
}
