import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const html = (body) =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,"><title>Test</title><body>${body}</body></html>`;

/**
 * Serves pages by path on a free loopback port: a string is a page's body, and a function answers by itself.
 * `?ms=` delays any answer, unknown paths answer `{}`, and `requests` lists all that arrived.
 */
export async function servePages(pages) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, 'http://127.0.0.1');
    const body = await text(request).catch(() => '');
    requests.push({ method: request.method, path: url.pathname, query: url.searchParams, body });
    const delay = Number(url.searchParams.get('ms'));
    if (delay) await sleep(delay, undefined, { ref: false });
    const page = pages[url.pathname];
    if (typeof page === 'function') return page(request, response, url);
    const type = page === undefined ? 'application/json' : 'text/html; charset=utf-8';
    response
      .writeHead(200, { 'content-type': type, 'cache-control': 'no-store' })
      .end(page === undefined ? '{}' : html(page));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    hits: (path) => requests.filter((request) => request.path === path).length,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}
