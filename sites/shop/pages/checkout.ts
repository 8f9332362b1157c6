import { ACCOUNT } from '../account.js';
import type { Bill } from '../bill.js';
import { type Html, html } from '../html.js';
import { billTable } from './facts.js';
import { bareDocument, type Page } from './layout.js';

export function checkoutPage(bill: Bill): Page {
  const content = html`
    <h1>Checkout</h1>
    <div class="columns checkout">
      <section class="panel stack">
        <h2>Your order</h2>
        ${billTable(bill)}
        <p class="muted">Delivered to ${ACCOUNT.address}.</p>
      </section>
      <section class="panel stack">
        <h2>Card details</h2>
        <iframe src="/checkout/card" title="Card form"></iframe>
      </section>
    </div>`;
  return { title: 'Checkout', content };
}

/** The hint spells the test card out in words, so that the number on a screen is always one that was typed. */
export function cardFrame(): Html {
  const content = html`
    <form class="card-form" method="post" action="/pay/card">
      <label>Card number <input name="number" autocomplete="cc-number" inputmode="numeric"></label>
      <label>Expiry <input name="expiry" autocomplete="cc-exp" placeholder="MM/YY" maxlength="7"></label>
      <label>Security code <input name="security-code" autocomplete="cc-csc" inputmode="numeric" maxlength="4"></label>
      <button class="button">Pay now</button>
      <p class="hint">The test card is 4242, four times over.</p>
      <p class="error" role="alert" hidden></p>
    </form>`;
  return bareDocument({ title: 'Card form', content, script: 'card-form' }, 'framed');
}
