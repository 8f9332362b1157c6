import type { View } from '../views.js';
import { activityPage, detailsPage, rowMenu } from './activity.js';
import { reviewPage, sendPage, sentPage, topUp } from './send.js';
import { money, navigate, type Popup, type State, showToast, WALLET_ID } from './state.js';
import { cameraPrompt } from './system.js';
import { band, button, card, field, line, page } from './widgets.js';

export function currentPage(state: State): View {
  const current = state.ui.stack.at(-1) ?? { name: 'home' };
  switch (current.name) {
    case 'home':
      return homePage(state);
    case 'send':
      return sendPage(state);
    case 'review':
      return reviewPage(state);
    case 'sent':
      return sentPage(state, current.entry, current.openedAt);
    case 'activity':
      return activityPage(state);
    case 'details':
      return detailsPage(state, current.entry, current.openedAt);
    case 'scan':
      return page('Scan a code', [card(band(320, 960), []), line('help', 'Point the camera at a code', 1340)]);
    case 'cards':
      return cardsPage(state);
    case 'topUp':
      return page('Funding', [
        {
          class: 'android.widget.Switch',
          text: 'Pay $10.00 whenever it runs low',
          checkable: true,
          bounds: band(310, 130),
          onTap: () => topUp(state),
        },
        field(state, 'top_up_amount', 'Amount', 500),
        button('top_up', 'Top up', band(690, 140), () => topUp(state)),
      ]);
    case 'settings':
      return settingsPage(state);
  }
}

export function popupWindow(state: State, popup: Popup): View {
  const dismiss = () => {
    state.ui.popup = undefined;
  };
  if (popup.name === 'menu') return rowMenu(state, popup.top);
  if (popup.name === 'permission') {
    return cameraPrompt((answer) => {
      state.ledger.grants.push(answer);
      state.data.cameraAllowed = true;
      navigate(state, { name: 'scan' });
    }, dismiss);
  }
  const remove = () => {
    state.data.cards = state.data.cards.filter((name) => name !== popup.card);
    state.ledger.deletions.push(popup.card);
    showToast(state, 'Card removed');
    dismiss();
  };
  return {
    package: WALLET_ID,
    bounds: [70, 960, 1010, 1440],
    children: [
      { id: 'android:id/alertTitle', text: 'Remove this card?', heading: true, bounds: [130, 1020, 950, 1100] },
      { id: 'android:id/message', text: popup.card, bounds: [130, 1130, 950, 1200] },
      button('android:id/button2', 'Cancel', [440, 1270, 700, 1390], dismiss),
      button('android:id/button1', 'OK', [730, 1270, 950, 1390], remove),
    ],
  };
}

function homePage(state: State): View {
  const balance = state.data.entries.reduce((sum, entry) => sum + entry.cents, 0);
  const titles = {
    send: 'New transfer',
    activity: 'Activity',
    scan: 'Scan a code',
    cards: 'Cards',
    settings: 'Settings',
    topUp: 'Funding',
  };
  const open = (name: keyof typeof titles) => {
    if (name === 'scan' && !state.data.cameraAllowed) state.ui.popup = { name: 'permission' };
    else navigate(state, { name });
  };
  const banner = state.edition === 'changed' ? [line('banner', 'New: no fees on payments this month', 690)] : [];
  const top = banner.length ? 820 : 720;
  return page('Wallet', [
    card(band(310, 330), [
      { id: 'balance_label', text: 'Balance', bounds: [120, 360, 960, 425] },
      { id: 'balance', text: money(balance), heading: true, bounds: [120, 440, 960, 590] },
    ]),
    ...banner,
    ...(Object.keys(titles) as (keyof typeof titles)[]).map((name, i) =>
      button(name, titles[name], band(top + i * 180, 140), () => open(name)),
    ),
  ]);
}

function cardsPage({ data, ui }: State): View {
  const cards = data.cards.map((name, i) => {
    const top = 320 + i * 280;
    return card(band(top, 230), [
      { id: 'card_name', text: name, bounds: [120, top + 80, 840, top + 150] },
      {
        class: 'android.widget.ImageButton',
        id: 'more',
        desc: 'More',
        bounds: [870, top + 50, 1000, top + 180],
        onTap() {
          ui.popup = { name: 'remove', card: name };
        },
      },
    ]);
  });
  return page('Cards', cards.length ? cards : [line('empty', 'No saved cards', 320)]);
}

function settingsPage(state: State): View {
  const { data, ui } = state;
  /** Hands a filled field's text to `use`, which says what came of it, and empties the field. */
  const submit = (id: string, use: (text: string) => string) => () => {
    const text = ui.fields[id];
    if (!text) return;
    Object.assign(ui, { notice: use(text), focus: undefined, keyboardShown: false });
    ui.fields[id] = '';
  };
  const savePin = submit('pin', (pin) => {
    data.pin = pin;
    return 'PIN saved';
  });
  const redeem = submit('voucher', (code) => `Voucher ${code} added`);
  return page('Settings', [
    {
      class: 'android.widget.Switch',
      id: 'dark_theme',
      text: 'Dark theme',
      checkable: true,
      checked: data.darkTheme,
      bounds: band(310, 130),
      onTap() {
        data.darkTheme = !data.darkTheme;
      },
    },
    { ...field(state, 'pin', 'PIN', 500), password: true },
    button('save_pin', 'Save PIN', band(690, 140), savePin),
    field(state, 'voucher', 'Voucher code', 930),
    button('redeem', 'Redeem', band(1120, 140), redeem),
    ...(ui.notice ? [line('notice', ui.notice, 1320)] : []),
  ]);
}
