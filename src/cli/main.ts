#!/usr/bin/env node
/** Declares the commands. Each loads its own code when it runs, so that `--help` starts at once. */
import { createRequire } from 'node:module';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { InputError, messageOf, StepError } from '../errors.js';
import { EXIT } from './exit.js';
import { progress } from './output.js';

const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };

const program = new Command('shadowlab')
  .description("Records real actions on an app, each beside a world model's prediction of the next screen.")
  .version(version)
  .exitOverride()
  .addHelpText('after', '\nExit status: 0 done, 1 a step or check failed, 2 bad input, 3 stopped by the guard.');

function command(usage: string, description: string, example: string, parent = program, isDefault = false): Command {
  return parent
    .command(usage, { isDefault })
    .description(description)
    .addHelpText('after', `\nExample:\n  shadowlab ${example}`);
}

function withModel(target: Command): Command {
  return target
    .option('--model <name>', 'memory, a profile in shadowlab.yaml, or a model that the server serves', 'memory')
    .option('--base-url <url>', 'an OpenAI-compatible server (default: OPENAI_BASE_URL)')
    .option('--prompts <dir>', 'a folder with web/ or android/system_prompt.txt, in place of the built-in prompts');
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function wholeNumber(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('It must be a whole number from 1 up.');
  return Number(value);
}

function share(value: string): number {
  const number = value.endsWith('%') ? Number(value.slice(0, -1)) / 100 : Number(value);
  if (!/\d/.test(value) || !(number >= 0 && number <= 1))
    throw new InvalidArgumentError('It must be a share from 0 to 1, or a percentage such as 95%.');
  return number;
}

function exitWith(status: number): void {
  process.exitCode = status;
}

command('demo', 'record a small shop, predict it, see it drift, and stop a payment', 'demo --headed')
  .option('--android', 'tour a wallet app on the simulated phone, through adb and Appium')
  .option('--out <dir>', 'where recordings go', 'recordings')
  .option('--headed', 'show the browser')
  .action(async (options) => exitWith(await (await import('./demo.js')).demo(options)));

withModel(
  command(
    'record <flows...>',
    'run flows, or folders of them, and record each turn',
    'record checkout.yaml -e CARD=4242424242424242',
  ),
)
  .option('--out <dir>', 'where recordings go', 'recordings')
  .option('--device <name-or-serial>', "a profile in devices/ or a serial, in place of the flows' own")
  .option('--concurrency <n>', 'requests to the model at once (default: 16)', wholeNumber)
  .option('--no-wait', "let a language model's predictions overlap the run")
  .option('--memory <dir>', 'the recordings that memory goes by (default: those in --out)')
  .option('--allow <category>', 'let every step commit payment, delete, permission, send, account or unknown', collect)
  .option('--no-ask', 'block a stopped step without asking, also in a terminal')
  .option('-e, --env <name=value>', 'set a secret variable', collect)
  .option('--downloads <dir>', 'save downloads there, unredacted')
  .option('--headed', 'show the browser')
  .option('--json', 'print each recording as one line of JSON')
  .action(async (flows, options) => exitWith(await (await import('./record.js')).record(flows, options)));

command(
  'import <dirs...>',
  'make recordings of Android episodes: episodes.json and screens/',
  'import episodes --out recordings',
)
  .option('--out <dir>', 'where recordings go', 'recordings')
  .option('--json', 'print each episode as one line of JSON')
  .action(async (paths, options) => exitWith(await (await import('./import.js')).importAll(paths, options)));

command(
  'show [paths...]',
  'print recordings, or an Android hierarchy (XML) as a model sees it',
  'show recordings --turn 3',
)
  .option('--turn <n>', 'print one turn in full, with its screens and predictions', wholeNumber)
  .option('--json', 'print each recording as one line of JSON')
  .action(async (paths, options) => exitWith(await (await import('./show.js')).show(paths, options)));

command('drift [paths...]', "measure how wrong a model's predictions are", 'drift recordings --model memory')
  .option('--model <name>', 'only this model (default: all; in JSON the one with the most turns leads)')
  .option('--include-doubtful', 'also score turns whose capture is doubtful')
  .option('--json', 'print the figures as JSON')
  .action(async (paths, options) => exitWith((await import('./drift.js')).drift(paths, options)));

const guard = program.command('guard').description('list the sensitive controls of a saved screen, or test the guard');

function guardCommand(usage: string, description: string, example: string, isDefault = false): Command {
  return command(usage, description, `guard ${example}`, guard, isDefault)
    .option('--site <name>', "also apply a site profile's rules")
    .option('--device <name>', "also apply a device profile's rules")
    .option('--json', 'print JSON');
}

guardCommand(
  'screen <files...>',
  'flag saved screens: Android XML, HTML, or text as show prints it',
  'screen.xml',
  true,
).action(async (files, options) => exitWith(await (await import('./guard/screens.js')).flagScreens(files, options)));

guardCommand(
  'test <cases...>',
  'score the rules on labelled cases',
  'test cases.jsonl --min-recall 0.95 --junit guard.xml',
)
  .option('--min-recall <share>', 'fail if fewer of the commits are stopped', share)
  .option('--min-language-recall <share>', 'the same for each language', share)
  .option('--max-false-alarms <share>', 'fail if more of the safe taps are stopped', share)
  .option('--junit <file>', 'also write a JUnit report')
  .action(async (paths, options) => exitWith((await import('./guard/test.js')).testGuard(paths, options)));

guardCommand('report [paths...]', 'review load, false reassurance and what each source caught', 'report recordings')
  .option('--rejudge', "judge the turns again, with today's rules and with memory of the turns before")
  .action(async (paths, options) => exitWith((await import('./guard/report.js')).reportGuard(paths, options)));

command('export [paths...]', 'write a data set from recordings', 'export recordings --format guard-cases --out cases')
  .addOption(new Option('--format <name>', 'what to write').choices(['guard-cases']).makeOptionMandatory())
  .requiredOption('--out <dir>', 'where it goes')
  .option('--json', 'print the counts as JSON')
  .action(async (paths, options) => exitWith((await import('./export.js')).exportData(paths, options)));

withModel(
  command(
    'doctor',
    'say what is missing and how to get it',
    'doctor --model agentworld --base-url http://localhost:8000/v1',
  ),
)
  .option('--out <dir>', 'where recordings would go', 'recordings')
  .option('--android', 'fail unless an Android device is ready')
  .option('--device <name-or-serial>', 'check this device only')
  .option('--json', 'print the checks as JSON')
  .action(async (options) => exitWith(await (await import('./doctor.js')).doctor(options)));

// A reader such as `head` may leave early.
process.stdout.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) exitWith(error.exitCode === 0 ? EXIT.done : EXIT.badInput);
  else {
    const isExpected = error instanceof InputError || error instanceof StepError;
    progress(isExpected || !(error instanceof Error) ? messageOf(error) : (error.stack ?? error.message));
    exitWith(error instanceof InputError ? EXIT.badInput : EXIT.failed);
  }
}
