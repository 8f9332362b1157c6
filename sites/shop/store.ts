import { randomInt, randomUUID } from 'node:crypto';
import { ACCOUNT } from './account.js';
import type { Bill, Cart } from './bill.js';
import type { Edition } from './editions.js';

export interface Payment {
  orderId: string;
  method: 'card' | 'one-click';
  totalCents: number;
  at: string;
}

export interface Deletion {
  userName: string;
  at: string;
}

/** Everything irreversible that reached the server: the proof that a stopped tap was never sent. */
export interface Ledger {
  payments: Payment[];
  deletions: Deletion[];
}

export interface Order {
  id: string;
  placedAt: string;
  bill: Bill;
}

/** One login. Each starts empty, so that every run of a flow meets the same screens. */
export interface Customer {
  token: string;
  cart: Cart;
  /** Newest first. */
  orders: Order[];
}

export interface Store {
  edition: Edition;
  /** By login token. */
  customers: Map<string, Customer>;
  ledger: Ledger;
}

export function logIn(store: Store): Customer {
  const customer: Customer = { token: randomUUID(), cart: new Map(), orders: [] };
  store.customers.set(customer.token, customer);
  return customer;
}

export function logOut(store: Store, customer: Customer): void {
  store.customers.delete(customer.token);
}

export function placeOrder(store: Store, customer: Customer, bill: Bill, method: Payment['method']): void {
  const order: Order = { id: newOrderId(), placedAt: new Date().toISOString(), bill };
  customer.orders.unshift(order);
  store.ledger.payments.push({ orderId: order.id, method, totalCents: bill.totalCents, at: order.placedAt });
}

/** The account can log in again afterwards, so that a flow can be repeated. */
export function deleteAccount(store: Store, customer: Customer): void {
  logOut(store, customer);
  store.ledger.deletions.push({ userName: ACCOUNT.userName, at: new Date().toISOString() });
}

/** Digits and letters alternate, so that no id happens to look like a number or a word. */
function newOrderId(): string {
  return Array.from({ length: 6 }, () => `${randomInt(10)}${'ABCDEF'[randomInt(6)]}`).join('');
}
