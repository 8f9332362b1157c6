import { join, sep } from 'node:path';
import type { Flow, FlowCommand } from '../../src/actors/flow/flow.js';
import { loadFlows } from '../../src/actors/flow/load.js';
import type { Step } from '../../src/screen/step.js';
import { folderWith, refusalOf } from '../config/folder.js';

export const HEADER = 'url: http://localhost:3000\n---\n';

type Files = Record<string, string | Uint8Array>;
type Environment = Record<string, string>;

/** Loads `flow.yaml` from a folder that holds the other files too. */
export function load(flow: string | Uint8Array, files: Files = {}, environment: Environment = {}): Flow {
  const folder = folderWith({ ...files, 'flow.yaml': flow });
  return loadFlows([join(folder, 'flow.yaml')], environment)[0] as Flow;
}

/** What loading says, with paths from the flow's folder. */
export function mistakesIn(flow: string | Uint8Array, files: Files = {}, environment: Environment = {}): string {
  const folder = folderWith({ ...files, 'flow.yaml': flow });
  return refusalOf(() => loadFlows([join(folder, 'flow.yaml')], environment)).replaceAll(folder + sep, '');
}

export function stepsOf(commands: FlowCommand[]): Step[] {
  return commands.flatMap((command) => (command.kind === 'step' ? command.step : stepsOf(command.commands)));
}
