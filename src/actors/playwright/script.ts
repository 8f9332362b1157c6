/** `shadow(page)`, for a script that uses Playwright as a library. */
import { type Page, quietly } from '../../drivers/web/attached/wire.js';
import { InputError } from '../../errors.js';
import { SuiteGuard } from '../suite/suite-guard.js';
import { REPORT_HINT, type ShadowOptions, withEnvironment } from './options.js';
import { claims, follow, type Recorder, scopes } from './router.js';
import { BLIND_NOTE, homeOf } from './scope.js';
import { Shadow } from './shadow.js';

class Script implements Recorder {
  /** The pages that were handed to `shadow`. The recording ends with the last of them. */
  private readonly pages = new Set<Page>();
  private readonly guard: SuiteGuard;
  private readonly opening: Promise<Shadow>;
  ending: Promise<void> | undefined;

  constructor(
    private readonly first: Page,
    options: ShadowOptions,
  ) {
    this.guard = new SuiteGuard(options, REPORT_HINT);
    this.opening = quietly(first, () => Shadow.open(first, homeOf(first), this.guard, options));
  }

  add(page: Page): void {
    this.pages.add(page);
    // It may close itself, or go with its browser.
    page.once('close', () => {
      this.pages.delete(page);
      if (this.pages.size === 0 && !this.ending) this.end().catch((error: unknown) => console.error(String(error)));
    });
  }

  shadowOf(): Promise<Shadow> {
    return this.opening;
  }

  open(): Promise<Shadow> {
    return this.opening;
  }

  async beforeClosing(closes: (page: Page) => boolean): Promise<void> {
    if ([...this.pages].every(closes)) await this.end();
    else if (this.first.context().pages().some(closes)) await (await this.opening).beforeClosing();
  }

  private end(): Promise<void> {
    this.ending ??= quietly(this.first, async () => {
      const shadow = await this.opening.catch(() => undefined);
      await shadow?.end().finally(() => claims.delete(this.first.context()));
      const summary = this.guard.summary();
      if (summary) console.error(summary);
      shadow?.throwIfStoppedLate();
    });
    return this.ending;
  }
}

export async function shadowPage(page: Page, options: ShadowOptions): Promise<void> {
  if (typeof page?.mainFrame !== 'function') throw new InputError("shadow takes one of Playwright's pages.");
  follow(page);
  const context = page.context();
  // A test is recording it already.
  if (scopes.some((scope) => scope.shadowOf(context))) return;
  const claimant = () => claims.get(context) as Script | undefined;
  // A recording that is ending takes no more pages. Its failure goes to whoever ends it.
  await claimant()?.ending?.catch(() => {});
  const known = claimant();
  const script = known ?? new Script(page, withEnvironment(options));
  claims.set(context, script);
  // Before any wait: a recording without pages would end with the closing of any other.
  script.add(page);
  const { driver } = await script.open().catch((error: unknown) => {
    claims.delete(context);
    throw error;
  });
  if (!known && !driver.seesRequests) console.error(BLIND_NOTE);
}
