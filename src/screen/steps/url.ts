import { filledText, reject } from './values.js';

/** `localhost:3000` and `shop.test:${PORT}` only look as if they began with a scheme. */
const SCHEME = /^(?:[a-z][a-z\d+.-]*:(?!\d{1,5}(?:[/?#]|$)|\$\{)|(?:tel|sms|mailto):)/i;
const LOCAL_HOST = /^(?:(?:[\w-]+\.)*localhost|\d+(?:\.\d+){3}|\[[\da-f:]+\]|[\w.-]+(?=:))(?::[^/?#]+)?(?:[/?#]|$)/i;
const DOMAIN = /^(?:[\w-]+\.)+(?!(?:html?|php|aspx?|jsp|ya?ml)\b)[a-z]{2,}(?:[/?#]|$)/i;

export const NOT_AN_APP_ID = "expected an Android app's id, such as com.example.shop, or an http(s) URL.";

/** An id goes to the phone's shell, so nothing else may pass for one. */
export function isAppId(text: string): boolean {
  return /^[a-z]\w*(\.[a-z]\w*)+$/i.test(text);
}

export function hasScheme(url: string): boolean {
  return SCHEME.test(url);
}

export function isWebUrl(url: string): boolean {
  return /^https?:\/\//i.test(url);
}

/** Adds the scheme that people leave out: `http` for a local host or a port, `https` for a domain. */
export function completeUrl(url: string): string {
  if (hasScheme(url)) return url;
  if (LOCAL_HOST.test(url)) return `http://${url}`;
  return DOMAIN.test(url) ? `https://${url}` : url;
}

/** A URL, or a path that is relative to one. */
export const link = filledText.transform((written, context) => {
  const url = completeUrl(written.trim());
  if (/^javascript:/i.test(url)) return reject(context, 'JavaScript is not supported.');
  if (hasScheme(url) && !url.includes('${') && !URL.canParse(url)) {
    return reject(context, 'this is not a valid URL. One looks like http://localhost:3000/cart.');
  }
  return url;
});

/** Maestro's older web flows give their URL here. */
export const appId = filledText
  .transform((written) => written.trim())
  .refine((id) => isAppId(id) || isWebUrl(id) || id.includes('${'), NOT_AN_APP_ID);
