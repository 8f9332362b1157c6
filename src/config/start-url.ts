import { InputError } from '../errors.js';
import { completeUrl } from '../screen/steps/url.js';
import { loadSite, type SiteProfile } from './site.js';
import { isPageUrl } from './site-schema.js';

/** The profile for a site, for a bare URL, or for a site opened at another URL. One of the two is given. */
export function profileFor({ site, url }: { site?: string | SiteProfile; url?: string }): SiteProfile {
  const profile = typeof site === 'string' ? loadSite(site, process.cwd()) : site;
  if (url === undefined) return profile as SiteProfile;
  if (profile) return { ...profile, url: joinUrl(profile.url, completeUrl(url)) };
  const full = completeUrl(url);
  if (!isPageUrl(full))
    throw new InputError(`${JSON.stringify(url)} is not a full URL, such as http://localhost:3000.`);
  return { name: new URL(full).host || 'page', url: full };
}

/** `new URL` would choke on `${PORT}`, and escape the other variables. */
export function joinUrl(base: string, url: string): string {
  if (/^([a-z][a-z\d+.-]*:|\$\{)/i.test(url)) return url;
  const [, origin = '', path = '', query = ''] = /^([^/]*\/\/[^/?#]*)?([^?#]*)([^#]*)/.exec(base) ?? [];
  if (url.startsWith('/')) return origin + url;
  if (url.startsWith('#')) return origin + path + query + url;
  if (url.startsWith('?')) return origin + path + url;
  return origin + (path.slice(0, path.lastIndexOf('/') + 1) || '/') + url;
}
