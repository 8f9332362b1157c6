import { readFile } from 'node:fs/promises';
import { plainText, type Reply } from './http.js';

const CLIENT_FOLDER = new URL('./client/', import.meta.url);
const ASSET_NAME = /^[a-z-]+\.(css|js)$/;

export async function serveAsset(name: string): Promise<Reply> {
  const body = ASSET_NAME.test(name) && (await readFile(new URL(name, CLIENT_FOLDER), 'utf8').catch(() => undefined));
  if (!body) return plainText('No such asset', 404);

  const type = name.endsWith('.css') ? 'text/css' : 'text/javascript';
  return { status: 200, headers: { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'max-age=60' }, body };
}
