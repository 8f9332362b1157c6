/** Each command loads its own code when it runs, so that `--help` starts at once. */
import { type Command, InvalidArgumentError } from 'commander';

/** The options that mean the same to each command that has them. */
export const SHARED = {
  memory: ['--memory <dir>', 'the recordings that memory goes by (default: those in --out)'],
  noWait: ['--no-wait', "let a language model's predictions overlap the run"],
  concurrency: ['--concurrency <n>', 'requests to the model at once (default: 16)', wholeNumber],
  headed: ['--headed', 'show the browser'],
  downloads: ['--downloads <dir>', 'save downloads there, unredacted'],
  env: ['-e, --env <name=value>', 'set a secret variable', collect],
  out: ['--out <dir>', 'where recordings go', 'recordings'],
} as const;

/** `lead` says who is let to, as in "let every step". */
export function allowing(lead: string) {
  return [
    '--allow <category>',
    `${lead} commit payment, delete, permission, send, account or unknown`,
    collect,
  ] as const;
}

export function command(
  parent: Command,
  usage: string,
  description: string,
  example: string,
  isDefault = false,
): Command {
  return parent
    .command(usage, { isDefault })
    .description(description)
    .addHelpText('after', `\nExample:\n  shadowlab ${example}`);
}

export function withModel(target: Command): Command {
  return target
    .option('--model <name>', 'memory, a profile in shadowlab.yaml, or a model that the server serves', 'memory')
    .option('--base-url <url>', 'an OpenAI-compatible server (default: OPENAI_BASE_URL)')
    .option('--prompts <dir>', 'a folder with web/ or android/system_prompt.txt, in place of the built-in prompts');
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('It must be a whole number from 1 up.');
  return Number(value);
}

export function port(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65_535) throw new InvalidArgumentError('It must be from 0 to 65535.');
  return Number(value);
}

export function share(value: string): number {
  const number = value.endsWith('%') ? Number(value.slice(0, -1)) / 100 : Number(value);
  if (!/\d/.test(value) || !(number >= 0 && number <= 1))
    throw new InvalidArgumentError('It must be a share from 0 to 1, or a percentage such as 95%.');
  return number;
}

export function exitWith(status: number): void {
  process.exitCode = status;
}
