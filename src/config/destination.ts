import { InputError } from '../errors.js';
import type { Platform } from '../screen/screen.js';
import { isAppId, isWebUrl, NOT_AN_APP_ID } from '../screen/steps/url.js';
import { ATTACHED_DEVICE, type DeviceProfile, loadDevice } from './device.js';
import type { SiteProfile } from './site.js';
import { profileFor } from './start-url.js';

/** Where a session starts or switches to, as a user names it. */
export interface Place {
  url?: string;
  site?: string | SiteProfile;
  appId?: string;
  device?: string | DeviceProfile;
}

export type Destination =
  | { platform: 'web'; site: SiteProfile }
  /** Without an app, whatever the device shows is recorded. */
  | { platform: 'android'; device: DeviceProfile; appId?: string };

/** Undefined while the `appId` holds a variable, or nothing is named. */
export function platformOf({ url, site, appId, device }: Place): Platform | undefined {
  if (url !== undefined || site !== undefined || isWebUrl(appId ?? '')) return 'web';
  return (appId === undefined ? device : isAppId(appId)) ? 'android' : undefined;
}

/** `usualDevice` is for an app that names none. As in Maestro's older flows, a URL may be given as the `appId`. */
export function destinationOf(place: Place, usualDevice: Place['device'] = ATTACHED_DEVICE): Destination {
  const { site, appId, device = usualDevice } = place;
  if (appId !== undefined && (place.url !== undefined || site !== undefined))
    throw new InputError('Give an appId, or a url or a site, not both.');
  const url = appId !== undefined && isWebUrl(appId) ? appId : place.url;
  if (url !== undefined || site !== undefined) return { platform: 'web', site: profileFor({ site, url }) };
  if (appId === undefined && place.device === undefined)
    throw new InputError('A session needs a url or a site, or an appId or a device.');
  if (appId !== undefined && !isAppId(appId)) throw new InputError(`appId: ${NOT_AN_APP_ID}`);
  return {
    platform: 'android',
    device: typeof device === 'string' ? loadDevice(device, process.cwd()) : device,
    appId,
  };
}

/** What a recording is of. */
export function namesOf(destination: Destination): { name: string; app: string } {
  if (destination.platform === 'android') {
    const name = destination.appId ?? destination.device.name;
    return { name, app: name };
  }
  const { name, file, url } = destination.site;
  return { name, app: file ? name : url };
}
