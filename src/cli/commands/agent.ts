import { type Command, InvalidArgumentError } from 'commander';
import { STEP_LIMIT } from '../../recording/decision.js';
import { allowing, collect, command, exitWith, SHARED, wholeNumber, withModel } from './declare.js';

const MOST_CANDIDATES = 16;

export function declareAgent(program: Command): void {
  withAgent(
    command(
      program,
      'agent [target] [goal]',
      'let a language model pursue a goal on a site or an app, and record each turn',
      'agent shop "Put a blue mug in the cart" --policy qwen --policy-base-url http://localhost:8000/v1',
    ),
  )
    .option(...SHARED.headed)
    .action(async (target, goal, options) =>
      exitWith(await (await import('../agent.js')).agent(target, goal, options)),
    );
}

export function withAgent(target: Command): Command {
  target
    .option('--goals <file>', 'a YAML file of goals, each with optional checks')
    .option('--jobs <n>', 'goals at once (default: 1)', wholeNumber)
    .option('--also <target>', 'another site or app that it may act in', collect)
    .option('--device <name-or-serial>', 'the phone that apps run on')
    .option('--steps <n>', 'the most steps for a goal (default: 150)', atMost(STEP_LIMIT))
    .option(...allowing('let it'))
    .option('--no-ask', 'ask nothing, also in a terminal: a stop or a question ends the goal')
    .option('-e, --env <name=value>', 'a secret that it may type as ${NAME}', collect)
    .option('--upload <file>', 'a file that it may upload', collect)
    .option(...SHARED.out)
    .option('--json', 'print each recording as one line of JSON')
    .optionsGroup('The policy, which decides:')
    .option('--policy <name>', 'a profile in shadowlab.yaml, or a model that the server serves')
    .option(
      '--policy-base-url <url>',
      "its OpenAI-compatible server (default: the profile's, --base-url or OPENAI_BASE_URL)",
    )
    .option('--screenshots', 'also send it the redacted screenshot')
    .option('--structured', 'have the server hold replies to a JSON Schema, which small models need')
    .option('--lookahead <k>', 'predict this many candidate actions, and let it choose', atMost(MOST_CANDIDATES))
    .option('--revise', 'have an Action Judge label each proposal, and rewrite a noisy one before it runs')
    .option('--judge-model <name>', 'the Action Judge (default: the policy)')
    .option('--judge-base-url <url>', "the judge's server (default: the policy's)")
    .optionsGroup('The world model, which predicts:');
  return withModel(target)
    .option(...SHARED.memory)
    .option(...SHARED.noWait)
    .optionsGroup('Options:');
}

function atMost(most: number): (value: string) => number {
  return (value) => {
    if (wholeNumber(value) > most) throw new InvalidArgumentError(`It must be at most ${most}.`);
    return Number(value);
  };
}
