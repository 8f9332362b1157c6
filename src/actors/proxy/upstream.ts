/** The Appium behind the proxy. Nothing here tries a request twice. */

import { request as http, type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import { request as https } from 'node:https';
import type { Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { messageOf, StepError } from '../../errors.js';
import { isMapping } from '../../screen/json.js';

export interface Request {
  method: string;
  /** Below the server's base path, with its query. */
  path: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
  /** Aborts when nobody waits for the reply any more. */
  signal?: AbortSignal;
  /** For a request of the suite's: its connection, and whether that closes about when the reply is sent. */
  client?: { socket: Socket; hangsUp: Promise<boolean> };
}

export interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

/** Those of one connection, compression, since we read replies, and a redirect, which would lead round the proxy. */
const NOT_PASSED_ON =
  /^(host|connection|keep-alive|upgrade|http2-settings|expect|te|transfer-encoding|content-length|accept-encoding|location)$/;
export const JSON_TYPE = { 'content-type': 'application/json; charset=utf-8' };

/** A reply that the suite is to get as it is. */
export class ReplyError extends StepError {
  constructor(readonly reply: Reply) {
    super(String(fieldsOf(resultOf(reply)).message ?? `Appium answered with status ${reply.status}.`));
  }
}

export class Upstream {
  readonly basePath: string;
  private readonly url: URL;

  constructor(url: string) {
    this.url = new URL(url);
    this.basePath = this.url.pathname.replace(/\/+$/, '');
  }

  /** Rejects only with a `ReplyError`, if there is no reply. */
  async send({ method, path, headers, body, signal }: Request): Promise<Reply> {
    const { url } = this;
    const options = { method, path: this.basePath + path, headers: passedOn(headers), signal };
    if (body.length > 0) options.headers['content-length'] = String(body.length);
    try {
      const response = await new Promise<IncomingMessage>((resolve, reject) =>
        (url.protocol === 'https:' ? https : http)(url, options, resolve).on('error', reject).end(body),
      );
      return { status: response.statusCode ?? 500, headers: passedOn(response.headers), body: await buffer(response) };
    } catch (error) {
      const why = messageOf(error) || (error as NodeJS.ErrnoException).code;
      throw new ReplyError(errorReply(500, 'unknown error', `Appium at ${url.host} did not answer: ${why}`));
    }
  }

  /** Rejects with Appium's own reply, if that is an error. */
  async succeed(request: Request): Promise<Reply> {
    const reply = await this.send(request);
    if (reply.status >= 300) throw new ReplyError(reply);
    return reply;
  }
}

/** `error` is one of WebDriver's codes. */
export function errorReply(status: number, error: string, message: string): Reply {
  const value = { error, message: `shadowlab: ${message}`, stacktrace: '' };
  return { status, headers: JSON_TYPE, body: asBody({ value }) };
}

export function asBody(json: unknown): Buffer {
  return Buffer.from(JSON.stringify(json) ?? '');
}

/** Undefined unless the body is a JSON object, or empty. */
export function jsonOf({ body }: { body: Buffer }): Record<string, unknown> | undefined {
  try {
    const json: unknown = JSON.parse(new TextDecoder().decode(body) || '{}');
    return isMapping(json) ? json : undefined;
  } catch {
    return undefined;
  }
}

export function resultOf(reply: Reply): unknown {
  return jsonOf(reply)?.value;
}

export function fieldsOf(value: unknown): Record<string, unknown> {
  return isMapping(value) ? value : {};
}

function passedOn(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !NOT_PASSED_ON.test(name)));
}
