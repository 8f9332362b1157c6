import type { Edition } from '../editions.js';
import { type Html, html } from '../html.js';
import type { Order } from '../store.js';
import { billTable, fact } from './facts.js';
import type { Page } from './layout.js';
import { notice } from './notice.js';

export function thankYouPage(order: Order, { thanks }: Edition): Page {
  const nextSteps = thanks.nextSteps.map((step) => html`<li>${step}</li>`);
  const content = html`
    <section class="panel notice">
      <svg class="tick" aria-hidden="true" viewBox="0 0 48 48"><path d="m15 25 6 6 12-14"/></svg>
      <h1>${thanks.heading}</h1>
      <p class="muted">${thanks.message}</p>
      ${nextSteps.length > 0 && html`<ol class="next-steps">${nextSteps}</ol>`}
      ${receipt(order)}
      <a class="button secondary" href="/">Keep browsing</a>
    </section>`;
  return { title: 'Order confirmed', content };
}

export function ordersPage(orders: Order[]): Page {
  const title = 'Order history';
  if (orders.length === 0) return { title, content: notice('No orders yet', 'Your orders will be listed here.') };

  const content = html`
    <div class="narrow stack">
      <h1>${title}</h1>
      ${orders.map((order) => html`<article class="panel">${receipt(order)}</article>`)}
    </div>`;
  return { title, content };
}

function receipt({ id, placedAt, bill }: Order): Html {
  const time = html`<time datetime="${placedAt}">${placedAt.slice(0, 10)} ${placedAt.slice(11, 19)} UTC</time>`;
  return html`
    <div class="receipt">
      <dl class="facts">${fact('Order number', id)} ${fact('Date', time)}</dl>
      ${billTable(bill)}
    </div>`;
}
