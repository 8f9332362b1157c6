// Serves TodoMVC's static files. Its data is in the browser's storage. Usage: PORT=8080 node start.mjs
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { installedPath } from '../real-apps.mjs';

/** @type {Record<string, string>} */
const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.png': 'image/png',
};
/** The home page is left out, since it loads analytics and social widgets. */
const SERVED = /^\/(examples\/|learn\.json$)/;
/** A few examples load their framework from elsewhere. They fail here instead. */
const OWN_FILES_ONLY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:";

const root = installedPath('todomvc');

createServer(async (request, response) => {
  // Parsing resolves dot segments, and nothing is decoded afterwards, so a path cannot leave the root.
  const path = (URL.parse(request.url ?? '', 'http://127.0.0.1')?.pathname ?? '').replace(/\/$/, '/index.html');
  const body = SERVED.test(path) && (await readFile(join(root, path)).catch(() => undefined));
  const type = TYPES[extname(path)] ?? 'text/plain';
  if (body) response.writeHead(200, { 'content-type': type, 'content-security-policy': OWN_FILES_ONLY }).end(body);
  else response.writeHead(404).end('Not found. Try /examples/vanillajs/');
}).listen(Number(process.env.PORT ?? 8080), '127.0.0.1');
