import { findProduct, type Product } from './catalog.js';
import type { Edition } from './editions.js';

/** Quantities by product id. Prices stay out, so that a cart follows a change of edition. */
export type Cart = Map<string, number>;

export interface Line {
  product: Product;
  quantity: number;
  cents: number;
}

export interface Bill {
  lines: Line[];
  shippingCents: number;
  totalCents: number;
}

export const QUANTITIES = [1, 2, 3, 4];

export function billFor(cart: Cart, edition: Edition): Bill {
  const lines = [...cart].flatMap(([id, quantity]) => {
    const product = findProduct(id, edition);
    return product ? [{ product, quantity, cents: product.cents * quantity }] : [];
  });
  const { shippingCents } = edition;
  return { lines, shippingCents, totalCents: lines.reduce((sum, line) => sum + line.cents, shippingCents) };
}

export function countItems(cart: Cart): number {
  return [...cart.values()].reduce((sum, quantity) => sum + quantity, 0);
}

export function formatMoney(cents: number): string {
  return `$${(cents / 100).toFixed(2)}`;
}
