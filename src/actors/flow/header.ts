import { dirname } from 'node:path';
import { type DeviceProfile, loadDevice } from '../../config/device.js';
import { findProfile } from '../../config/profile-search.js';
import { readSite, type SiteProfile } from '../../config/site.js';
import { isPageUrl, NOT_A_PAGE_URL, PORT_VARIABLE } from '../../config/site-schema.js';
import { joinUrl } from '../../config/start-url.js';
import type { Located } from '../../config/yaml/located.js';
import type { Mistakes } from '../../config/yaml/source.js';
import { InputError } from '../../errors.js';
import { isAppId, isWebUrl, NOT_AN_APP_ID } from '../../screen/steps/url.js';
import { defined } from '../../screen/steps/values.js';
import type { Flow } from './flow.js';
import type { Scope } from './scope.js';
import { headerSchema } from './syntax.js';

const ANY_PORT = '3000';

export interface Header {
  name?: string;
  goal?: string;
  /** The `url`, or else the `appId`. */
  url?: string;
  site?: string;
  device?: string;
  env: Record<string, string>;
  /** The variables that the file's commands see. It is there even if the header has mistakes. */
  scope: Scope;
}

export function readHeader(header: Located, outer: Scope): Header {
  for (const name of [header.at('public').value].flat()) if (typeof name === 'string') outer.publicNames.add(name);
  const scope = outer.with(header.at('env'));
  const { name, goal, url, appId, site, device, env } = header.read(headerSchema) ?? {};
  if (url && appId) header.at('appId').reportKey('Give url or appId, not both.');
  for (const key of ['goal', 'site', 'device']) scope.reportUnset(header.at(key));
  return { ...defined({ name, goal, url: url ?? appId, site, device }), env: env ?? {}, scope };
}

/** Where a flow starts. `--device` takes the place of the header's. */
export function readTarget(
  located: Located,
  header: Header,
  mistakes: Mistakes,
  given?: DeviceProfile,
): Flow['target'] {
  const isUnset = (key: string): boolean => located.at(key).value === undefined;
  if (['url', 'appId', 'site', 'device'].every(isUnset) && !given && !hasMistakes(located)) {
    located.report(
      'The flow does not say where to start. Begin it with "url: http://localhost:3000", "site: NAME" or ' +
        '"appId: com.example.shop", then "---". A subflow needs none, but belongs in a folder below the flows.',
    );
  }
  const device =
    given ??
    (header.device === undefined ? undefined : resolveDevice(header.device, located.at('device'), header.scope));
  const { url, scope } = header;
  if (url === undefined || !isUnset('url') || !isAppId(scope.peek(url, located) ?? ''))
    return { ...readSiteTarget(located, header, mistakes), ...defined({ device }) };
  if (!isUnset('site'))
    located.at('site').reportKey('Give site or appId, not both. A flow changes over with switchTo.');
  return defined({ appId: url, device });
}

/** With a site, a `url` takes the place of the profile's own. */
function readSiteTarget(located: Located, header: Header, mistakes: Mistakes): Flow['target'] {
  const site =
    header.site === undefined ? undefined : resolveSite(header.site, located.at('site'), header.scope, mistakes);
  if (header.site !== undefined && !site) return {};
  if (header.url === undefined) return defined({ site });
  const url = site ? joinUrl(site.url, header.url) : header.url;
  const scope = header.scope.inner();
  if (site?.start) scope.declare(PORT_VARIABLE, ANY_PORT);
  checkStartUrl(url, located, scope);
  return site ? { site: { ...site, url } } : { url };
}

function hasMistakes(header: Located): boolean {
  return !headerSchema.safeParse(header.value).success;
}

export function checkStartUrl(url: string, owner: Located, scope: Scope): void {
  const isUnderAppId = owner.at('url').value === undefined;
  const located = typeof owner.value === 'string' ? owner : owner.at(isUnderAppId ? 'appId' : 'url');
  scope.reportUnset(located);
  const value = scope.peek(url, located);
  if (value === undefined || (isUnderAppId && isAppId(value))) return;
  if (isUnderAppId && !isWebUrl(value)) located.report(`appId: with its variables filled in, ${NOT_AN_APP_ID}`);
  else if (!isPageUrl(value)) {
    const hint = url.startsWith('/') ? ' A path needs a site beside it.' : '';
    located.report(`url: ${url.includes('${') ? 'with its variables filled in, ' : ''}${NOT_A_PAGE_URL}${hint}`);
  }
}

export function resolveSite(
  written: string,
  located: Located,
  scope: Scope,
  mistakes: Mistakes,
): SiteProfile | undefined {
  const nameOrPath = scope.fill(written, located);
  if (nameOrPath === undefined) return undefined;
  const found = findProfile('site', nameOrPath, dirname(located.source.file));
  return 'file' in found ? readSite(found.file, mistakes) : located.report(found.problem);
}

export function resolveDevice(written: string, located: Located, scope: Scope): DeviceProfile | undefined {
  const nameOrSerial = scope.fill(written, located);
  if (nameOrSerial === undefined) return undefined;
  try {
    return loadDevice(nameOrSerial, dirname(located.source.file));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return located.report(`device: ${error.message}`);
  }
}
