import { type Command, InvalidArgumentError } from 'commander';
import { allowing, collect, command, exitWith, SHARED, wholeNumber, withModel } from './declare.js';

export function declareExplore(program: Command): void {
  const explore = command(
    program,
    'explore <targets...>',
    'map sites and apps with no script and no language model. A target is a URL, a site or an app id',
    'explore shop --steps 150',
  );
  withModel(withExploring(explore))
    .option(...SHARED.out)
    .option('--jobs <n>', 'how many targets are explored at once', wholeNumber, 1)
    .option('--resume', "go on from the explorer's recordings in --out, whose steps count")
    .option('--setup <flow>', 'a flow that runs first, to log in', collect)
    .option('--device <name-or-serial>', 'the phone that the apps are on: a profile in devices/ or a serial')
    .option(...allowing('on a disposable target, also'))
    .option(...SHARED.concurrency)
    .option(...SHARED.noWait)
    .option(...SHARED.memory)
    .option(...SHARED.env)
    .option(...SHARED.headed)
    .option('--json', 'print what was found as one line of JSON for each target')
    .action(async (targets, options) => exitWith(await (await import('../explore.js')).exploreAll(targets, options)));
}

/** The explorer's own options, wherever it runs. */
export function withExploring(target: Command): Command {
  return target
    .option('--steps <n>', 'the most turns to make on each target', wholeNumber, 100)
    .option('--seed <n>', 'decides between moves that are as promising', seed, 1);
}

function seed(value: string): number {
  if (!/^\d{1,15}$/.test(value)) throw new InvalidArgumentError('It must be a whole number from 0 up.');
  return Number(value);
}
