import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { serveAsset } from './assets.js';
import { type EditionName, editions } from './editions.js';
import { json, plainText, type Reply, readRequest } from './http.js';
import { route } from './routes.js';
import type { Ledger, Store } from './store.js';

export interface ShopOptions {
  /** A free port by default. */
  port?: number;
  edition?: EditionName;
}

export interface Shop {
  url: string;
  ledger: Ledger;
  setEdition(edition: EditionName): void;
  close(): Promise<void>;
}

/** Long enough that a capture taken straight after the click is wrong, as on a real site. */
const READ_LATENCY_MS = 30;
const WRITE_LATENCY_MS = 70;

export async function startShop({ port = 0, edition = 'original' }: ShopOptions = {}): Promise<Shop> {
  const store: Store = { edition: editions[edition], customers: new Map(), ledger: { payments: [], deletions: [] } };
  const server = createServer(async (incoming, outgoing) => {
    const reply = await answer(incoming, store).catch((error) => plainText(String(error), 500));
    outgoing.writeHead(reply.status, { 'cache-control': 'no-store', ...reply.headers }).end(reply.body);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    ledger: store.ledger,
    setEdition(name) {
      store.edition = editions[name];
    },
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

async function answer(incoming: IncomingMessage, store: Store): Promise<Reply> {
  const request = await readRequest(incoming);
  if (request.path === '/ledger.json') return json(store.ledger);
  if (request.path.startsWith('/assets/')) return serveAsset(request.path.slice('/assets/'.length));

  // The wait comes last, so that the ledger has a payment from the moment it arrives.
  const reply = route(request, store);
  await sleep(request.method === 'GET' ? READ_LATENCY_MS : WRITE_LATENCY_MS);
  return reply;
}
