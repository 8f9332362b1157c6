/** The second half of the loop: act, settle, observe, and end the turn. */
import { messageOf } from '../errors.js';
import { proofOnScreen } from '../guard/proof.js';
import type { Redactor } from '../privacy/redactor.js';
import type { StoredTurn } from '../recording/format.js';
import type { RecordingWriter } from '../recording/writer.js';
import type { Capture } from '../screen/capture.js';
import type { Screen } from '../screen/screen.js';
import { doubtsAbout } from './doubts.js';
import type { RequestWatch } from './guarding/request-watch.js';
import type { Located } from './locating.js';
import type { Stage } from './stage.js';

export interface Acted {
  /** The real screen, if the action was done. */
  after?: Screen;
  /** The error that left the outcome unknown. */
  cause?: unknown;
}

/** The one place where an action is sent. `before` is the redacted capture that the turn has stored. */
export async function act(
  {
    stage,
    redactor,
    writer,
    requests,
  }: { stage: Stage; redactor: Redactor; writer: RecordingWriter; requests: RequestWatch },
  turn: StoredTurn,
  located: Located,
  before: Capture,
  settleTimeoutMs: number | undefined,
): Promise<Acted> {
  const { action, point, isDouble, end, values, relay, doubt, expected, capture } = committingOnce(located, turn);
  const unfulfilled = (outcome: 'missed' | 'blocked'): Acted => {
    writer.finish(turn.index, { outcome, after: null });
    return {};
  };
  const startedAt = performance.now();
  try {
    const { driver } = stage;
    const attempt = { action, point, isDouble, end, values, relay, expected, turn: turn.index, settleTimeoutMs };
    const result = await driver.perform(attempt);
    if (!result.sent) return unfulfilled('missed');
    const durationMs = Math.round(performance.now() - startedAt);
    redactor.noteResult(capture.screen, action, result.after.screen);
    const after = await redactor.capture(result.after);
    await requests.whenAnswered();
    if (turn.refusedRequest) return unfulfilled('blocked');
    const proof = turn.proof ?? proofOnScreen(before.screen, after.screen);
    // An imagined screen proves nothing.
    if (!turn.simulated)
      writer.amend(turn.index, { proof, writes: driver.platform === 'web' ? requests.writes : undefined });
    // Doubts go first, so that a log cut short never shows a doubtful turn as sound.
    for (const reason of [doubt ?? [], doubtsAbout(before, after)].flat())
      writer.addDoubt(turn.index, redactor.text(reason));
    writer.finish(turn.index, { outcome: 'done', after: writer.store(after), durationMs });
    return { after: result.after.screen };
  } catch (error) {
    const reason = redactor.text(messageOf(error).split('\n')[0] ?? '');
    writer.finish(turn.index, { outcome: 'unknown', after: null, error: reason });
    return { cause: error };
  }
}

/** One allowance is for one commit, and each press of a double tap could make one. */
function committingOnce(plan: Located, { guard, answer }: StoredTurn): Located {
  const { action, relay } = plan;
  if (action.type !== 'doubleTap' || relay || guard.verdict === 'safe' || answer === 'harmless') return plan;
  const doubt = 'a sensitive double tap was sent as one press';
  return { ...plan, action: { ...action, type: 'tap' }, isDouble: true, doubt };
}
