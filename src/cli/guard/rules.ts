import { loadDevice } from '../../config/device.js';
import { loadSettings } from '../../config/settings.js';
import { loadSite } from '../../config/site.js';
import { joinRules, type OwnRules } from '../../guard/own-rules.js';

export interface GuardOptions {
  site?: string;
  device?: string;
  json?: boolean;
}

/** Those of shadowlab.yaml, and of the profiles that are named. */
export function ownRulesOf({ site, device }: GuardOptions): OwnRules {
  const here = process.cwd();
  return joinRules(
    loadSettings(here).guard,
    site ? loadSite(site, here).guard : undefined,
    device ? loadDevice(device, here).guard : undefined,
  );
}
