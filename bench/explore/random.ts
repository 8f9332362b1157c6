/** Random clicks, with the explorer's own login, guard and fence, so that neither side loses steps to them. */
import fc from 'fast-check';
import { Fence } from '../../src/actors/explorer/fence.js';
import { movesOf } from '../../src/actors/explorer/moves.js';
import { runSetup } from '../../src/actors/explorer/setup.js';
import type { Target } from '../../src/actors/explorer/targets.js';
import { isInside, type Territory } from '../../src/actors/explorer/territory.js';
import { isSkippable } from '../../src/errors.js';
import { NO_OWN_RULES } from '../../src/guard/own-rules.js';
import { centreOf, holds, isControl, type Screen, viewportOf } from '../../src/screen/screen.js';
import type { StepInput } from '../../src/screen/step.js';
import { escapeVariables } from '../../src/screen/variables.js';
import { LiveSession } from '../../src/session/live-session.js';

/** `points`: anywhere on the screen, as a monkey does. `controls`: on any control in view that is safe and in reach. */
export type Aim = 'points' | 'controls';

export async function clickAtRandom(target: Target, aim: Aim, run: { steps: number; seed: number; out: string }) {
  const fence = new Fence();
  const session = await LiveSession.open({ ...target.place, out: run.out, fence: fence.judge });
  const numbers = fc.sample(fc.nat(1e9), { seed: run.seed, numRuns: run.steps * 500, unbiased: true });
  const below = (limit: number): number => (numbers.pop() ?? 0) % limit;
  try {
    await runSetup(session, target);
    const home = (await session.observe()).url;
    const territory: Territory = { homes: [home], rules: NO_OWN_RULES, isDisposable: false, allow: [], hasLogin: true };
    fence.territory = territory;
    const nextClick = async (screen: Screen): Promise<StepInput> => {
      const { width, height } = viewportOf(screen);
      if (aim === 'points' && !screen.modal && isInside(territory, screen.url))
        return { tapOn: { point: `${below(width)},${below(height)}` } };
      const unsafe = new Set(
        movesOf(screen, territory).flatMap((move) => ((move.avoided ?? move.stop) && move.element) || []),
      );
      const controls = screen.elements.filter(
        (element) =>
          isControl(element) &&
          element.ref &&
          !unsafe.has(element) &&
          isInside(territory, screen.url) &&
          (screen.modal ? element.native : element.box && holds(viewportOf(screen), centreOf(element.box))),
      );
      while (controls.length > 0) {
        const [{ ref } = {}] = controls.splice(below(controls.length), 1);
        if ((await session.driver.aim(ref as string)).status === 'ready') return { tapOn: { ref, optional: true } };
      }
      return { launchApp: { url: escapeVariables(home) } };
    };
    while (session.writer.turnCount < run.steps && numbers.length > 0) {
      await session.step(await nextClick(await session.observe())).catch((error: unknown) => {
        if (!isSkippable(error)) throw error;
      });
    }
  } finally {
    await session.close();
  }
}
