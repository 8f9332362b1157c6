import { begin, type Cause, currentTurn, end, noteSent, owners, type Turn, type Work } from './causes.js';
import { globalAt, listen, onConstruct, wrap } from './natives.js';

/** A port whose peer has left for a worker never sees its messages arrive. */
const QUEUE_LIMIT = 100;

/** Each with the turn that opened it. */
const streams = new Map<WebSocket | EventSource, Turn>();
let hasWorkers = false;

/** Whether a server or a worker could push news to the page. */
export function hasOpenChannel(): boolean {
  for (const stream of streams.keys()) if (stream.readyState === stream.CLOSED) streams.delete(stream);
  return hasWorkers || streams.size > 0;
}

/** Whether a stream that the action opened is still open. */
export function hasOwnStream(): boolean {
  return hasOpenChannel() && [...streams.values()].includes(currentTurn());
}

export function watchMessages(): void {
  for (const name of ['WebSocket', 'EventSource']) {
    onConstruct<WebSocket | EventSource>(name, (stream) => {
      streams.set(stream, currentTurn());
      owners.set(stream, pushedCause);
      noteSent();
    });
  }
  onConstruct<Worker>('Worker', (worker) => {
    hasWorkers = true;
    owners.set(worker, pushedCause);
    noteSent();
  });
  onConstruct<BroadcastChannel>('BroadcastChannel', (channel) => owners.set(channel, pushedCause));
  wrap(WebSocket.prototype, 'send', (call) => {
    noteSent();
    return call();
  });
  for (const name of ['Worker', 'ServiceWorker', 'BroadcastChannel']) {
    wrap(globalAt(`${name}.prototype`), 'postMessage', (call) => {
      hasWorkers = true;
      noteSent();
      return call();
    });
  }
  watchPorts();
}

/** Once the action has sent something, any pushed message may be the answer. */
function pushedCause(): Cause {
  const turn = currentTurn();
  return { turn: turn.open && turn.sentAt !== undefined ? turn : undefined, trail: [], pushed: true };
}

/** Schedulers such as React's slice their work over a MessageChannel. */
function watchPorts(): void {
  const outboxes = new WeakMap<MessagePort, Work[]>();
  const connect = (sender: MessagePort, receiver: MessagePort): void => {
    const queue: Work[] = [];
    outboxes.set(sender, queue);
    listen(receiver, ['message'], () => {
      const work = queue.shift();
      end(work);
      owners.set(receiver, work ? () => work : pushedCause);
    });
  };
  onConstruct<MessageChannel>('MessageChannel', ({ port1, port2 }) => {
    connect(port1, port2);
    connect(port2, port1);
  });
  wrap(MessagePort.prototype, 'postMessage', (call, _args, port) => {
    call();
    const queue = outboxes.get(port);
    if (!queue) {
      hasWorkers = true;
      noteSent();
    } else if (queue.push(begin('message')) > QUEUE_LIMIT) end(queue.shift());
  });
}
