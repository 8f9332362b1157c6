/** From a command line's targets to what is explored. Every mistake shows before anything is opened. */
import { type Destination, destinationOf, namesOf, type Place } from '../../config/destination.js';
import { shownPath } from '../../config/paths.js';
import { placeOf } from '../../config/target.js';
import { InputError } from '../../errors.js';
import type { Category } from '../../screen/action.js';
import { isAppId } from '../../screen/steps/url.js';
import type { Flow } from '../flow/flow.js';
import { loadFlows } from '../flow/load.js';
import type { Environment } from '../flow/scope.js';

export interface Target {
  place: Place;
  destination: Destination;
  /** As in its recordings' headers. */
  name: string;
  app: string;
  isDisposable: boolean;
  setup?: Flow;
}

export interface TargetOptions {
  /** For those of the targets that are apps. */
  device?: string;
  /** Flows that log in. Of several targets, each is for the one that its header names. */
  setup?: string[];
  allow?: Category[];
  environment: Environment;
}

export function targetsOf(written: string[], { device, setup = [], allow = [], environment }: TargetOptions): Target[] {
  // A device that no target could be on is an error of its own.
  const isForAll = !written.some((text) => isAppId(text.trim()));
  const targets = written.map((text) => targetAt(placeOf(text, isForAll || isAppId(text.trim()) ? device : undefined)));
  for (const [position, target] of targets.entries()) {
    if (targets.findIndex(({ app }) => app === target.app) < position)
      throw new InputError(`${written[position]} is given twice. Two profiles need a name each.`);
    if (allow.length > 0 && !target.isDisposable) throw new InputError(refusalOfAllow(target));
  }
  for (const flow of loadFlows(setup, environment, device)) {
    const owners = targets.length === 1 ? targets : targets.filter((target) => isFor(flow, target));
    if (owners.length === 0) throw new InputError(`${shownPath(flow.file)}: its header names none of the targets.`);
    for (const owner of owners) {
      if (owner.setup) throw new InputError(`${owner.name} is given two set-up flows. Join them with runFlow.`);
      owner.setup = flow;
    }
  }
  for (const target of targets) {
    const file = target.destination.platform === 'web' ? target.destination.site.setup : undefined;
    if (file) target.setup ??= loadFlows([file], environment)[0];
  }
  return targets;
}

function targetAt(place: Place): Target {
  const destination = destinationOf(place);
  const isDisposable =
    destination.platform === 'web'
      ? destination.site.disposable === true
      : destination.device.disposable?.includes(destination.appId ?? '') === true;
  return { place, destination, ...namesOf(destination), isDisposable };
}

function refusalOfAllow({ name, destination }: Target): string {
  const mark =
    destination.platform === 'web'
      ? '"disposable: true" in a site profile'
      : `"disposable: [${name}]" in a device profile`;
  return `--allow is refused, since ${name} is not marked as disposable. If nothing in it matters, put ${mark}.`;
}

function isFor({ target }: Flow, { destination }: Target): boolean {
  if (destination.platform === 'android') return target.appId === destination.appId;
  const { file, url } = destination.site;
  const originOf = (address = ''): string | undefined => /^[^/]*\/\/[^/?#]*/.exec(address)?.[0];
  return file && target.site ? target.site.file === file : originOf(target.url ?? target.site?.url) === originOf(url);
}
