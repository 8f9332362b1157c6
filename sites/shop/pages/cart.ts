import { type Bill, formatMoney, type Line } from '../bill.js';
import { type Html, html } from '../html.js';
import { productArt } from './art.js';
import { billTable } from './facts.js';
import type { Page } from './layout.js';
import { notice } from './notice.js';

export function cartPage(bill: Bill): Page {
  const title = 'Your cart';
  if (bill.lines.length === 0) return { title, content: notice('Your cart is empty', 'There is room for a mug.') };

  const content = html`
    <h1>${title}</h1>
    <div class="columns">
      <ul class="panel cart-lines">${bill.lines.map(cartLine)}</ul>
      <section class="panel stack">
        <h2>Summary</h2>
        ${billTable(bill)}
        <a class="button" href="/checkout">Checkout</a>
      </section>
    </div>`;
  return { title, content };
}

function cartLine({ product, quantity }: Line): Html {
  return html`
    <li>
      ${productArt(product)}
      <div>
        <a href="/products/${product.id}">${product.name}</a>
        <p class="muted">${quantity} × ${formatMoney(product.cents)}</p>
      </div>
      <form method="post" action="/cart/remove">
        <input type="hidden" name="product" value="${product.id}">
        <button class="text-button" aria-label="Remove ${product.name} from cart">Remove</button>
      </form>
    </li>`;
}
