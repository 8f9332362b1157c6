import { dirname, resolve } from 'node:path';
import type { DeviceProfile } from '../../config/device.js';
import { isFile, whyNoFile } from '../../config/files.js';
import type { Located } from '../../config/yaml/located.js';
import type { Mistakes } from '../../config/yaml/source.js';
import type { Step } from '../../screen/step.js';
import { escapeVariables } from '../../screen/variables.js';
import { checkStartUrl, resolveDevice, resolveSite } from './header.js';
import type { Scope } from './scope.js';

/** Checks what a step names outside the flow, and makes its paths absolute: the run does not know its file. */
export function resolveStep(
  step: Step,
  argument: Located,
  scope: Scope,
  mistakes: Mistakes,
  givenDevice?: DeviceProfile,
): Step {
  if (step.command === 'upload') {
    const list = optionOf(argument, 'files', 'file');
    const files = step.files.map((file, index) => resolveFile(file, list.at(index), scope) ?? file);
    return { ...step, files: files.map(escapeVariables) };
  }
  if (step.command === 'switchTo' && step.site !== undefined) {
    const file = resolveSite(step.site, optionOf(argument, 'site'), scope, mistakes)?.file;
    return file ? { ...step, site: escapeVariables(file) } : step;
  }
  if (step.command === 'switchTo' && step.device !== undefined) {
    const device = givenDevice ?? resolveDevice(step.device, argument.at('device'), scope);
    return device ? { ...step, device: escapeVariables(device.file ?? device.name) } : step;
  }
  if (step.command === 'launchApp' && step.appId !== undefined) checkStartUrl(step.appId, argument, scope);
  return step;
}

/** A file that exists, named from the flow's folder. Undefined once a mistake is reported. */
export function resolveFile(written: string, located: Located, scope: Scope): string | undefined {
  const name = scope.fill(written, located);
  if (name === undefined) return undefined;
  const file = resolve(dirname(located.source.file), name);
  return isFile(file) ? file : located.report(`${whyNoFile(file)} Paths start from the flow's own folder.`);
}

/** The first of the options that is written, or the argument itself in a short form. */
export function optionOf(argument: Located, ...names: string[]): Located {
  return names.map((name) => argument.at(name)).find(({ value }) => value !== undefined) ?? argument;
}
