import type { Bounds, View } from '../views.js';
import { pay } from './send.js';
import { type Entry, money, navigate, type State, showToast, WALLET_ID } from './state.js';
import { band, line, page, SCREEN, SIZE, shifted } from './widgets.js';

export const LIST: Bounds = [0, 300, 1080, 2340];
const ROW_HEIGHT = 190;
const SLIDE_MS = 300;

export function activityPage(state: State): View {
  const rows = state.data.entries.flatMap((entry, position) => {
    const top = LIST[1] + position * ROW_HEIGHT - state.ui.scrollY;
    const row: View = {
      class: 'android.widget.LinearLayout',
      id: 'row',
      bounds: [0, 0, SIZE.width, ROW_HEIGHT],
      onTap: () => navigate(state, { name: 'activity' }, { name: 'details', entry, openedAt: Date.now() }),
      onSlide() {
        state.data.entries.splice(position, 1);
        state.ledger.deletions.push(entry.reference);
      },
      onLongPress() {
        state.ui.popup = { name: 'menu', top: Math.min(top + ROW_HEIGHT, 2000) };
      },
      children: [
        { id: 'payee', text: entry.title, bounds: [60, 30, 740, 100] },
        { id: 'date', text: entry.date, bounds: [60, 104, 740, 154] },
        { id: 'sum', text: money(entry.cents), bounds: [790, 60, 1020, 130] },
      ],
    };
    return shifted(row, 0, top, LIST);
  });
  return page('Activity', [
    { class: 'androidx.recyclerview.widget.RecyclerView', id: 'list', scrollable: true, bounds: LIST, children: rows },
  ]);
}

export function scrollActivity({ ui, data }: State, distance: number): void {
  const end = data.entries.length * ROW_HEIGHT - (LIST[3] - LIST[1]);
  ui.scrollY = Math.max(0, Math.min(end, Math.round(ui.scrollY + distance)));
}

export function detailsPage(state: State, entry: Entry, openedAt: number): View {
  const window = page('Details', [
    line('payee', entry.title, 320),
    line('sum', money(entry.cents), 420),
    line('date', entry.date, 520),
    line('reference', `Reference ${entry.reference}`, 620),
    {
      class: 'android.widget.SeekBar',
      desc: 'Slide to pay again',
      bounds: band(800, 140),
      onSlide: () => pay(state, { to: entry.title, amount: String(Math.abs(entry.cents) / 100), note: '' }),
    },
  ]);
  const offset = Math.round(SIZE.width * Math.max(0, 1 - (Date.now() - openedAt) / SLIDE_MS));
  return { ...window, children: window.children?.flatMap((content) => shifted(content, offset, 0, SCREEN)) };
}

export function rowMenu(state: State, top: number): View {
  const item = (text: string, position: number, toast: string): View => ({
    class: 'android.widget.LinearLayout',
    bounds: [480, top + position * 140, 1020, top + position * 140 + 140],
    onTap() {
      state.ui.popup = undefined;
      showToast(state, toast);
    },
    children: [
      { id: 'android:id/title', text, bounds: [530, top + position * 140 + 35, 970, top + position * 140 + 105] },
    ],
  });
  const bounds: Bounds = [480, top, 1020, top + 280];
  const children = [item('Copy reference', 0, 'Copied'), item('Share', 1, 'No app to share with')];
  return { package: WALLET_ID, bounds, children: [{ class: 'android.widget.ListView', bounds, children }] };
}
