/** Commands that go somewhere else. */
import { z } from 'zod';
import { actingStep } from './options.js';
import { completeUrl, hasScheme, link, NO_ANDROID, webAppId } from './url.js';
import { defined, filledText, flag, offOnly, plainText, refused, reject, withShortForm } from './values.js';

const withheld = plainText.refine(
  (setting) => /^(deny|unset|never)$/i.test(setting),
  'granting permissions is not supported: none is given unasked. Answer the request in a step with allow: permission.',
);

const launchApp = z
  .strictObject({
    url: link.optional().describe('By default the start URL'),
    appId: webAppId.optional().describe('The same as url'),
    clearState: flag.default(false).describe('Clears cookies and storage first'),
    stopApp: flag.default(true),
    permissions: z.record(z.string(), withheld).optional(),
    clearKeychain: offOnly('true is not supported: only iOS has a keychain. Use clearState: true.'),
    arguments: refused('"arguments" is not supported: a web app takes them in its URL.'),
    ...actingStep,
  })
  .transform(({ url, appId, permissions: _denied, clearKeychain: _off, arguments: _none, ...options }, context) => {
    if (url && appId) return reject(context, 'takes url or appId, not both.');
    return { command: 'launchApp' as const, ...defined({ appId: url ?? appId }), ...options };
  });

const openLink = z
  .strictObject({
    link,
    browser: flag.optional(),
    autoVerify: offOnly(`true is not supported. ${NO_ANDROID}`),
    ...actingStep,
  })
  .transform(({ browser: _always, autoVerify: _off, ...options }) => ({ command: 'openLink' as const, ...options }));

const switchTo = z
  .strictObject({
    site: filledText.optional().describe("A site profile's name or path"),
    url: link.optional(),
    device: refused(`"device" is not supported. ${NO_ANDROID}`),
    appId: refused(`"appId" is not supported. ${NO_ANDROID}`),
    ...actingStep,
  })
  .transform(({ device: _device, appId: _appId, ...options }, context) =>
    options.site || options.url
      ? { command: 'switchTo' as const, ...options }
      : reject(context, 'needs a site or a url.'),
  );

function siteOrUrl(place: string): { site: string } | { url: string } {
  return hasScheme(completeUrl(place)) || place.startsWith('${') ? { url: place } : { site: place };
}

export const NAVIGATION_COMMANDS = {
  launchApp: withShortForm(z.string(), (appId) => ({ appId }), launchApp).describe('Opens the start URL again'),
  openLink: withShortForm(z.string(), (link) => ({ link }), openLink).describe('Opens a URL'),
  back: z
    .strictObject(actingStep)
    .transform((options) => ({ command: 'back' as const, ...options }))
    .describe('Goes back'),
  switchTo: withShortForm(z.string(), siteOrUrl, switchTo).describe('Goes on in another site'),
};
