/** Screens that are hard to capture at the right moment. Each has a button "Go", and a right capture shows `RESULT`. */
import type { App } from '../../devices/phone/app.js';
import type { View } from '../../devices/phone/views.js';
import { afterTap, button, label, page, row, SIZE } from './android-apps.js';

export interface Case {
  app(): App;
  /** What a right capture has, where that is not the result at rest. */
  expect?: string;
  reject?: string;
}

const RESULT = 'text="Result" res="com.example.app:id/result" | bounds=[0,200][1080,350]';

const START = [label('Start', 0), button('Go', 1)];
const end = (shift = 0): View[] => [
  label('Result', 0, { id: 'result', bounds: row(0, shift, SIZE.width + shift) }),
  label('Details', 1, { bounds: row(1, shift, SIZE.width + shift) }),
];
const SPINNER: View = { class: 'android.widget.ProgressBar', bounds: row(4) };
const KEYBOARD = page([button('q', 10), button('w', 11), button('e', 12)], {
  package: 'com.android.inputmethod.latin',
  bounds: [0, 1700, 1080, 2400],
});
const clock = (): View => label(new Date().toISOString().slice(11, 19), 8, { id: 'clock' });
const every = (ms: number): number => Math.floor(Date.now() / ms);
const late = (ms: number, lateMs = 600): View[] => (ms < lateMs ? START : end());

/** The six that `npm run bench` times. */
export const CASES: Record<string, Case> = {
  'an instant change': { app: () => afterTap((ms) => late(ms, 0)) },
  'a start 600 ms late': { app: () => afterTap((ms) => late(ms)) },
  'a 300 ms slide': { app: () => afterTap((ms) => (ms < 0 ? START : end(Math.max(0, Math.round(900 - ms * 3))))) },
  'a 2 s spinner': {
    app: () => afterTap((ms) => (ms < 0 ? START : ms < 2000 ? [label('Start', 0), SPINNER] : end())),
    reject: 'ProgressBar',
  },
  'a ticking clock': { app: () => afterTap((ms) => [...late(ms, 0), clock()]) },
  'no change': { app: () => afterTap(() => START), expect: 'text="Start"' },
};

export const MORE_CASES: Record<string, Case> = {
  'a ticking clock and no change': { app: () => afterTap(() => [...START, clock()]), expect: 'text="Start"' },
  'a late start beside a clock': { app: () => afterTap((ms) => [...late(ms), clock()]) },
  'a late start beside a fast ticker': {
    app: () => afterTap((ms) => [...late(ms), label(`$${every(80) % 1000}`, 8, { id: 'price' })]),
  },
  'a late start beside rotating tips': {
    app: () =>
      afterTap((ms) => [...late(ms), label(['Save', 'Spend', 'Share'][every(400) % 3] ?? '', 8, { id: 'tip' })]),
  },
  'a late start beside a marquee': {
    app: () => afterTap((ms) => [...late(ms), label('News', 8, { id: 'news', bounds: row(8, every(30) % 500, 1000) })]),
  },
  'a spinner that was there before': { app: () => afterTap((ms) => [...late(ms, 0), SPINNER]) },
  'a button that is disabled first': {
    app: () =>
      afterTap((ms) => (ms < 0 || ms > 600 ? late(ms) : [label('Start', 0), button('Go', 1, { disabled: true })])),
  },
  'a message in place of a spinner': {
    app: () => afterTap((ms) => (ms < 0 || ms > 1500 ? late(ms) : [label('読み込み中…', 3)])),
  },
  'a bar that fills slowly': {
    app: () =>
      afterTap((ms) => (ms < 0 || ms > 2400 ? late(ms) : [{ ...SPINNER, text: `${Math.floor(ms / 600) * 25}.0` }])),
  },
  'a list that fills late': {
    app: () =>
      afterTap((ms) => {
        const list = { class: 'androidx.recyclerview.widget.RecyclerView', id: 'rows', bounds: [0, 200, 1080, 2000] };
        return ms < 0 ? START : [label('Inbox', 13), { ...list, children: ms < 600 ? [] : end() } as View];
      }),
  },
  'a blank window first': { app: () => afterTap((ms) => (ms < 0 || ms > 1500 ? late(ms) : [])) },
  'a toast, then a late result': {
    app: () => afterTap((ms) => ({ windows: [page(late(ms))], toast: ms < 0 ? undefined : 'Signing in' })),
  },
  'a keyboard that closes before a late result': {
    app: () => afterTap((ms) => ({ windows: [page(late(ms)), ...(ms < 0 ? [KEYBOARD] : [])] })),
  },
  'an old snackbar that leaves before a late result': {
    app: () => afterTap((ms) => [...late(ms), ...(ms < 250 ? [label('Archived', 13, { id: 'snackbar_text' })] : [])]),
  },
  'a time that the action sets late': {
    app: () => afterTap((ms) => [...START, label(`Arrives ${ms < 600 ? '10:15' : '11:40'}`, 3)]),
    expect: '11:40',
  },
  'a toast alone': {
    app: () => afterTap((ms) => ({ windows: [page(START)], toast: ms < 0 || ms > 3500 ? undefined : 'Saved' })),
    expect: 'android.widget.Toast | text="Saved"',
  },
  'a pop-up that takes no focus': {
    app: () =>
      afterTap((ms) => ({ windows: [page(START), ...(ms < 0 ? [] : [page([label('Copy', 5)], { bounds: row(5) })])] })),
    expect: 'text="Copy"',
  },
};

export function isRight({ expect = RESULT, reject }: Case, text: string): boolean {
  return text.includes(expect) && !(reject && text.includes(reject));
}
