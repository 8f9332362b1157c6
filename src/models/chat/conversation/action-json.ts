import type { Action } from '../../../screen/action.js';

type Fields = Record<string, string | number | boolean | undefined>;

const PRESSES = { tap: 'click', doubleTap: 'double_tap', longPress: 'long_press' };
const KEYS: Record<string, string> = { Enter: 'keyboard_enter', Home: 'navigate_home' };

/**
 * The action as AndroidWorld's JSON, which AgentWorldBench's Android rows use. What that has no words for is written
 * in the same style, which the system prompt explains.
 */
export function actionJson(action: Action): string {
  const given = Object.entries(fieldsOf(action)).filter(([, value]) => value !== undefined);
  return `{${given.map(([name, value]) => `"${name}": ${JSON.stringify(value)}`).join(', ')}}`;
}

function fieldsOf(action: Action): Fields {
  const ref = action.target?.ref ?? '';
  const index = /^\d+$/.test(ref) ? Number(ref) : undefined;
  switch (action.type) {
    case 'tap':
    case 'doubleTap':
    case 'longPress':
      return { action_type: PRESSES[action.type], index, ...action.point };
    case 'inputText':
      return { action_type: 'input_text', index, text: action.text, append: !action.replace || undefined };
    case 'eraseText':
      return { action_type: 'erase_text', index, count: action.count };
    case 'pressKey':
      return KEYS[action.key] ? { action_type: KEYS[action.key] } : { action_type: 'press_key', key: action.key };
    case 'swipe':
      return {
        action_type: 'swipe',
        index,
        direction: action.direction,
        ...action.from,
        x2: action.to.x,
        y2: action.to.y,
      };
    case 'scroll':
      return { action_type: 'scroll', index, direction: action.direction };
    case 'back':
      return { action_type: 'navigate_back' };
    case 'openLink':
      return { action_type: 'open_url', url: action.url };
    case 'launchApp':
      return {
        action_type: 'open_app',
        app_name: action.url,
        keep_running: action.keepRunning,
        clear_state: action.clearState || undefined,
      };
    default:
      return { action_type: action.type, index };
  }
}
