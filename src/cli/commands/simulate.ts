import type { Command } from 'commander';
import { withAgent } from './agent.js';
import { allowing, command, exitWith, SHARED, wholeNumber, withModel } from './declare.js';
import { withExploring } from './explore.js';

export function declareSimulate(program: Command): void {
  const simulate = program
    .command('simulate')
    .description('run a flow, the explorer or the agent on a world model, with no device')
    .addHelpText(
      'after',
      '\nEach takes --from, --turn and --world: see shadowlab simulate flow --help.\n\nExample:\n  shadowlab simulate checkout.yaml --from recordings/RECORDING --turn 4',
    );

  function simulateCommand(usage: string, description: string, example: string, isDefault = false): Command {
    return command(simulate, usage, description, `simulate ${example}`, isDefault)
      .option('--from <recording>', "where to start (default: the target's first screen in memory's recordings)")
      .option('--turn <n>', 'start on the screen before this turn of --from', wholeNumber)
      .option('--world <words>', 'steer a language model: an expired card, a pop-up ad, invented data');
  }

  withRun(
    simulateCommand(
      'flow <flows...>',
      'run flows, or folders of them. The word "flow" may be left out',
      'checkout.yaml --model qwen --base-url URL --world "The saved card has expired"',
      true,
    ),
  ).action(async (flows, options) => exitWith(await (await import('../simulate.js')).simulateFlows(flows, options)));

  withRun(
    withExploring(
      simulateCommand(
        'explore <targets...>',
        'map what the model makes of a site or an app',
        'explore shop --steps 50',
      ),
    ),
  ).action(async (targets, options) =>
    exitWith(await (await import('../simulate.js')).simulateExplorer(targets, options)),
  );

  withAgent(
    simulateCommand(
      'agent [target] [goal]',
      'let a language model pursue a goal',
      'agent shop "Buy a blue mug" --policy small --model qwen --base-url URL --world "An ad pops up"',
    ),
  ).action(async (target, goal, options) =>
    exitWith(await (await import('../simulate.js')).simulateAgent(target, goal, options)),
  );
}

function withRun(target: Command): Command {
  return withModel(target)
    .option(...SHARED.out)
    .option(...SHARED.memory)
    .option(...allowing('let it'))
    .option(...SHARED.env)
    .option('--json', 'print JSON, as without simulate');
}
