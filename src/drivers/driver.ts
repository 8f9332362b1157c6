import type { Outgoing } from '../guard/requests/request.js';
import type { Remembered } from '../models/memory/memory.js';
import type { Prediction } from '../recording/prediction.js';
import type { Action } from '../screen/action.js';
import type { Capture } from '../screen/capture.js';
import type { Platform, Point, Screen } from '../screen/screen.js';

/** Where a gesture would land. Setbacks that may pass are values, so that the caller can wait and try again. */
export type Aim =
  /** `ref` is the element that would really get the gesture. */
  | { status: 'ready'; ref: string | undefined; point: Point }
  /** The element had to be brought into view, so the screen has changed. Observe and aim again. */
  | { status: 'scrolled' }
  | { status: 'covered'; by: string | undefined }
  | { status: 'gone' };

/** For an action that its actor sends itself, as a test suite does. */
export interface Relay {
  /** Takes the place of the driver's own gesture. */
  send(): Promise<void>;
  /** Aborts when the actor's next action has come, so that the screen must be taken as it is. */
  overtaken?: AbortSignal;
  /** The app has had the action already, as it has a person's typing. `send` is not called, and only the result is awaited. */
  isSent?: boolean;
}

/** What the models expect of an action. An imagined driver makes its next screen of it, so that none is asked twice. */
export interface Expectation {
  prediction: Prediction;
  /** Missing if the prediction failed. */
  screen?: Screen;
  /** Memory's guess, whichever model was chosen. */
  remembered?: Screen;
}

/** The recorded screen that an imagined driver starts on: that before a turn, which may be one past the last. */
export interface Origin {
  recording: string;
  turn: number;
  /** The turns that led there. */
  leadUp: Remembered[];
}

export interface Attempt {
  action: Action;
  /** From `aim`, for actions that start with a gesture. */
  point?: Point;
  /** A tap that stands for a double one. A mouse sends it as one click that also counts as a double click. */
  isDouble?: boolean;
  /** Where the finger lifts, for a scroll on Android. */
  end?: Point;
  /** The values of the options to choose, whose labels may be alike. */
  values?: string[];
  /** The turn's number, by which `takeLateChanges` names it. */
  turn: number;
  settleTimeoutMs?: number;
  relay?: Relay;
  /** For an imagined driver only. */
  expected?: Expectation;
}

/** Whether a request may leave the browser. A promise holds it until it is settled. */
export type RequestJudge = (request: Outgoing) => boolean | Promise<boolean>;

/** What the session needs of any driver that it opens. */
export interface DriverHooks {
  judgeRequest: RequestJudge;
  /** Selectors whose matches each capture notes, for redaction. */
  cssRegions: string[];
}

export type Result =
  | { sent: true; after: Capture }
  /** The app got nothing, because something else had come under the pointer. */
  | { sent: false };

/** A device as the session sees it: gestures in, real and unredacted screens out. */
export interface Driver {
  readonly platform: Platform;
  /** The maker and model of a phone. */
  readonly device?: string;
  /** Its screens come from a model, so its turns are no ground truth. */
  readonly isImagined?: boolean;
  readonly origin?: Origin;
  /** Where `launchApp` goes: a URL, or an app's id. Empty if no app was named. */
  readonly home: string;
  /** The screen as it is now. It is the same object as before if nothing has changed. */
  observe(): Promise<Capture>;
  /** Finds a point that reaches an element: `offset` from its corner, else near its centre. */
  aim(ref: string, offset?: Point): Promise<Aim>;
  aimAt(point: Point): Promise<Aim>;
  /** The refs of the elements that match a CSS selector. */
  query(css: string): Promise<Set<string>>;
  /** Rejects if the app is not installed, so that no turn is begun for it. */
  checkApp?(appId: string): Promise<void>;
  showsKeyboard(): Promise<boolean>;
  /** Sends the action once and waits for its result. If this rejects, the app may or may not have got it. */
  perform(attempt: Attempt): Promise<Result>;
  /** Gives the last action's late work time to show, where the driver cannot tell that none is left. */
  linger?(): Promise<void>;
  /** The turns whose own work has changed the screen after their capture, since the last call. */
  takeLateChanges(): number[];
  close(): Promise<void>;
}
