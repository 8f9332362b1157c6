import type { Category, Direction } from './action.js';
import type { Selector } from './selector.js';

/** A coordinate in pixels, or as a percentage of the screen or of the step's element. */
export interface Coordinate {
  value: number;
  percent: boolean;
}

export interface Position {
  x: Coordinate;
  y: Coordinate;
}

export type Step = { label?: string; optional?: boolean; allow?: Category[] } & (
  | {
      command: 'tapOn' | 'doubleTapOn' | 'longPressOn' | 'hover';
      selector?: Selector;
      point?: Position;
      repeat?: number;
      delay?: number;
      waitToSettleTimeoutMs?: number;
    }
  | { command: 'inputText'; text: string; into?: Selector }
  | { command: 'eraseText'; count?: number }
  | { command: 'pressKey'; key: string }
  | { command: 'selectOption'; options: string[]; into?: Selector }
  | { command: 'upload'; files: string[]; into?: Selector }
  | {
      command: 'swipe';
      direction?: Direction;
      from?: Selector;
      start?: Position;
      end?: Position;
      duration: number;
      waitToSettleTimeoutMs?: number;
    }
  | { command: 'scroll'; direction: Direction }
  | {
      command: 'scrollUntilVisible';
      element: Selector;
      direction: Direction;
      timeout: number;
      visibilityPercentage: number;
      centerElement: boolean;
      waitToSettleTimeoutMs?: number;
    }
  | { command: 'back' | 'hideKeyboard' | 'pasteText' }
  | { command: 'launchApp'; appId?: string; clearState: boolean; stopApp: boolean }
  | { command: 'openLink'; link: string }
  | { command: 'copyTextFrom' | 'assertVisible' | 'assertNotVisible'; selector: Selector }
  | { command: 'extendedWaitUntil'; visible?: Selector; notVisible?: Selector; timeout: number }
  | { command: 'waitForAnimationToEnd'; timeout: number }
  | { command: 'switchTo'; site?: string; url?: string }
);
