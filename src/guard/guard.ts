import type { Action } from '../screen/action.js';
import type { Element, Screen } from '../screen/screen.js';
import { treeOf } from '../screen/tree.js';
import { judgePress } from './rules/button.js';
import { judgeOptions } from './rules/choice.js';
import { judgeKey } from './rules/keys.js';
import { judgeSwipe } from './rules/swipe.js';
import { judgeUrl } from './rules/url.js';
import { type Finding, safeVerdict, type Verdict, withFinding } from './verdict.js';

export { raiseAlarm } from './alarm.js';
export { missingAllowance, type Verdict } from './verdict.js';

/** What the rules say of an action on the real screen, before it is sent. */
export function judge(screen: Screen, action: Action): Verdict {
  const finding = applyRules(screen, action, hitElement(screen, action));
  return finding ? withFinding(safeVerdict(), finding) : safeVerdict();
}

function applyRules(screen: Screen, action: Action, hit: Element | undefined): Finding | undefined {
  switch (action.type) {
    case 'tap':
    case 'doubleTap':
    case 'longPress':
      return hit && judgePress(screen, hit);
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
