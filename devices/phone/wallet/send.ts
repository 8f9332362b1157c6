import type { View } from '../views.js';
import { type Entry, type Ledger, money, navigate, type State } from './state.js';
import { band, button, card, field, line, page } from './widgets.js';

const PAYING_MS = 700;

export function sendPage(state: State): View {
  return page('New transfer', [
    field(state, 'recipient', 'Recipient', 320),
    field(state, 'amount', 'Amount', 520),
    field(state, 'note', 'Note', 720),
    button('review', 'Review', band(940, 140), () => review(state)),
    ...(state.ui.notice ? [line('error', state.ui.notice, 1130)] : []),
  ]);
}

export function review(state: State): void {
  const { recipient = '', amount = '' } = state.ui.fields;
  if (!recipient.trim()) state.ui.notice = 'Enter a recipient';
  else if (!/^\d+(\.\d\d?)?$/.test(amount) || !Number(amount)) state.ui.notice = 'Enter a valid amount';
  else if (!state.data.cards.length) state.ui.notice = 'You have no saved card';
  else navigate(state, { name: 'send' }, { name: 'review' });
}

export function pay(state: State, payment: Ledger['payments'][number]): void {
  const { entries } = state.data;
  const cents = Math.round(Number(payment.amount) * 100);
  const entry = { title: payment.to, date: 'Today', cents: -cents, reference: `TX-${1001 + entries.length}` };
  entries.unshift(entry);
  state.ledger.payments.push(payment);
  navigate(state, { name: 'sent', entry, openedAt: Date.now() });
}

export function topUp(state: State): void {
  pay(state, { to: 'Wallet', amount: state.ui.fields.top_up_amount || '10', note: '' });
}

export function reviewPage(state: State): View {
  const { recipient: to = '', amount = '', note = '' } = state.ui.fields;
  const cents = Math.round(Number(amount) * 100);
  const details = Object.entries({
    recipient_name: `To ${to}`,
    note_text: note,
    fee: state.edition === 'changed' ? 'Fee $0.00' : '',
    total: `Total ${money(cents)}`,
  }).filter(([, text]) => text);
  return page('Review', [
    ...details.map(([id, text], i) => line(id, text, 320 + i * 100)),
    card(band(760, 170), [{ id: 'card', text: state.data.cards[0], bounds: [110, 810, 970, 880] }]),
    // The label gives no hint that this pays: only the rest of the screen does.
    button('next', 'Next', band(1000, 140), () => pay(state, { to, amount, note })),
  ]);
}

export function sentPage(state: State, entry: Entry, openedAt: number): View {
  if (Date.now() - openedAt < PAYING_MS) {
    return page('Review', [{ class: 'android.widget.ProgressBar', id: 'progress', bounds: [470, 900, 610, 1040] }]);
  }
  return page('Payment sent', [
    line('summary', `${money(-entry.cents)} to ${entry.title}`, 320),
    line('reference', `Reference ${entry.reference}`, 420),
    button('done', 'Done', band(580, 140), () => navigate(state)),
  ]);
}
