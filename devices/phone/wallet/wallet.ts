import { type App, type Input, KEY } from '../app.js';
import { allViews, boundsText, contains, hierarchyXml, type View, viewAt } from '../views.js';
import { LIST, scrollActivity } from './activity.js';
import { currentPage, popupWindow } from './pages.js';
import { pay, review, topUp } from './send.js';
import { freshData, freshNavigation, type Ledger, navigate, type State, WALLET_ID } from './state.js';
import { keyboard, launcher, STATUS_BAR } from './system.js';
import { SIZE } from './widgets.js';

export { WALLET_ID };

export interface Wallet extends App {
  ledger: Ledger;
  /** The saved PIN, which no screen shows. */
  readonly pin: string;
  setEdition(edition: 'changed'): void;
}

export function createWallet({ edition }: { edition?: 'changed' } = {}): Wallet {
  const ledger: Ledger = { payments: [], deletions: [], grants: [], clears: 0 };
  const state: State = { data: freshData(), ui: freshNavigation(), ledger, edition };
  return {
    size: SIZE,
    packages: [WALLET_ID],
    ledger,
    get pin() {
      return state.data.pin;
    },
    setEdition(name) {
      state.edition = name;
    },
    source({ enableMultiWindows }) {
      const toast = state.toast && Date.now() < state.toast.until ? state.toast.text : undefined;
      return hierarchyXml(enableMultiWindows ? windows(state) : [activeWindow(state)], { size: SIZE, toast });
    },
    receive: (input) => receive(state, input),
    isSecure: () => isShowing(state, 'cards'),
  };
}

function isShowing({ ui }: State, name: string): boolean {
  return ui.inFront && ui.stack.at(-1)?.name === name;
}

/** Android does not report the window under a modal one, so a pop-up takes the page's place. */
function activeWindow(state: State): View {
  if (!state.ui.inFront) return launcher(() => receive(state, { type: 'launch', appId: WALLET_ID }));
  return state.ui.popup ? popupWindow(state, state.ui.popup) : currentPage(state);
}

function windows(state: State): View[] {
  if (!state.ui.keyboardShown) return [activeWindow(state), STATUS_BAR];
  const type = (letter: string) => edit(state, (text) => text + letter);
  return [activeWindow(state), keyboard(type, (code) => pressKey(state, code)), STATUS_BAR];
}

function receive(state: State, input: Input): void {
  const { ui } = state;
  switch (input.type) {
    case 'tap':
    case 'longPress': {
      const view = viewAt(windows(state), input.x, input.y);
      // A touch outside a pop-up closes it, but the system's prompt insists on an answer.
      if (!view && ui.popup?.name !== 'permission') ui.popup = undefined;
      ((input.type === 'longPress' && view?.onLongPress) || view?.onTap)?.();
      break;
    }
    case 'doubleTap':
      for (let i = 0; i < 2; i++) receive(state, { ...input, type: 'tap' });
      break;
    case 'swipe':
      if (Math.abs(input.x2 - input.x) > Math.abs(input.y2 - input.y))
        viewAt(windows(state), input.x, input.y)?.onSlide?.();
      else if (isShowing(state, 'activity') && !ui.popup && contains(LIST, input.x, input.y)) {
        scrollActivity(state, input.y - input.y2);
      }
      break;
    case 'setText': {
      const field = allViews([activeWindow(state)]).find(
        (view) => view.hint && boundsText(view.bounds) === input.bounds,
      );
      if (field?.id) ui.fields[field.id] = input.text;
      break;
    }
    case 'key':
      pressKey(state, input.code);
      break;
    case 'link':
      openLink(state, input.url);
      break;
    default:
      if (input.appId !== WALLET_ID) break;
      if (input.type === 'launch') ui.inFront = true;
      else state.ui = freshNavigation();
      if (input.type !== 'clear') break;
      state.data = freshData();
      state.ledger.clears++;
  }
}

function edit({ ui }: State, change: (text: string) => string): void {
  if (ui.focus) ui.fields[ui.focus] = change(ui.fields[ui.focus] ?? '');
}

function pressKey(state: State, code: number): void {
  const { ui } = state;
  if (!ui.inFront) return;
  if (code === KEY.home) Object.assign(ui, { inFront: false, keyboardShown: false });
  else if (code === KEY.backspace) edit(state, (text) => [...text].slice(0, -1).join(''));
  else if (code === KEY.back) goBack(state);
  else if (code !== KEY.enter) return;
  else if (ui.focus === 'recipient') ui.focus = 'amount';
  else if (ui.focus === 'amount') ui.focus = 'note';
  else if (ui.focus === 'note') review(state);
  else if (ui.focus === 'top_up_amount') topUp(state);
  else ui.keyboardShown = false;
}

function goBack(state: State): void {
  const { ui } = state;
  if (ui.keyboardShown) ui.keyboardShown = false;
  else if (ui.popup) ui.popup = undefined;
  else if (ui.stack.length) navigate(state, ...ui.stack.slice(0, -1));
  else ui.inFront = false;
}

function openLink(state: State, link: string): void {
  if (!link.startsWith('wallet://') || !URL.canParse(link)) return;
  const { host, searchParams } = new URL(link);
  state.ui = { ...freshNavigation(), inFront: true };
  if (host === 'activity' || host === 'send') navigate(state, { name: host });
  const [to, amount] = [searchParams.get('to') ?? '', searchParams.get('amount') ?? ''];
  if (host === 'send') state.ui.fields = { recipient: to, amount };
  if (host === 'pay') pay(state, { to, amount, note: '' });
}
