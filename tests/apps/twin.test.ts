/** docs/real-apps.md gives the method in words. */
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { describe, type ExpectStatic, test } from 'vitest';
import { isInstalled } from '../../sites/real-apps.mjs';
import type { FlowCommand } from '../../src/actors/flow/flow.js';
import type { Action, Turn } from '../../src/index.js';
import { readRecording } from '../../src/recording/reader.js';
import { describeAction } from '../../src/screen/action.js';
import type { Step } from '../../src/screen/step.js';
import { APPS, type App, ENVIRONMENT, flowsOf } from './apps.js';
import { contentOf, linesOf, type OutlineNode, outlineOf } from './outline.js';
import { type Copy, openPair, type Pair } from './pair.js';

const LATER_MS = 2000;
const CATCH_UP_MS = 15_000;
const FLOW_TIMEOUT_MS = 360_000;
const PASSWORD = ENVIRONMENT.ADMINER_PASSWORD;
const STAND_IN = '${ADMINER_PASSWORD}';

Object.assign(process.env, ENVIRONMENT);

// The flows spend most of their time waiting, so they run side by side.
describe.concurrent.each(APPS)('$name', (app) => {
  for (const flow of flowsOf(app)) {
    test(`${basename(flow.file)}: each capture holds 2 s later, and the app behaves as its twin does`, {
      timeout: FLOW_TIMEOUT_MS,
    }, async ({ expect, skip, onTestFinished }) => {
      skip(!isInstalled(app.name), `${app.name} is not installed: run npm run apps`);
      const pair = await openPair(flow, onTestFinished);
      const { session, twin, recorded, plain } = pair;
      const seeded = await app.storedData(plain.dataFolder, plain.witness.page);

      for (const step of stepsOf(flow.commands)) {
        const turn = await session.run(step);
        if (!turn) continue;
        expect(turn.outcome, titleOf(turn)).toBe('done');
        const { captures, turns } = readRecording(session.path);
        await twin.repeat(withSecret(turn.action), captures.screen(turns.at(-1)?.before.screen ?? ''));
        await sleep(LATER_MS);
        await compareScreens(expect, app, pair, turn);
      }

      const stored = await app.storedData(recorded.dataFolder, recorded.witness.page);
      expect.soft(stored, 'stored data').toBe(await app.storedData(plain.dataFolder, plain.witness.page));
      expect.soft(stored, 'stored data').not.toBe(seeded);
      expect.soft(recorded.witness.errors, 'page errors').toEqual(plain.witness.errors);
      expect.soft([...recorded.witness.outsideRequests, ...plain.witness.outsideRequests]).toEqual([]);
      await session.close();
      const { turns } = readRecording(session.path);
      expect(turns.flatMap(({ index, doubts }) => doubts.map((doubt) => `turn ${index}: ${doubt}`))).toEqual([]);
    });
  }
});

async function compareScreens(expect: ExpectStatic, app: App, pair: Pair, turn: Turn): Promise<void> {
  const { session, twin, plain } = pair;
  const title = titleOf(turn);
  const later = await session.observe();
  const captured = outlineOf(turn.after?.text ?? '', app);
  expect.soft(linesOf(captured), `${title}, 2 s later`).toEqual(linesOf(outlineOf(later.text, app)));
  expect.soft(later.modal?.message, `${title}, twin's dialog`).toBe(twin.dialog?.message());
  // No page can be read while its dialog is open.
  if (later.modal || twin.dialog) return;

  const [withScript, withoutScript] = await readBoth(app, pair);
  const address = (url = ''): string => app.texts.reduce((rest, pattern) => rest.replace(pattern, '…'), url);
  expect.soft(address(turn.after?.url), `${title}, twin's address`).toBe(address(plain.witness.page.url()));
  expect.soft(linesOf(withScript), `${title}, both read by Playwright`).toEqual(linesOf(withoutScript));
  expect.soft(contentOf(captured), `${title}, capture against twin`).toEqual(contentOf(withoutScript));
}

/** Nothing waits for the twin's work, so on a busy machine it gets time to catch up. The recorded copy gets none. */
async function readBoth(app: App, { recorded, plain }: Pair): Promise<[OutlineNode[], OutlineNode[]]> {
  const read = async ({ witness }: Copy) =>
    outlineOf((await witness.snapshot()).replaceAll(PASSWORD, JSON.stringify(STAND_IN)), app);
  const withScript = await read(recorded);
  const deadline = performance.now() + CATCH_UP_MS;
  for (;;) {
    const withoutScript = await read(plain);
    const isLevel = isDeepStrictEqual(linesOf(withScript), linesOf(withoutScript));
    if (isLevel || performance.now() > deadline) return [withScript, withoutScript];
    await sleep(LATER_MS);
  }
}

/** These flows have subflows, but no conditions or loops. */
function stepsOf(commands: FlowCommand[]): Step[] {
  return commands.flatMap((command) => (command.kind === 'step' ? [command.step] : stepsOf(command.commands)));
}

function withSecret(action: Action): Action {
  return action.type === 'inputText' ? { ...action, text: action.text.replace(STAND_IN, PASSWORD) } : action;
}

function titleOf({ index, action }: Turn): string {
  return `turn ${index}, ${describeAction(action)}`;
}
