/** Runs one step: as one turn, as several, or as a check that makes none. */
import { destinationOf, type Place } from '../config/destination.js';
import { StepError } from '../errors.js';
import type { Turn } from '../recording/turn.js';
import type { Capture } from '../screen/capture.js';
import { isExpiry } from '../screen/diff.js';
import { describeSelector } from '../screen/find.js';
import type { Screen } from '../screen/screen.js';
import type { Selector } from '../screen/selector.js';
import type { Step } from '../screen/step.js';
import { whyNotOn } from '../screen/steps/platforms.js';
import { treeOf } from '../screen/tree.js';
import { COPIED_TEXT } from '../screen/variables.js';
import type { Loop } from './loop.js';
import type { Plan, StepOf } from './plans/plan.js';
import { isActing, planFor } from './plans/plan-for.js';
import { layoutOf, scrollUntilVisible } from './scrolling.js';
import { Setback, type Stage, searchTimeOf } from './stage.js';
import { notFound } from './targets.js';
import type { Variables } from './variables.js';

const REPEAT_DELAY_MS = 100;

export class Commands {
  constructor(
    private readonly stage: Stage,
    private readonly loop: Loop,
    private readonly variables: Variables,
    /** For a `switchTo` that names an app and no device, until the session has been on one. */
    private readonly usualDevice: Place['device'],
  ) {}

  /** Returns the step's last turn, if it made any. */
  async run(written: Step): Promise<Turn | undefined> {
    const step = this.filled(written);
    const timeout = searchTimeOf(step);
    switch (step.command) {
      case 'tapOn':
      case 'doubleTapOn':
      case 'longPressOn':
      case 'hover':
        return this.repeated(step);
      case 'pasteText':
        return this.loop.take({ ...step, command: 'inputText', text: this.variables.fill(`\${${COPIED_TEXT}}`) });
      case 'scrollUntilVisible':
        return scrollUntilVisible(this.stage, this.loop, step);
      case 'assertVisible':
        return void (await this.visible(step.selector, timeout));
      case 'assertNotVisible':
        return this.gone(step.selector, timeout);
      case 'extendedWaitUntil':
        if (step.visible) await this.visible(step.visible, step.timeout);
        return step.notVisible && this.gone(step.notVisible, step.timeout);
      case 'copyTextFrom':
        return void this.variables.copy(await this.visible(step.selector, timeout));
      case 'waitForAnimationToEnd':
        return this.atRest(step.timeout);
      case 'switchTo': {
        const destination = destinationOf(step, this.stage.lastDevice ?? this.usualDevice);
        this.loop.last = undefined;
        return void (await this.stage.switchTo(this.variables.fillDestination(destination)));
      }
      case 'hideKeyboard':
        // Back closes the keyboard. Without one it would leave the screen.
        return (await this.stage.driver.showsKeyboard()) ? this.loop.take({ command: 'back' }) : undefined;
      default:
        return this.loop.take(step);
    }
  }

  /** What a step would do now, with no wait for its target. The page may be scrolled to bring that into view. */
  async plan(written: Step): Promise<{ capture: Capture; plan: Plan }> {
    const { stage } = this;
    const step = this.filled(written);
    if (!isActing(step)) throw new StepError(`${step.command} is not one action, so it has no preview.`);
    return stage.until(0, async (capture) => {
      const plan = await planFor(stage, capture.screen, step);
      return plan instanceof Setback ? plan : { capture, plan };
    });
  }

  async isVisible(selector: Selector): Promise<boolean> {
    const { screen } = await this.stage.observe();
    return (await this.stage.find(screen, this.variables.fill(selector))).length > 0;
  }

  private filled(written: Step): Step {
    const step = this.variables.fill(written);
    const unsupported = whyNotOn(this.stage.driver.platform, step);
    if (unsupported) throw new StepError(unsupported);
    return step;
  }

  private async repeated(step: StepOf<'tapOn' | 'doubleTapOn' | 'longPressOn' | 'hover'>): Promise<Turn> {
    let turn = await this.loop.take(step);
    for (let done = 1; done < (step.repeat ?? 1) && turn.outcome === 'done'; done++) {
      await this.stage.pause(step.delay ?? REPEAT_DELAY_MS);
      turn = await this.loop.take(step);
    }
    return turn;
  }

  /** Returns the element's text. A toast counts if the last action showed it, though it may have gone by now. */
  private visible(selector: Selector, timeoutMs: number): Promise<string> {
    return this.stage.until(timeoutMs, async ({ screen }) => {
      const textOn = async (candidate: Screen): Promise<string | undefined> => {
        const [element] = await this.stage.find(candidate, selector);
        return element && (element.text ?? (element.editable ? '' : treeOf(candidate).label(element)));
      };
      const { last } = this.loop;
      const text =
        (await textOn(screen)) ??
        (last && isExpiry(last.before, last.after, screen) ? await textOn(last.after) : undefined);
      return text ?? notFound(screen, selector);
    });
  }

  private gone(selector: Selector, timeoutMs: number): Promise<undefined> {
    this.loop.last = undefined;
    const waited = this.stage.driver.isImagined ? '' : ` after ${timeoutMs / 1000} s`;
    return this.stage.until(timeoutMs, async ({ screen }) =>
      (await this.stage.find(screen, selector)).length === 0
        ? undefined
        : new Setback(() => `${describeSelector(selector)} is still visible on ${screen.url}${waited}.`),
    );
  }

  /** Each turn already waits for its own animations. As in Maestro, running out of time is no failure. */
  private async atRest(timeoutMs: number): Promise<undefined> {
    const deadline = performance.now() + timeoutMs;
    let layout = '';
    while (performance.now() < deadline) {
      const next = layoutOf((await this.stage.observe()).screen);
      if (next === layout) break;
      layout = next;
      await this.stage.pause(REPEAT_DELAY_MS);
    }
    return undefined;
  }
}
