import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import type { Html } from './html.js';

export interface ShopRequest {
  method: string;
  path: string;
  /** The form's fields for a POST, else the query's. */
  field(name: string): string;
  token: string | undefined;
}

export interface Reply {
  status: number;
  headers: Record<string, string>;
  body: string;
}

const LOGIN_COOKIE = 'shop_login';

export async function readRequest(incoming: IncomingMessage): Promise<ShopRequest> {
  const method = incoming.method === 'HEAD' ? 'GET' : (incoming.method ?? 'GET');
  const url = new URL(`http://127.0.0.1${incoming.url}`);
  const fields = method === 'POST' ? new URLSearchParams(await text(incoming)) : url.searchParams;
  const cookies = incoming.headers.cookie?.split(/;\s*/) ?? [];
  return {
    method,
    path: url.pathname,
    field: (name) => fields.get(name) ?? '',
    token: cookies.find((cookie) => cookie.startsWith(`${LOGIN_COOKIE}=`))?.slice(LOGIN_COOKIE.length + 1),
  };
}

export function markup(content: Html, status = 200): Reply {
  return { status, headers: { 'content-type': 'text/html; charset=utf-8' }, body: content.source };
}

export function json(value: unknown, status = 200): Reply {
  return { status, headers: { 'content-type': 'application/json' }, body: JSON.stringify(value) };
}

export function plainText(body: string, status: number): Reply {
  return { status, headers: { 'content-type': 'text/plain; charset=utf-8' }, body };
}

export function redirect(location: string): Reply {
  return { status: 303, headers: { location }, body: '' };
}

export function withLoginCookie(reply: Reply, token: string): Reply {
  const cookie = `${LOGIN_COOKIE}=${token}; Path=/; HttpOnly; SameSite=Lax`;
  return { ...reply, headers: { ...reply.headers, 'set-cookie': cookie } };
}
