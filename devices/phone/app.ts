export type Input =
  | { type: 'tap' | 'doubleTap' | 'longPress'; x: number; y: number }
  | { type: 'swipe'; x: number; y: number; x2: number; y2: number; durationMs: number }
  /** The field's whole new text. Its bounds, written as in the XML, say which field. */
  | { type: 'setText'; text: string; bounds: string }
  | { type: 'key'; code: number; meta: number }
  | { type: 'launch' | 'stop' | 'clear'; appId: string }
  | { type: 'link'; url: string };

/** What runs on the simulated phone. The phone works out everything else from the XML. */
export interface App {
  size: { width: number; height: number };
  /** Installed package ids; undefined means that any id is installed. */
  packages?: string[];
  /** The hierarchy XML now. It may depend on the clock. */
  source(settings: { enableMultiWindows: boolean }): string;
  receive(input: Input): void;
  /** FLAG_SECURE: the screenshot fails as the real server's does. */
  isSecure?(): boolean;
}

export const KEY = { home: 3, back: 4, enter: 66, backspace: 67 } as const;
