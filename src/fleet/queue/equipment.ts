/** What a worker has, against what a lane needs. */
import { type DeviceProfile, loadDevice } from '../../config/device.js';
import { isProfilePath } from '../../config/profile-search.js';
import { VERSION } from '../../config/release.js';
import { loadSite, type SiteProfile } from '../../config/site.js';
import { InputError, messageOf, StepError } from '../../errors.js';
import { MEMORY } from '../../models/memory/memory.js';
import { KEY_VARIABLE } from '../../privacy/key.js';
import { createOut } from '../../recording/writer.js';
import { isVariableName } from '../../screen/variables.js';
import { Lab, type LabOptions } from '../lab/lab.js';
import type { Phones } from '../lab/phones.js';
import { isAnyPhone, type Wants, wantsOf } from '../lab/wants.js';
import { partsOfNeed } from './job.js';
import { PASSWORD_VARIABLE } from './link.js';

/** What the worker's operator has asked for. */
export interface Outfit extends Omit<LabOptions, 'serials' | 'env'> {
  secret?: string[];
  device?: string[];
  web?: boolean;
}

export interface Equipment {
  hasBrowser: boolean;
  phones: Phones;
  /** Those that `--device` names. Without it, any. */
  devices: DeviceProfile[] | undefined;
  /** The variables that a job may read. */
  secrets: string[];
  model: string;
}

/** One way to run a lane's jobs here. The profiles are the worker's own, by the names that the jobs give. */
export interface Fit {
  sites: Map<string, SiteProfile>;
  devices: Map<string, DeviceProfile>;
  /** For flows that name no phone. Without it, they get an attached one. */
  phone: DeviceProfile | undefined;
  wants: Wants;
}

/** Opens the lab, and finds out what it has. */
export async function equip(outfit: Outfit, onNotice: (message: string) => void) {
  const secrets = (outfit.secret ?? []).flatMap((list) => list.split(/\s*,\s*/)).map(checkedSecret);
  const devices = outfit.device?.map((name) => loadDevice(name, '.'));
  createOut(outfit.out);
  const serials = devices?.some(isAnyPhone) ? undefined : devices?.flatMap(({ serial }) => serial ?? []);
  const lab = await Lab.open({ ...outfit, serials });
  const tryBrowser = async (): Promise<boolean> => {
    try {
      await (await (await lab.sharedBrowsers()).rent({})).close();
      return true;
    } catch (error) {
      if (!(error instanceof StepError)) throw error;
      onNotice(messageOf(error));
      return false;
    }
  };
  const hasBrowser = outfit.web !== false && (await tryBrowser());
  await lab.phones.watch();
  const equipment: Equipment = { hasBrowser, phones: lab.phones, devices, secrets, model: outfit.model ?? MEMORY };
  return { lab, equipment };
}

function checkedSecret(name: string): string {
  // The text is not repeated, since it may be the secret itself.
  if (!isVariableName(name))
    throw new InputError("--secret takes a variable's name. Its value belongs in the environment.");
  if (name === KEY_VARIABLE || name === PASSWORD_VARIABLE) throw new InputError(`No flow may read ${name}.`);
  if (process.env[name] === undefined)
    throw new InputError(
      `${/^[A-Z_]+$/.test(name) ? name : 'A variable that --secret names'} is not set in the worker's environment.`,
    );
  return name;
}

/** There are fits only if nothing is lacking. */
export function fitsFor(needs: string[], equipment: Equipment): { lacks: string[]; fits: Fit[] } {
  const { phones } = equipment;
  const [sites, devices] = [new Map<string, SiteProfile>(), new Map<string, DeviceProfile>()];
  const profiles = (equipment.devices ?? []).filter((device) => device.file && isAtHand(device, phones));
  const anyPhones = [...profiles, ...(phones.ready.length > 0 ? [undefined] : [])];
  const has: Record<string, (name: string) => boolean> = {
    version: (name) => name === VERSION,
    model: (name) => name === equipment.model,
    secret: (name) => equipment.secrets.includes(name),
    web: () => equipment.hasBrowser,
    phone: () => anyPhones.length > 0,
    site: (name) => Boolean(own(name, loadSite, sites)),
    device(name) {
      const device = own(name, loadDevice, devices);
      if (!device || !isAtHand(device, phones)) return false;
      const isSame = ({ file, serial }: DeviceProfile): boolean =>
        file ? file === device.file : serial === device.serial && !device.server;
      return isAnyPhone(device) || (equipment.devices?.some(isSame) ?? true);
    },
  };
  const lacks = needs.filter((need) => {
    const { kind, name } = partsOfNeed(need);
    return !(Object.hasOwn(has, kind) && has[kind]?.(name));
  });
  if (lacks.length > 0) return { lacks, fits: [] };
  const needsPhone = needs.includes('phone');
  const fits = (needsPhone ? anyPhones : [undefined]).map((phone) => {
    const wants = wantsOf([...sites.values()], [...devices.values(), ...(phone ? [phone] : [])], process.env);
    return { sites, devices, phone, wants: { ...wants, anyPhone: wants.anyPhone || (needsPhone && !phone) } };
  });
  return { lacks, fits };
}

function own<Profile>(
  name: string,
  load: (name: string, fromDir: string) => Profile,
  found: Map<string, Profile>,
): Profile | undefined {
  try {
    if (!isProfilePath(name)) found.set(name, load(name, '.'));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return found.get(name);
}

/** adb connects to an address only if a profile here has it, and never on a job's word. */
function isAtHand(device: DeviceProfile, { ready, attached }: Phones): boolean {
  if (isAnyPhone(device)) return ready.length > 0;
  const { serial = '', file, avd, server } = device;
  return attached.includes(serial) || (file !== undefined && Boolean(avd || server || /:|\$\{/.test(serial)));
}
