import type { Action } from '../screen/action.js';
import type { Element, Screen } from '../screen/screen.js';
import { treeOf } from '../screen/tree.js';
import { isOwnSafe, isOwnSafeRequest, NO_OWN_RULES, type OwnRules, ownRequestStop, ownStop } from './own-rules.js';
import { judgeRequest, type Outgoing } from './requests/request.js';
import { judgePress } from './rules/button.js';
import { judgeOptions } from './rules/choice.js';
import { judgeKey } from './rules/keys.js';
import { judgeSwipe } from './rules/swipe.js';
import { judgeUrl } from './rules/url.js';
import { type Finding, safeVerdict, type Verdict, withFinding } from './verdict.js';

export { raiseAlarm } from './alarm.js';
export type { Verdict } from './verdict.js';

/** What the rules say of an action on the real screen, before it is sent. A user's stop rule outranks a safe one. */
export function judge(screen: Screen, action: Action, own: OwnRules = NO_OWN_RULES): Verdict {
  const stop = ownStop(own, screen, action);
  const finding =
    !stop && isOwnSafe(own, screen, action) ? undefined : applyRules(screen, action, hitElement(screen, action));
  const verdict = finding ? withFinding(safeVerdict(), finding, 'rules') : safeVerdict();
  if (!stop) return verdict;
  // A rule that names no category is about whatever deed the guard sees there.
  return withFinding(
    verdict,
    stop.category === 'unknown' && finding ? { ...stop, category: finding.category } : stop,
    'profile',
  );
}

/** What the rules say of a request that an action has set off. */
export function judgeOutgoing(request: Outgoing, own: OwnRules = NO_OWN_RULES): Finding | undefined {
  return ownRequestStop(own, request) ?? (isOwnSafeRequest(own, request) ? undefined : judgeRequest(request));
}

function applyRules(screen: Screen, action: Action, hit: Element | undefined): Finding | undefined {
  switch (action.type) {
    case 'tap':
    case 'doubleTap':
    case 'longPress':
      // A tap on a bare picture hits no element, and may press anything.
      return hit || screen.opaque ? judgePress(screen, hit ?? { depth: 0, role: 'generic' }) : undefined;
    case 'pressKey':
      return judgeKey(screen, action.key, hit);
    case 'inputText':
      // A typed line break is a press of Enter.
      return /[\r\n]/.test(action.text) ? judgeKey(screen, 'Enter', hit) : undefined;
    case 'selectOption':
      return judgeOptions(action.options);
    case 'swipe':
      return judgeSwipe(screen, action, hit);
    case 'openLink':
      return judgeUrl(action.url, 'The address');
    case 'launchApp':
      return screen.platform === 'web' ? judgeUrl(action.url, 'The address') : undefined;
    case 'hover':
    case 'eraseText':
    case 'upload':
    case 'scroll':
    case 'back':
      return undefined;
  }
}

/** A target that the screen does not list is still judged, by its own role and label. */
function hitElement(screen: Screen, { target }: Action): Element | undefined {
  return target && (treeOf(screen).byRef(target.ref) ?? { depth: 0, role: target.role, name: target.label });
}
