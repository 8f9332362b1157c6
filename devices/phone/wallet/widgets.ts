import type { Bounds, View } from '../views.js';
import { type State, WALLET_ID } from './state.js';

export const SIZE = { width: 1080, height: 2400 };
export const SCREEN: Bounds = [0, 0, SIZE.width, SIZE.height];

/** A band across the page, inside its margins. */
export const band = (top: number, height: number): Bounds => [60, top, 1020, top + height];

export function page(title: string, children: View[]): View {
  const heading: View = { id: 'title', text: title, heading: true, bounds: band(150, 110) };
  const content: View = { id: 'android:id/content', bounds: SCREEN, children: [heading, ...children] };
  return { package: WALLET_ID, bounds: SCREEN, children: [content] };
}

export function line(id: string, text: string, top: number): View {
  return { id, text, bounds: band(top, 70) };
}

export function button(id: string, text: string, bounds: Bounds, onTap: () => void): View {
  return { class: 'android.widget.Button', id, text, bounds, onTap };
}

export function card(bounds: Bounds, children: View[]): View {
  return { class: 'androidx.cardview.widget.CardView', bounds, children };
}

export function field({ ui }: State, id: string, hint: string, top: number): View {
  return {
    class: 'android.widget.EditText',
    id,
    hint,
    text: ui.fields[id] ?? '',
    focused: ui.focus === id,
    bounds: band(top, 150),
    onTap: () => Object.assign(ui, { focus: id, keyboardShown: true }),
  };
}

/** Moves a view, and reports only the part left inside the frame, as Android does. */
export function shifted(view: View, dx: number, dy: number, frame: Bounds): View[] {
  const [left, top, right, bottom] = view.bounds;
  const bounds: Bounds = [
    Math.max(left + dx, frame[0]),
    Math.max(top + dy, frame[1]),
    Math.min(right + dx, frame[2]),
    Math.min(bottom + dy, frame[3]),
  ];
  if (bounds[0] >= bounds[2] || bounds[1] >= bounds[3]) return [];
  return [{ ...view, bounds, children: view.children?.flatMap((child) => shifted(child, dx, dy, frame)) }];
}
