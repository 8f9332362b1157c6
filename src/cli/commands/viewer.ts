import type { Command } from 'commander';
import { command, exitWith, port } from './declare.js';

export function declareViewer(program: Command): void {
  command(
    program,
    'report [paths...]',
    'write one HTML file that shows predicted and true screens side by side',
    'report recordings --out report.html',
  )
    .option('--out <file>', 'the file to write', 'report.html')
    .option('--json', "print the file's path, size and number of turns as JSON")
    .action(async (paths, options) => exitWith(await (await import('../report.js')).report(paths, options)));

  command(
    program,
    'view [path]',
    'serve the viewer on this machine, follow runs live, and save reviews',
    'view recordings',
  )
    .option('--port <n>', 'the port on 127.0.0.1 (default: any free one)', port)
    .option('--json', "print the viewer's address as JSON")
    .action(async (path, options) => exitWith(await (await import('../view.js')).view(path, options)));
}
