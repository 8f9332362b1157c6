/** Two copies of a flow's app with data of their own: one under a session, and its twin under plain Playwright. */
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright';
import type { TestContext } from 'vitest';
import type { Flow } from '../../src/actors/flow/flow.js';
import type { SiteProfile } from '../../src/config/site.js';
import { startProfile } from '../../src/drivers/process.js';
import { contextOptions, launchBrowser } from '../../src/drivers/web/browser.js';
import { LiveSession } from '../../src/session/live-session.js';
import { Twin } from './twin.js';
import { Witness } from './witness.js';

export interface Copy {
  witness: Witness;
  dataFolder: string;
}

export interface Pair {
  session: LiveSession;
  twin: Twin;
  recorded: Copy;
  plain: Copy;
}

/** The first page of every browser, since a session does not give out its own. */
const witnesses: Witness[] = [];
const launch = chromium.launch.bind(chromium);
chromium.launch = async (options) => watched(await launch(options));

function watched(browser: Browser): Browser {
  const newContext = browser.newContext.bind(browser);
  browser.newContext = async (options) =>
    (await newContext(options)).once('page', (page: Page) => witnesses.push(new Witness(page)));
  return browser;
}

export async function openPair(flow: Flow, onTestFinished: TestContext['onTestFinished']): Promise<Pair> {
  const folder = mkdtempSync(join(tmpdir(), 'shadowlab-apps-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const profile = flow.target.site as SiteProfile;
  const startCopy = async (name: string) => {
    const dataFolder = join(folder, name);
    mkdirSync(dataFolder);
    const start = profile.start && { ...profile.start, command: `${profile.start.command} "${dataFolder}"` };
    const site = await startProfile(profile.name, profile.url, start, {});
    onTestFinished(site.stop);
    return { dataFolder, url: site.url };
  };
  const [recorded, plain] = [await startCopy('recorded'), await startCopy('plain')];

  const { browser } = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await (await browser.newContext(contextOptions(profile))).newPage();
  await page.goto(plain.url, { waitUntil: 'networkidle' });

  const session = await LiveSession.open({
    site: { ...profile, url: recorded.url },
    script: flow.commands,
    out: join(folder, 'recordings'),
  });
  onTestFinished(() => session.close());
  return { session, twin: new Twin(page, plain.url), recorded: copyAt(recorded), plain: copyAt(plain) };
}

function copyAt({ url, dataFolder }: { url: string; dataFolder: string }): Copy {
  const witness = witnesses.findLast(({ page }) => page.url().startsWith(new URL('/', url).href));
  if (!witness) throw new Error(`No page is open at ${url}.`);
  return { witness, dataFolder };
}
