import { type Command, Option } from 'commander';
import { command, exitWith, share, wholeNumber, withModel } from './declare.js';
import { withBudget, withJudge } from './eval.js';

export function declareDatasets(program: Command): void {
  const predict = command(
    program,
    'predict <paths...>',
    "add a model's predictions to recordings",
    'predict recordings --model agentworld --base-url http://localhost:8000/v1',
  );
  withBudget(withJudge(withModel(predict)))
    .option('--memory <dir>', 'predict again, going by these recordings (default: those in the same folder)')
    .option('--again', 'also predict the turns that have a prediction by this model')
    .option('--as <name>', "store the predictions under this name, beside the model's own")
    .option('--horizon <k>', 'also feed the model its own predictions, up to this many steps ahead', wholeNumber)
    .option('--samples <n>', 'have this many predictions of each turn, for rejection sampling', wholeNumber)
    .option('--concurrency <n>', 'requests at once (default: 16)', wholeNumber)
    .option('--json', 'print the totals as JSON')
    .action(async (paths, options) => exitWith(await (await import('../predict.js')).predict(paths, options)));

  const choice = (flags: string, description: string, choices: string[]): Option =>
    new Option(flags, description).choices(choices);
  command(
    program,
    'export [paths...]',
    'write a data set from recordings',
    'export recordings --format agentworldbench --out benchmark',
  )
    .addOption(
      choice('--format <name>', 'what to write', [
        'agentworldbench',
        'sft',
        'guard-cases',
        'policy',
      ]).makeOptionMandatory(),
    )
    .requiredOption('--out <dir>', 'where it goes')
    .option('--json', 'print the counts as JSON')
    .optionsGroup('For agentworldbench and sft:')
    .option('--model <name>', 'whose predictions are used (default: the language model with the most, else memory)')
    .option(
      '--prompts <dir>',
      'a folder with web/ or android/system_prompt.txt, in place of the prompts that were sent',
    )
    .optionsGroup('For those and policy:')
    .addOption(choice('--split <by>', 'hold out some apps or recordings as a test set', ['app', 'recording']))
    .option('--test-share <share>', 'about how many of them (default: 0.2)', share)
    .optionsGroup('For agentworldbench:')
    .option('--all-turns', 'a row for each turn, in place of five for each trajectory')
    .optionsGroup('For policy:')
    .option('--simulated', 'also take goals that passed on a world model, and not on the app')
    .optionsGroup('For sft and policy:')
    .addOption(
      choice('--trainer <name>', 'whose loss masks to write (default: openai)', ['openai', 'axolotl', 'swift', 'trl']),
    )
    .optionsGroup('For sft:')
    .option('--pack', "join a trajectory's turns into one example")
    .option('--no-filter', 'also train on turns that carry no information')
    .addOption(
      choice('--answers <kind>', 'a good reasoned prediction or else the truth, or only one of them (default: best)', [
        'best',
        'reasoned',
        'truth',
      ]),
    )
    .option('--min-reward <share>', 'the reward that a reasoned prediction needs (default: 0.8)', share)
    .action(async (paths, options) => exitWith((await import('../export.js')).exportData(paths, options)));
}
