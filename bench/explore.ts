/** The explorer against random clicks on two real apps, and a long run over many targets. */
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isInstalled } from '../sites/real-apps.mjs';
import { explore } from '../src/actors/explorer/explore.js';
import { type Target, targetsOf } from '../src/actors/explorer/targets.js';
import { countScreens } from './explore/counts.js';
import { longRun } from './explore/long-run.js';
import { clickAtRandom } from './explore/random.js';

const STEPS = 150;
const SEEDS = (process.env.SEEDS ?? '1,2,3').split(',').map(Number);
/** The file that holds all of each app's data. */
const DATA_FILES = { adminer: 'library.db', 'node-red': 'flows.json' } as const;

export async function benchExplore(scratch: string): Promise<void> {
  process.env.ADMINER_PASSWORD ??= 'quiet-reading-room-7';
  console.log(
    `\nDistinct screens in ${STEPS} steps, as the explorer counts them, and by layouts, words, pictures and news. The mean of seeds ${SEEDS}.`,
  );
  for (const app of ['adminer', 'node-red'] as const) {
    if (isInstalled(app)) await compare(app, scratch);
    else console.log(`${app} is skipped. To install it: npm run apps`);
  }
}

export async function benchExploreLong(scratch: string): Promise<void> {
  process.env.ADMINER_PASSWORD ??= 'quiet-reading-room-7';
  if ((['adminer', 'node-red', 'todomvc'] as const).every(isInstalled)) await longRun(scratch);
  else console.log('The long run is skipped. To install its apps: npm run apps');
}

async function compare(app: keyof typeof DATA_FILES, scratch: string): Promise<void> {
  let explorer: number[] = [];
  for (const actor of ['explorer', 'controls', 'points'] as const) {
    let isIntact = true;
    const countWith = async (seed: number): Promise<number[]> => {
      const folder = join(scratch, `${app}-${actor}-${seed}`);
      const run = { steps: STEPS, seed, out: join(folder, 'recordings') };
      const target = keptIn(app, folder);
      const read = (): Buffer => readFileSync(join(folder, 'data', DATA_FILES[app]));
      let fresh: Buffer | undefined;
      if (actor === 'explorer') {
        const beforeFirstAction = async (): Promise<void> => {
          fresh ??= read();
        };
        const { error } = await explore(target, { ...run, beforeFirstAction });
        if (error) throw new Error(error);
        isIntact &&= read().equals(fresh as Buffer);
      } else await clickAtRandom(target, actor, run);
      return Object.values(await countScreens(run.out));
    };
    const counts = await Promise.all(SEEDS.map(countWith));
    const means = (counts[0] as number[]).map(
      (_, at) => counts.reduce((sum, count) => sum + (count[at] as number), 0) / counts.length,
    );
    if (actor === 'explorer') explorer = means;
    const cells = means.map((mean, at) =>
      `${mean.toFixed(1)} (${((explorer[at] as number) / mean).toFixed(1)}x)`.padStart(14),
    );
    const note = actor !== 'explorer' ? '' : isIntact ? '  data byte for byte as before' : '  THE DATA HAS CHANGED';
    console.log(
      `${app.padEnd(9)} ${(actor === 'explorer' ? actor : `random ${actor}`).padEnd(16)}${cells.join('')}${note}`,
    );
    console.log(`${'each seed:'.padStart(26)} ${counts.map((count) => count.join('/')).join('  ')}`);
  }
}

/** The app's own profile, with its data in a folder that outlasts it. */
function keptIn(app: string, folder: string): Target {
  const [target] = targetsOf([app], { environment: process.env }) as [Target];
  if (target.destination.platform !== 'web' || !target.destination.site.start) throw new Error(`${app} has no start.`);
  const { start, ...profile } = target.destination.site;
  mkdirSync(join(folder, 'data'), { recursive: true });
  return {
    ...target,
    place: { site: { ...profile, start: { ...start, command: `${start.command} "${join(folder, 'data')}"` } } },
  };
}
