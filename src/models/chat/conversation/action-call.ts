import { type Action, editedText } from '../../../screen/action.js';
import { DIALOG_REFS } from '../../../screen/modal.js';
import type { Point } from '../../../screen/screen.js';

type Arguments = Record<string, string | number | boolean | string[] | undefined>;

/**
 * The action as a call to one of Playwright MCP's tools, which AgentWorldBench's web rows use. Gestures that it has
 * no tool for get a call in the same style, which the system prompt explains.
 */
export function actionCall(action: Action, promptText?: string): string {
  const on = { element: action.target && (action.target.label || action.target.role), ref: action.target?.ref };
  if (action.type === 'tap' || action.type === 'doubleTap') {
    if (on.ref === DIALOG_REFS.accept) return call('handle_dialog', { accept: true, promptText });
    if (on.ref === DIALOG_REFS.dismiss) return call('handle_dialog', { accept: false });
  }
  switch (action.type) {
    case 'tap':
    case 'doubleTap': {
      const doubleClick = action.type === 'doubleTap' || undefined;
      return action.target
        ? call('click', { ...on, doubleClick })
        : call('mouse_click_xy', { ...pixels(action.point), doubleClick });
    }
    case 'longPress':
      return call('long_press', action.target ? on : pixels(action.point));
    case 'hover':
      return action.target ? call('hover', on) : call('mouse_move_xy', pixels(action.point));
    case 'inputText':
      // The tool replaces the value unless `slowly` makes it press the keys one by one.
      return call('type', { ...on, text: action.text, slowly: !action.replace || undefined, submit: false });
    case 'eraseText':
      return call('press_key', { key: 'Backspace', times: action.count, ...on });
    case 'pressKey':
      return call('press_key', { key: action.key });
    case 'selectOption':
      return call('select_option', { ...on, values: action.options });
    case 'upload':
      return call('file_upload', { paths: action.files, ...on });
    case 'swipe': {
      const [start, end] = [pixels(action.from), pixels(action.to)];
      const path = { startX: start.x, startY: start.y, endX: end.x, endY: end.y };
      return call('swipe', { ...on, direction: action.direction, ...path });
    }
    case 'scroll':
      return call('scroll', { ...on, direction: action.direction });
    case 'back':
      return call('navigate_back', {});
    case 'openLink':
      return call('navigate', { url: action.url });
    case 'launchApp':
      return call('navigate', { url: action.url, clearState: action.clearState || undefined });
  }
}

/** What the turns just before `position` typed into a `prompt` dialog. The screen's text does not show it. */
export function typedIntoDialog(turns: readonly { action: Action }[], position: number): string | undefined {
  let start = position;
  while (turns[start - 1]?.action.target?.ref === DIALOG_REFS.text) start--;
  let text: string | undefined;
  for (const { action } of turns.slice(start, position)) {
    if (action.type === 'inputText' || (action.type === 'eraseText' && action.count > 0))
      text = editedText(text ?? '', action);
  }
  return text;
}

function call(tool: string, values: Arguments): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return `browser_${tool}(${given.map(([name, value]) => `${name}=${JSON.stringify(value)}`).join(', ')})`;
}

function pixels(point: Point | undefined): Partial<Point> {
  return point ? { x: Math.round(point.x), y: Math.round(point.y) } : {};
}
