#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { VERSION } from '../config/release.js';
import { InputError, messageOf, StepError } from '../errors.js';
import { declareAgent } from './commands/agent.js';
import { declareDatasets } from './commands/datasets.js';
import { exitWith } from './commands/declare.js';
import { declareDoctor } from './commands/doctor.js';
import { declareDrift } from './commands/drift.js';
import { declareEval } from './commands/eval.js';
import { declareExplore } from './commands/explore.js';
import { declareGuard } from './commands/guard.js';
import { declareMcp } from './commands/mcp.js';
import { declareProxy } from './commands/proxy.js';
import { declareRecording } from './commands/recording.js';
import { declareSimulate } from './commands/simulate.js';
import { declareViewer } from './commands/viewer.js';
import { EXIT } from './exit.js';
import { progress } from './output.js';

const program = new Command('shadowlab')
  .description("Records real actions on an app, each beside a world model's prediction of the next screen.")
  .version(VERSION)
  .exitOverride()
  .addHelpText('after', '\nExit status: 0 done, 1 a step or check failed, 2 bad input, 3 stopped by the guard.');

declareRecording(program);
declareMcp(program);
declareSimulate(program);
declareAgent(program);
declareExplore(program);
declareProxy(program);
declareDrift(program);
declareViewer(program);
declareGuard(program);
declareDatasets(program);
declareEval(program);
declareDoctor(program);

// A reader such as `head` may leave early.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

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
