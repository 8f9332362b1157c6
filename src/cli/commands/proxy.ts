import type { Command } from 'commander';
import { allowing, command, exitWith, port, SHARED, withModel } from './declare.js';

const USUAL_PORT = 4725;

export function declareProxy(program: Command): void {
  withModel(
    command(
      program,
      'proxy',
      'record and guard any Appium suite: point it at this WebDriver proxy',
      'proxy --appium http://127.0.0.1:4723 --guard report',
    ),
  )
    .option('--appium <url>', 'a running Appium, with its base path (default: start one)')
    .option('--device <name-or-serial>', "a profile in devices/ or a serial, in place of the suite's own")
    .option('--port <n>', 'the port on 127.0.0.1, or 0 for a free one', port, USUAL_PORT)
    .option('--out <dir>', 'where recordings and proposed exceptions go', 'recordings')
    .option('--guard <mode>', 'stop fails a sensitive command, and report lets it through and lists it', 'stop')
    .option('--exceptions <file>', 'the reviewed exceptions (default: shadowlab-exceptions.yaml)')
    .option(...allowing('let every command'))
    .option(...SHARED.concurrency)
    .option(...SHARED.memory)
    .action(async (options) => exitWith(await (await import('../proxy.js')).proxy(options)));
}
