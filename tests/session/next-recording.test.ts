import { expect, onTestFinished, test, vi } from 'vitest';
import { LiveSession } from '../../src/session/live-session.js';
import { model, scratch, site } from '../support/lab.js';

test("leaving one recording's predictions does not give up those of the next", async () => {
  const [{ url }, { baseUrl }] = [await site('<button>Go</button>'), await model()];
  const options = { url, out: scratch(), actor: 'library', model: 'scripted', baseUrl, leavesPredictions: true };
  const session = await LiveSession.open(options);
  onTestFinished(() => session.close());
  await session.nextRecording();
  const turn = await session.step({ tapOn: 'Go' });
  await vi.waitFor(() => expect(turn.predictions).toMatchObject([{ status: 'ok' }]), 20_000);
});
