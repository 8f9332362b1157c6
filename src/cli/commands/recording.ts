import { type Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../../errors.js';
import type { Shard } from '../../fleet/shard.js';
import { allowing, collect, command, exitWith, SHARED, wholeNumber, withModel } from './declare.js';

/** What a worker sets for itself, or must not get from a queue. */
const WORKERS_OWN = ['env', 'baseUrl', 'prompts', 'concurrency', 'memory', 'downloads', 'headed'];

export function declareRecording(program: Command): void {
  command(program, 'demo', 'record a small shop, predict it, see it drift, and stop a payment', 'demo --headed')
    .option('--android', 'tour a wallet app on the simulated phone, through adb and Appium')
    .option(...SHARED.out)
    .option(...SHARED.headed)
    .action(async (options) => exitWith(await (await import('../demo.js')).demo(options)));

  withModel(
    command(
      program,
      'record <flows...>',
      'run flows, or folders of them, and record each turn. With --by-hand, record a person',
      'record checkout.yaml -e CARD=4242424242424242',
    ),
  )
    .option(...SHARED.out)
    .option('--resume', 'run only the flows that sent no action in the earlier run of this command')
    .option('--device <name-or-serial>', "a profile in devices/ or a serial, in place of the flows' own")
    .option(...SHARED.concurrency)
    .option(...SHARED.noWait)
    .option(...SHARED.memory)
    .option(...allowing('let every step'))
    .option('--no-ask', 'block a stopped step without asking, also in a terminal')
    .option(...SHARED.env)
    .option(...SHARED.downloads)
    .option(...SHARED.headed)
    .option('--json', 'print each recording as one line of JSON')
    .option('--jobs <n>', 'run that many flows at once, over browser contexts and all attached phones', wholeNumber)
    .option('--shard <i/n>', 'run only the i-th of n parts of the flows', shard)
    .option('--junit <file>', 'write a JUnit report, with a test case for each flow')
    .option('--queue <url>', 'have workers run the flows, through a Redis such as redis://HOST:6379')
    .option(
      '--worker-timeout <seconds>',
      'with --queue: how long flows wait while no worker can run them (default: 60)',
      wholeNumber,
    )
    .addOption(
      new Option(
        '--by-hand',
        "record what you do in a URL, a site or an app's id, given in place of flows, and write a flow",
      ).conflicts(['jobs', 'shard', 'junit', 'queue']),
    )
    .option('--flow <file>', 'with --by-hand: the flow to write (default: a free name in flows/)')
    .option('--goal <text>', 'with --by-hand: the task, which a language model is told')
    .option('--login', "with --by-hand: record nothing, and save a login for the site's profile")
    .addHelpText('after', '  shadowlab record flows --jobs 4 --junit results.xml')
    .addHelpText('after', '  shadowlab record --by-hand localhost:3000 --flow checkout.yaml')
    .action(async (flows, { byHand, ...options }, self: Command) => {
      if (byHand) return exitWith(await (await import('../by-hand.js')).recordByHand(flows, options));
      const stray = ['flow', 'goal', 'login'].find((name) => name in options);
      if (stray) throw new InputError(`--${stray} goes with --by-hand.`);
      if (options.queue !== undefined) checkForQueue(options, self);
      else if ('workerTimeout' in options) throw new InputError('--worker-timeout goes with --queue.');
      // Unless a model is named, each worker uses its own.
      if (options.queue !== undefined && self.getOptionValueSource('model') === 'default') delete options.model;
      exitWith(await (await import('../record.js')).record(flows, options));
    });

  withModel(
    command(
      program,
      'worker',
      'run the flows that record --queue submits, if this machine has what they need',
      'worker --queue redis://lab.example:6379 --secret CARD',
    ),
  )
    .requiredOption('--queue <url>', 'the Redis, such as redis://HOST:6379')
    .option('--secret <name>', "a variable of this worker's environment that flows may use", collect)
    .option('--jobs <n>', 'flows at once (default: one for each attached phone, and at least 2)', wholeNumber)
    .option('--device <name-or-serial>', 'use only this phone or profile in devices/. It can be repeated', collect)
    .option('--no-web', 'take no flow that needs a browser')
    .option('--name <name>', "what submitters call this worker (default: the host's name and the process id)")
    .option('--out <dir>', "where the worker's own copies of recordings go", 'recordings')
    .option(...SHARED.memory)
    .option('--concurrency <n>', 'requests to the model at once, over all flows (default: 16)', wholeNumber)
    .option('--lease <seconds>', 'how long the worker may be silent before it counts as lost', wholeNumber, 15)
    .option(...SHARED.downloads)
    .option(...SHARED.headed)
    .action(async (options) => exitWith(await (await import('../fleet/worker.js')).worker(options)));

  command(
    program,
    'import <dirs...>',
    'make recordings of Android episodes: episodes.json and screens/',
    'import episodes --out recordings',
  )
    .option(...SHARED.out)
    .option('--json', 'print each episode as one line of JSON')
    .action(async (paths, options) => exitWith(await (await import('../import.js')).importAll(paths, options)));

  command(
    program,
    'show [paths...]',
    'print recordings, or an Android hierarchy (XML) as a model sees it',
    'show recordings --turn 3',
  )
    .option('--turn <n>', 'print one turn in full, with its screens and predictions', wholeNumber)
    .option('--json', 'print each recording as one line of JSON')
    .action(async (paths, options) => exitWith(await (await import('../show.js')).show(paths, options)));
}

function shard(value: string): Shard {
  const [index = 0, count = 0] = /^\d+\/\d+$/.test(value) ? value.split('/').map(Number) : [];
  if (index < 1 || index > count) throw new InvalidArgumentError('It must be one of 1/n to n/n, such as 2/4.');
  return { index, count };
}

function checkForQueue(options: object, record: Command): void {
  const own = WORKERS_OWN.find((name) => name in options);
  if (own === 'env')
    throw new InputError(
      'A secret never passes through the queue, so -e cannot go with --queue. Set the variable where the workers run, and start them with --secret NAME.',
    );
  const flag = record.options.find((option) => option.attributeName() === own)?.long;
  if (flag) throw new InputError(`${flag} cannot go with --queue. Give it to the workers.`);
}
