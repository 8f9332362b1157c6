/** The script that runs in every frame before the app's own. It is bundled on its own by scripts/build.mjs. */
import { API_KEY, type NodeApi, type PageApi } from '../protocol.js';
import { activity, beginAction, finishAction } from './activity.js';
import { wake } from './causes.js';
import { takeLateTurns, watchChanges } from './changes.js';
import { aim, hit } from './hit.js';
import { endInterception, hasMissed, intercept, watchPresses } from './interceptor.js';
import { watchMotion } from './motion.js';
import { nativeThen, toJson, wrap } from './natives.js';
import { documentId, focusedElement, frameOrigin, idOf, isCaptured, nodeOf, queryAll } from './nodes.js';
import { read, stamp } from './reading.js';
import { watchMessages } from './watch-messages.js';
import { watchPromises } from './watch-promises.js';
import { watchRequests } from './watch-requests.js';
import { watchTimers } from './watch-timers.js';

const api: PageApi = {
  begin(expected) {
    beginAction();
    intercept(expected ?? undefined);
    return documentId;
  },
  endPress: endInterception,
  activity,
  wake,
  finish: finishAction,
  stamp: () => ({ value: stamp(), late: takeLateTurns() }),
  read,
  aim,
  hit,
  frameOrigin(node) {
    const frame = nodeOf(node);
    return frame instanceof Element ? frameOrigin(frame) : null;
  },
  query: (css) => queryAll(css).flatMap((match) => (isCaptured(match) ? [idOf(match)] : [])),
  takesKeys: () => !hasMissed() && (focusedElement()?.matches(':read-write') ?? false),
};

/** Results cross as JSON text, which is many times faster than Playwright's own way with large objects. */
function call(name: keyof PageApi, args: unknown[]): unknown {
  const result = Reflect.apply(api[name], api, args);
  return name === 'wake' ? nativeThen.call(result, () => 'null') : toJson(result ?? null);
}

const key = Symbol.for(API_KEY);
if (!(key in window)) {
  const nodes: NodeApi = { nodeOf, idOf: (node) => idOf(node as Node) };
  Object.defineProperty(window, key, { value: { call, ...nodes } });
  watchTimers();
  watchRequests();
  watchMessages();
  watchPromises();
  watchChanges();
  watchMotion();
  watchPresses();
  // Answering a dialog is an action of its own, and the page cannot be told so while the dialog blocks it.
  for (const name of ['alert', 'confirm', 'prompt']) {
    wrap(window, name, (open) => {
      const answer = open();
      beginAction();
      return answer;
    });
  }
}
