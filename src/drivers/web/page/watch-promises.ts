import { begin, end, enter, owners, type Work } from './causes.js';
import { globalAt, listen, NativePromise, nativeThen, wrap } from './natives.js';

/** Browser calls that finish later and are neither timers nor requests, by owner. */
const ASYNC_CALLS: Record<string, string[]> = {
  self: ['createImageBitmap'],
  'Blob.prototype': ['text', 'arrayBuffer', 'bytes'],
  'SubtleCrypto.prototype': [
    'digest',
    'encrypt',
    'decrypt',
    'sign',
    'verify',
    'deriveBits',
    'deriveKey',
    'generateKey',
    'importKey',
    'exportKey',
  ],
  'CacheStorage.prototype': ['open', 'match'],
  'Cache.prototype': ['match', 'put', 'add'],
  'Clipboard.prototype': ['readText', 'writeText'],
  'HTMLImageElement.prototype': ['decode'],
  'Scheduler.prototype': ['postTask', 'yield'],
  WebAssembly: ['compile', 'instantiate', 'compileStreaming', 'instantiateStreaming'],
};

/** Ends `work` when the promise settles, and makes it the cause of what the app then does. */
export function follow(promise: unknown, work: Work): unknown {
  if (!(promise instanceof NativePromise)) {
    end(work);
    return promise;
  }
  // The app gets the derived promise, so a rejection that it ignores is still reported as unhandled.
  return nativeThen.call(
    promise,
    (value: unknown) => {
      end(work);
      enter(work);
      return value;
    },
    (error: unknown) => {
      end(work);
      // An abort runs within the task of whoever aborted, whose cause stands.
      if ((error as Error | undefined)?.name !== 'AbortError') enter(work);
      throw error;
    },
  );
}

/** Ends `work` at the first of the target's `events`, and makes it the cause of the target's handlers. */
export function followEvents(target: EventTarget, events: string[], work: Work): void {
  owners.set(target, () => work);
  listen(target, events, () => end(work), true);
}

export function watchPromises(): void {
  for (const [path, names] of Object.entries(ASYNC_CALLS)) {
    for (const name of names) wrap(globalAt(path), name, (call) => follow(call(), begin('task', { site: name })));
  }
  followResult('IDBFactory.prototype', 'open', ['success', 'error', 'blocked']);
  followResult('IDBDatabase.prototype', 'transaction', ['complete', 'abort']);
  for (const name of ['readAsText', 'readAsDataURL', 'readAsArrayBuffer']) {
    wrap(FileReader.prototype, name, (call, _args, reader) => {
      call();
      followEvents(reader, ['loadend'], begin('task', { site: name }));
    });
  }
}

function followResult(path: string, name: string, events: string[]): void {
  wrap(globalAt(path), name, (call) => {
    const target = call() as EventTarget;
    followEvents(target, events, begin('task', { site: name }));
    return target;
  });
}
