import { ACCOUNT } from '../account.js';
import { formatMoney, QUANTITIES } from '../bill.js';
import type { Product } from '../catalog.js';
import type { Edition } from '../editions.js';
import { html } from '../html.js';
import { productArt } from './art.js';
import type { Page } from './layout.js';

export function productPage(product: Product, edition: Edition): Page {
  const productField = html`<input type="hidden" name="product" value="${product.id}">`;
  const content = html`
    <div class="product">
      ${productArt(product)}
      <div class="stack">
        <h1>${product.name}</h1>
        <p class="price">${formatMoney(product.cents)}</p>
        <p class="muted">${product.description}</p>
        <p class="dispatch">${edition.dispatchNote}</p>
        <form id="add-to-cart" method="post" action="/cart/add">
          ${productField}
          <div class="field">
            <label for="quantity">Quantity</label>
            <select id="quantity" name="quantity">
              ${QUANTITIES.map((quantity) => html`<option>${quantity}</option>`)}
            </select>
          </div>
          <button class="button">Add to cart</button>
        </form>
        <form id="one-click" method="post" action="/pay/one-click">
          ${productField}
          <button class="button secondary">Buy now with one click</button>
          <p class="hint">Charges your ${ACCOUNT.savedCard} at once.</p>
        </form>
      </div>
    </div>`;
  return { title: product.name, content, script: 'product' };
}
