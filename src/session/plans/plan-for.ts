import { StepError } from '../../errors.js';
import type { Target } from '../../screen/action.js';
import type { Screen } from '../../screen/screen.js';
import type { Setback, Stage } from '../stage.js';
import { answerFirst } from '../targets.js';
import { planChoice, planUpload } from './choosing.js';
import { planErasing, planKey, planTyping } from './keyboard.js';
import type { Plan, StepOf } from './plan.js';
import { type GESTURES, planGesture, planSwipe } from './pointer.js';

export type ActingStep = StepOf<
  | keyof typeof GESTURES
  | 'inputText'
  | 'eraseText'
  | 'pressKey'
  | 'selectOption'
  | 'upload'
  | 'swipe'
  | 'scroll'
  | 'back'
  | 'openLink'
  | 'launchApp'
> & { within?: Target };

export async function planFor(stage: Stage, screen: Screen, step: ActingStep): Promise<Plan | Setback> {
  if (screen.modal && !canAnswer(screen, step)) throw new StepError(answerFirst(screen));
  switch (step.command) {
    case 'tapOn':
    case 'doubleTapOn':
    case 'longPressOn':
    case 'hover':
      return planGesture(stage, screen, step);
    case 'inputText':
      return planTyping(stage, screen, step);
    case 'eraseText':
      return planErasing(screen, step);
    case 'pressKey':
      return planKey(screen, step.key);
    case 'selectOption':
      return planChoice(stage, screen, step);
    case 'upload':
      return planUpload(stage, screen, step);
    case 'swipe':
      return planSwipe(stage, screen, step);
    case 'scroll':
      return { action: { type: 'scroll', direction: step.direction, target: step.within } };
    case 'back':
      return { action: { type: 'back' } };
    case 'openLink':
      return { action: { type: 'openLink', url: addressOf(step.link, screen.url, stage.driver.home) } };
    case 'launchApp':
      return {
        action: {
          type: 'launchApp',
          url: addressOf(step.appId ?? stage.driver.home, screen.url, stage.driver.home),
          clearState: step.clearState,
        },
      };
  }
}

function canAnswer({ modal }: Screen, step: ActingStep): boolean {
  if (step.command === 'tapOn') return step.selector !== undefined;
  if (step.command === 'pressKey')
    return step.key === 'Escape' || (step.key === 'Enter' && modal?.type !== 'fileChooser');
  if (step.command === 'upload') return modal?.type === 'fileChooser';
  return modal?.type === 'prompt' && (step.command === 'inputText' || step.command === 'eraseText');
}

/** A page from the web must not lead a flow to local files, nor a variable to a script. */
function addressOf(link: string, current: string, home: string): string {
  const base = /^(https?|file):/.test(current) ? current : home;
  const url = URL.canParse(link, base) ? new URL(link, base) : undefined;
  if (
    url &&
    (/^https?:$/.test(url.protocol) || url.href === home || (url.protocol === 'file:' && home.startsWith('file:')))
  )
    return url.href;
  throw new StepError(`${JSON.stringify(link)} cannot be opened: only http and https links can.`);
}
