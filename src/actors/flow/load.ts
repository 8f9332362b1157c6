import { realpathSync } from 'node:fs';
import { basename, parse, resolve } from 'node:path';
import { platformOf } from '../../config/destination.js';
import { type DeviceProfile, loadDevice } from '../../config/device.js';
import { isFile, isFolder, whyNoFile, yamlFilesIn } from '../../config/files.js';
import { shownPath } from '../../config/paths.js';
import { SETTINGS_NAMES } from '../../config/settings.js';
import { Mistakes } from '../../config/yaml/source.js';
import { defined } from '../../screen/steps/values.js';
import { CommandReader } from './commands.js';
import type { Flow } from './flow.js';
import { FlowFiles } from './flow-file.js';
import { readHeader, readTarget } from './header.js';
import { type Environment, Scope } from './scope.js';

/** Reads flow files, and the flows directly in folders. One InputError tells of every mistake in all of them. */
export function loadFlows(paths: string[], environment: Environment, device?: string): Flow[] {
  const givenDevice = device === undefined ? undefined : loadDevice(device, process.cwd());
  const mistakes = new Mistakes();
  const files = new FlowFiles(mistakes);
  const flows = paths
    .flatMap((path) => flowFilesAt(resolve(path), files, mistakes))
    .flatMap((file) => readFlow(file, files, environment, mistakes, givenDevice) ?? []);
  mistakes.throwIfAny();
  return flows;
}

function flowFilesAt(path: string, files: FlowFiles, mistakes: Mistakes): string[] {
  if (isFile(path)) return [path];
  if (!isFolder(path)) {
    mistakes.add(path, 0, whyNoFile(path));
    return [];
  }
  const flows = yamlFilesIn(path).filter(
    (file) => !SETTINGS_NAMES.includes(basename(file)) && !files.isSiteProfile(file),
  );
  if (flows.length === 0) {
    mistakes.add(path, 0, `${shownPath(path)} has no flows. Only .yaml and .yml files directly in a folder are read.`);
  }
  return flows;
}

function readFlow(
  file: string,
  files: FlowFiles,
  environment: Environment,
  mistakes: Mistakes,
  givenDevice: DeviceProfile | undefined,
): Flow | undefined {
  const parts = files.read(file);
  if (!parts) return undefined;
  const header = readHeader(parts.header, new Scope(environment));
  const target = readTarget(parts.header, header, mistakes, givenDevice);
  const reader = new CommandReader(files, mistakes, platformOf(target), givenDevice);
  const context = { scope: header.scope, chain: [realpathSync(file)], depth: 0 };
  const commands = [parts.header.at('onFlowStart'), parts.commands].flatMap((list) => reader.readList(list, context));
  const onComplete = reader.readList(parts.header.at('onFlowComplete'), context);
  return {
    file,
    name: header.name ?? parse(file).name,
    ...defined({ goal: header.goal }),
    target,
    env: header.env,
    publicVariables: [...header.scope.publicNames],
    commands,
    onComplete,
  };
}
