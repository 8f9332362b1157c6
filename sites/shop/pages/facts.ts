import { type Bill, formatMoney, type Line } from '../bill.js';
import { type Html, html } from '../html.js';

export function billTable({ lines, shippingCents, totalCents }: Bill): Html {
  return html`
    <dl class="facts bill">
      ${lines.map((line) => fact(describeLine(line), formatMoney(line.cents)))}
      ${shippingCents > 0 && fact('Shipping', formatMoney(shippingCents))}
      ${fact('Total', formatMoney(totalCents))}
    </dl>`;
}

export function fact(term: string, value: string | Html): Html {
  return html`<div><dt>${term}</dt><dd>${value}</dd></div>`;
}

function describeLine({ product, quantity }: Line): string {
  return `${quantity} × ${product.name}`;
}
