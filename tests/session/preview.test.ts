import { expect, test } from 'vitest';
import { lab, model, shown } from '../support/lab.js';

const PAGE = `<input type="password" aria-label="Password">
<button onclick="fetch('/pay', { method: 'POST' })">Pay $20 now</button>`;

test('a preview gives the verdict, and sends and records nothing', async () => {
  const { server, session } = await lab(PAGE, { allow: 'payment' });
  const { guard, action } = await session.preview({ tapOn: 'Pay $20 now' });
  expect(guard).toMatchObject({ verdict: 'stop', category: 'payment' });
  expect(action).toMatchObject({ type: 'tap', target: { label: 'Pay $20 now' } });
  await session.close();
  expect(JSON.stringify(server.requests)).not.toContain('/pay');
  expect((await shown(session.path))[0].turns).toEqual([]);
});

test("a step takes its preview's prediction, which saw no secret", async () => {
  const { baseUrl, requests } = await model();
  const { session } = await lab(PAGE, { model: 'scripted', baseUrl });
  const step = { inputText: { text: 'tr0ub4dor', into: 'Password' } };
  const preview = await session.preview(step);
  await session.preview({ tapOn: 'Password' });
  const turn = await session.step(step);
  expect(preview.prediction).toMatchObject({ model: 'scripted', status: 'ok' });
  expect([turn.predictions, requests.length]).toMatchObject([[preview.prediction], 2]);
  // The screen and the history have changed since this one's preview.
  await session.step({ tapOn: 'Password' });
  expect(requests).toHaveLength(3);
  expect(requests[2].messages.slice(0, -2)).toEqual(requests[0].messages);
  expect(JSON.stringify([requests, preview])).not.toContain('tr0ub4dor');
});

test('a missing target and a check are refused, and the session goes on', async () => {
  const { session } = await lab(PAGE);
  await expect(session.preview({ tapOn: 'Refund' })).rejects.toThrow(/No element matches/);
  await expect(session.preview({ assertVisible: 'Password' })).rejects.toThrow(/has no preview/);
  expect((await session.step({ tapOn: 'Password' })).outcome).toBe('done');
});
