/** The proxy's own HTTP side. It serves programs on this machine, and no web page. */
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { isOwnHost } from '../../config/own-host.js';
import { LOOPBACK } from '../../drivers/process.js';
import { InputError, messageOf } from '../../errors.js';
import { MEGABYTE } from '../../recording/files.js';
import { GuardStopError } from '../suite/suite-guard.js';
import { errorReply, type Reply, ReplyError, type Request } from './upstream.js';

/** A file that a suite pushes to the phone comes in one request. */
const MAX_BODY_BYTES = 256 * MEGABYTE;
/** A connection that closes later than this after a reply has only been idle. */
const HANG_UP_MS = 1000;

export interface Listener {
  url: string;
  close(): Promise<void>;
}

export async function listen(port: number, answer: (request: Request) => Promise<Reply>): Promise<Listener> {
  // A client that pauses between commands keeps its connection, so that no command meets a closing one.
  const server = createServer({ keepAliveTimeout: 0, requestTimeout: 0 }, async (incoming, response) => {
    const leaving = new AbortController();
    response.on('close', () => response.writableEnded || leaving.abort());
    const { socket } = incoming;
    const hangsUp = new Promise((ended) => response.on('close', ended))
      .then(() => sleep(HANG_UP_MS, undefined, { ref: false }))
      .then(() => !socket.readable);
    const { status, headers, body } = await read(incoming)
      .then((request) => answer({ ...request, signal: leaving.signal, client: { socket, hangsUp } }))
      .catch(replyTo);
    response.writeHead(status, { ...headers, 'content-length': body.length }).end(body);
  });
  await once(server.listen(port, LOOPBACK), 'listening').catch((error) => {
    throw new InputError(`The proxy cannot listen on port ${port}: ${messageOf(error)}`);
  });
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    close: () => new Promise((closed) => server.close(() => closed()).closeAllConnections()),
  };
}

async function read(incoming: IncomingMessage): Promise<Request> {
  const { method = 'GET', url: path = '/', headers } = incoming;
  if (!isOwnHost(headers.host) || headers.origin !== undefined)
    throw new ReplyError(
      errorReply(403, 'unknown error', 'The proxy answers to 127.0.0.1 and localhost, and to no page.'),
    );
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of incoming) {
    size += chunk.length;
    if (size <= MAX_BODY_BYTES) chunks.push(chunk);
  }
  if (size > MAX_BODY_BYTES)
    throw new ReplyError(errorReply(413, 'invalid argument', `A command may have ${MAX_BODY_BYTES / MEGABYTE} MB.`));
  return { method, path, headers, body: Buffer.concat(chunks) };
}

function replyTo(error: unknown): Reply {
  if (error instanceof ReplyError) return error.reply;
  // No client takes this code for a setback that it should work round.
  if (error instanceof GuardStopError) return errorReply(403, 'unknown error', error.message);
  return errorReply(500, 'unknown error', `The command was not sent. ${messageOf(error)}`);
}
