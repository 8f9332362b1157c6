import { dirname } from 'node:path';
import { readSite, type SiteProfile } from '../../config/site.js';
import { isPageUrl, NOT_A_PAGE_URL, PORT_VARIABLE } from '../../config/site-schema.js';
import { findSite } from '../../config/site-search.js';
import { joinUrl } from '../../config/start-url.js';
import type { Located } from '../../config/yaml/located.js';
import type { Mistakes } from '../../config/yaml/source.js';
import { isWebUrl, NO_ANDROID } from '../../screen/steps/url.js';
import { defined } from '../../screen/steps/values.js';
import type { Flow } from './flow.js';
import type { Scope } from './scope.js';
import { headerSchema } from './syntax.js';

const ANY_PORT = '3000';

export interface Header {
  name?: string;
  goal?: string;
  url?: string;
  site?: string;
  env: Record<string, string>;
  /** The variables that the file's commands see. It is there even if the header has mistakes. */
  scope: Scope;
}

export function readHeader(header: Located, outer: Scope): Header {
  for (const name of [header.at('public').value].flat()) if (typeof name === 'string') outer.publicNames.add(name);
  const scope = outer.with(header.at('env'));
  const { name, goal, url, appId, site, env } = header.read(headerSchema) ?? {};
  if (url && appId) header.at('appId').reportKey('Give url or appId, not both.');
  for (const key of ['goal', 'site']) scope.reportUnset(header.at(key));
  return { ...defined({ name, goal, url: url ?? appId, site }), env: env ?? {}, scope };
}

/** Where a flow starts. With a site, a `url` takes the place of the profile's own. */
export function readTarget(located: Located, header: Header, mistakes: Mistakes): Flow['target'] {
  if (['url', 'appId', 'site'].every((key) => located.at(key).value === undefined) && !hasMistakes(located)) {
    located.report(
      'The flow does not say where to start. Begin it with "url: http://localhost:3000" or "site: NAME", then "---". ' +
        'A subflow needs neither, but belongs in a folder below the flows.',
    );
  }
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
  const isAppId = owner.at('url').value === undefined;
  const located = typeof owner.value === 'string' ? owner : owner.at(isAppId ? 'appId' : 'url');
  scope.reportUnset(located);
  const value = scope.peek(url, located);
  if (value === undefined) return;
  if (isAppId && !isWebUrl(value)) located.report(`appId: its value is not an http(s) URL. ${NO_ANDROID}`);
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
  const found = findSite(nameOrPath, dirname(located.source.file));
  return 'file' in found ? readSite(found.file, mistakes) : located.report(found.problem);
}
