/** Keeps a client's own retries from the phone. WebdriverIO, for one, sends a failed tap three more times. */
import { GuardStopError } from '../suite/suite-guard.js';
import { type Reply, ReplyError, type Request } from './upstream.js';

/** A client's retries are over by then, though their pauses grow. A later command is the suite's own wish. */
const RETRIES_MS = 60_000;
/** A stopped command can safely be judged again. This only keeps quick retries from each making a turn. */
const STOP_RETRIES_MS = 5000;
/** A suite that means a command twice sends both at once. A retry may come before its client is seen to hang up. */
const SIDE_BY_SIDE_MS = 500;

/** Sends a command. Before a sensitive one goes out, and never in the same tick, it calls `noteCommit`. */
type Send = (noteCommit: () => void) => Promise<Reply>;

interface Last {
  request: Request;
  reply: Promise<Reply>;
  startedAt: number;
  isCommit?: boolean;
  /** Undefined until the command has ended. */
  end?: { at: number; retriesMs: number; isUnheard: boolean };
}

export class Repeats {
  private last: Last | undefined;

  /** Another command after the last one's end shows that the suite has gone on. A keep-alive before it does not. */
  forget(): void {
    if (this.last?.end) this.last = undefined;
  }

  /** Sends the request, unless it repeats one that the app may have got, or that was stopped. That one's end is then its own. */
  once(request: Request, send: Send): Promise<Reply> {
    const last = this.last && isSame(request, this.last.request) ? this.last : undefined;
    if (last && isRetry(last)) {
      // This client is there to hear it.
      last.request = request;
      if (last.end) last.end.isUnheard = false;
      return last.reply;
    }
    const noteCommit = (): void => {
      next.isCommit = true;
    };
    const unlessLost = async (earlier: Last): Promise<Reply> => {
      if (!(await hasHungUp(earlier.request, request))) return send(noteCommit);
      noteCommit();
      return earlier.reply;
    };
    const reply = last?.isCommit && hasEndedWithin(RETRIES_MS, last) ? unlessLost(last) : send(noteCommit);
    const next: Last = { request, reply, startedAt: performance.now() };
    reply
      .then(() => 0, retriesAfter)
      .then((retriesMs) => {
        next.end = { at: performance.now(), retriesMs, isUnheard: next.request.signal?.aborted === true };
      });
    this.last = next;
    return reply;
  }
}

function isSame(one: Request, other: Request): boolean {
  return one.path === other.path && one.body.equals(other.body);
}

function isRetry(last: Last): boolean {
  const { request, startedAt, end } = last;
  if (end) return hasEndedWithin(end.retriesMs || (end.isUnheard ? RETRIES_MS : 0), last);
  return request.signal?.aborted || performance.now() - startedAt > SIDE_BY_SIDE_MS;
}

function hasEndedWithin(ms: number, { end }: Last): boolean {
  return end !== undefined && performance.now() - end.at < ms;
}

/** A reply may go out just as its client gives up. That client drops the connection, and one that has heard it does not. */
async function hasHungUp({ client }: Request, repeat: Request): Promise<boolean | undefined> {
  return client?.socket !== repeat.client?.socket && client?.hangsUp;
}

function retriesAfter(error: unknown): number {
  if (error instanceof GuardStopError) return STOP_RETRIES_MS;
  return error instanceof ReplyError && error.reply.status >= 500 ? RETRIES_MS : 0;
}
