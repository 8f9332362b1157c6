import { withoutQuery } from '../../../screen/screen.js';
import { SIDE_CHANNEL } from '../protocol.js';
import { onlyParses } from './callback-source.js';
import { begin, currentCause, end, isOwn, noteSent, type Work } from './causes.js';
import { globalAt, listen, NativePromise, nativeThen, now, sourceOf, wrap } from './natives.js';
import { follow, followEvents } from './watch-promises.js';

const BODY_READERS: Record<string, string[]> = {
  'Response.prototype': ['json', 'text', 'blob', 'arrayBuffer', 'bytes', 'formData'],
  'ReadableStreamDefaultReader.prototype': ['read'],
  'ReadableStreamBYOBReader.prototype': ['read'],
  'ReadableStream.prototype': ['pipeTo'],
};

let polledAt = Number.NEGATIVE_INFINITY;

/** When the page last made a request of its own accord. */
export function lastPoll(): number {
  return polledAt;
}

export function watchRequests(): void {
  watchFetch();
  watchBodies();
  watchXhr();
  watchNavigation();
}

/** An `opaque` answer cannot be read, so the page is unlikely to show it. */
function beginRequest(method: string, url: string, opaque = false): Work {
  const endpoint = `${method.toUpperCase()} ${withoutQuery(url)}`;
  const aside = opaque || SIDE_CHANNEL.test(url);
  const work = begin('request', { site: endpoint, key: endpoint, aside });
  if (!isOwn(work) || work.loop) polledAt = now();
  if (!aside) noteSent();
  return work;
}

function noteEnded({ turn, aside, loop }: Work): void {
  if (turn?.sentAt !== undefined && !aside && !loop) turn.sendEndedAt = now();
}

function watchFetch(): void {
  wrap(window, 'fetch', (call, [input, init]) => {
    const response = call() as Promise<Response>;
    const request = input instanceof Request ? input : { method: 'GET', url: String(input) };
    const { method = request.method, mode } = (init ?? {}) as RequestInit;
    const work = beginRequest(method, request.url, mode === 'no-cors');
    const ended = (): void => noteEnded(work);
    nativeThen.call(response, ended, ended);
    const followed = follow(response, work) as Promise<unknown>;
    if (isOwn(work) && !work.aside) asideUntilAwaited(followed, work);
    return followed;
  });
}

/** `await` and `then` both read a promise's constructor. A `then` that only parses, or a `catch`, wants no answer yet. */
function asideUntilAwaited(promise: Promise<unknown>, work: Work): void {
  work.aside = true;
  const chain = (onAnswer: unknown, onFailure: unknown): Promise<unknown> => {
    const staysAside = work.aside && (typeof onAnswer !== 'function' || onlyParses(sourceOf(onAnswer)));
    const next = Reflect.apply(nativeThen, promise, [onAnswer, onFailure]);
    if (staysAside) asideUntilAwaited(next, work);
    return next;
  };
  Object.defineProperty(promise, 'then', { value: chain, configurable: true, writable: true });
  Object.defineProperty(promise, 'constructor', {
    configurable: true,
    get() {
      work.aside = false;
      return NativePromise;
    },
  });
}

function watchBodies(): void {
  const followRead = (call: () => unknown): unknown => {
    const parent = currentCause() as Partial<Work>;
    const isResponse = parent.kind === 'request';
    const read = call();
    return follow(
      read,
      begin('request', { site: 'body', key: isResponse ? parent.key : '', aside: isResponse && parent.aside }),
    );
  };
  for (const [path, names] of Object.entries(BODY_READERS)) {
    for (const name of names) wrap(globalAt(path), name, followRead);
  }
  if (Symbol.asyncIterator in ReadableStream.prototype) {
    const iterator = (new ReadableStream() as unknown as AsyncIterable<unknown>)[Symbol.asyncIterator]();
    wrap(Object.getPrototypeOf(iterator), 'next', followRead);
  }
}

function watchXhr(): void {
  const opened = new WeakMap<XMLHttpRequest, { method: string; url: string }>();
  wrap(XMLHttpRequest.prototype, 'open', (call, [method, url], request) => {
    opened.set(request, { method: String(method), url: String(url) });
    return call();
  });
  wrap(XMLHttpRequest.prototype, 'send', (call, _args, request) => {
    const { method = 'GET', url = '' } = opened.get(request) ?? {};
    const work = beginRequest(method, url);
    followEvents(request, ['loadend'], work);
    listen(request, ['loadend'], () => noteEnded(work), true);
    try {
      return call();
    } catch (error) {
      end(work);
      throw error;
    }
  });
}

/** Bridges the moment between a navigation's start and its request, which Node watches. */
function watchNavigation(): void {
  const navigation = globalAt('navigation') as EventTarget | undefined;
  if (navigation) {
    listen(navigation, ['navigate'], (event) => {
      if (!(event as Event & { destination: { sameDocument: boolean } }).destination.sameDocument) begin('navigation');
    });
  }
  // A page that sends its reader on is no result. A timer of the same length makes the wait for it an ordinary one.
  listen(document, ['DOMContentLoaded'], () => {
    const refresh = document.querySelector('meta[http-equiv=refresh i]')?.getAttribute('content') ?? '';
    if (/[;,]\s*\S/.test(refresh)) setTimeout(() => begin('navigation'), Number.parseFloat(refresh) * 1000);
  });
  for (const name of ['back', 'forward', 'go']) {
    wrap(History.prototype, name, (call) => {
      const work = begin('navigation');
      listen(window, ['popstate'], () => end(work), true);
      return call();
    });
  }
}
