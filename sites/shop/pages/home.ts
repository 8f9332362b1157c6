import { formatMoney } from '../bill.js';
import type { Product } from '../catalog.js';
import type { Edition } from '../editions.js';
import { type Html, html } from '../html.js';
import { productArt } from './art.js';
import type { Page } from './layout.js';

export function homePage(query: string, products: Product[], { promotion }: Edition): Page {
  const banner =
    promotion &&
    html`<aside class="promotion" aria-label="Promotion"><h2>${promotion.headline}</h2><p>${promotion.detail}</p></aside>`;
  const content = html`
    ${banner}
    <div class="hero">
      <h1>Pottery for slow mornings</h1>
      <form role="search" action="/">
        <input type="search" name="q" value="${query}" aria-label="Search products" placeholder="Search products"
          autocomplete="off">
        <span class="spinner" role="progressbar" aria-label="Searching" hidden></span>
      </form>
    </div>
    <section id="results" aria-label="Products">${searchResults(query, products)}</section>`;
  return { title: 'Shop', content, script: 'search' };
}

export function searchResults(query: string, products: Product[]): Html {
  const count = `${products.length || 'No'} ${products.length === 1 ? 'piece' : 'pieces'}`;
  return html`
    <p class="muted" role="status">${query.trim() ? `${count} found for “${query.trim()}”` : `${count}, made by hand`}</p>
    ${products.length > 0 && html`<ul class="shelf">${products.map(productTile)}</ul>`}`;
}

function productTile(product: Product): Html {
  return html`
    <li>
      ${productArt(product)}
      <a href="/products/${product.id}">${product.name}</a>
      <p>${formatMoney(product.cents)}</p>
    </li>`;
}
