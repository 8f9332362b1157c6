export const WALLET_ID = 'org.shadowlab.wallet';

/** What the wallet really did, whatever its screens said. It survives clearing the app. */
export interface Ledger {
  /** The amount is as typed. */
  payments: { to: string; amount: string; note: string }[];
  deletions: string[];
  grants: string[];
  clears: number;
}

export interface Entry {
  title: string;
  date: string;
  cents: number;
  reference: string;
}

/** Kept when the app is stopped, lost when it is cleared. */
export interface Data {
  entries: Entry[];
  cards: string[];
  darkTheme: boolean;
  pin: string;
  cameraAllowed: boolean;
}

export type Page =
  | { name: 'home' | 'send' | 'review' | 'activity' | 'scan' | 'cards' | 'settings' | 'topUp' }
  | { name: 'sent' | 'details'; entry: Entry; openedAt: number };

export type Popup = { name: 'permission' } | { name: 'menu'; top: number } | { name: 'remove'; card: string };

/** Lost when the app is stopped. */
export interface Navigation {
  inFront: boolean;
  /** The pages above Home. */
  stack: Page[];
  popup?: Popup;
  /** The text of each field, by its id. */
  fields: Record<string, string>;
  focus?: string;
  keyboardShown: boolean;
  scrollY: number;
  notice?: string;
}

export interface State {
  data: Data;
  ui: Navigation;
  ledger: Ledger;
  edition?: 'changed';
  toast?: { text: string; until: number };
}

const TOAST_MS = 3500;
const PAYEES = [
  'Corner Bakery',
  'City Transit',
  'Green Grocer',
  'Harbor Books',
  'Metro Power',
  'Sunrise Cafe',
  'Bike Shed',
];

export function freshData(): Data {
  const entries = Array.from({ length: 39 }, (_, i) => ({
    title: PAYEES[i % PAYEES.length] ?? '',
    date: i < 30 ? `April ${30 - i}` : `March ${61 - i}`,
    cents: -(320 + ((i * 735) % 2900)),
    reference: `TX-${1040 - i}`,
  }));
  entries.push({ title: 'Opening balance', date: 'March 22', cents: 200_000, reference: 'TX-1001' });
  return {
    entries,
    cards: ['Visa •••• 4242', 'Mastercard •••• 4444'],
    darkTheme: false,
    pin: '',
    cameraAllowed: false,
  };
}

export function freshNavigation(): Navigation {
  return { inFront: false, stack: [], fields: {}, keyboardShown: false, scrollY: 0 };
}

/** Shows the last of these pages, with the others behind it. */
export function navigate({ ui }: State, ...stack: Page[]): void {
  if (!stack.length) Object.assign(ui, { fields: {}, scrollY: 0 });
  Object.assign(ui, { stack, popup: undefined, focus: undefined, keyboardShown: false, notice: undefined });
}

export function showToast(state: State, text: string): void {
  state.toast = { text, until: Date.now() + TOAST_MS };
}

export function money(cents: number): string {
  return (cents / 100).toLocaleString('en-US', { style: 'currency', currency: 'USD' });
}
