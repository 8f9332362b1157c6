import type { Command } from 'commander';
import { allowing, collect, command, exitWith, SHARED, wholeNumber, withModel } from './declare.js';

export function declareMcp(program: Command): void {
  withModel(
    command(
      program,
      'mcp',
      'give any agent both platforms, as an MCP server on standard input and output',
      'mcp --target http://localhost:3000 -e PASSWORD',
    ),
  )
    .option(...SHARED.out)
    .option('--target <target>', 'let the agent open only these: a URL, a site or an app id', collect)
    .option('--device <name-or-serial>', 'the only device for apps: a profile in devices/ or a serial')
    .option(...allowing('let the agent'))
    .option('--no-ask', 'block a stopped step without asking the person')
    .option('--ask-timeout <seconds>', 'how long the person has to answer', wholeNumber, 300)
    .option('--reply-within <seconds>', 'answer a longer call with "still running"', wholeNumber)
    .option('-e, --env <name[=value]>', 'a secret that the agent may type as ${NAME}', collect)
    .option('--upload <file>', 'a file that the agent may upload', collect)
    .option('--allow-clear-state', "let the agent clear an app's data")
    .option(...SHARED.noWait)
    .option(...SHARED.memory)
    .option(...SHARED.downloads)
    .option(...SHARED.headed)
    .action(async (options) => exitWith(await (await import('../mcp.js')).mcp(options)));
}
