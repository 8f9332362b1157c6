import { decodeEntities, encodeEntities } from '../screen/android/entities.js';
import { REDACTED } from './patterns.js';

const TAG = /<[^\s<>/?!](?:[^<>"']|"[^"]*"|'[^']*')*>/g;
/** Android puts a value that has a double quote between single ones. */
const ATTRIBUTE = /(\s)([\w:-]+)=(?:"([^"]*)"|'([^']*)')/g;
const WORDED = /^(text|content-desc|hint|resource-id|error|pane-title|tooltip-text|extras|state-description)$/;

/** `fields` has what stands for each field's text on the redacted screen, by the field's bounds. */
export function hideInHierarchy(
  xml: string,
  hide: (text: string) => string,
  fields: Map<string, string | undefined>,
): string {
  return xml.replace(TAG, (tag) => {
    const bounds = /\sbounds="([^"]*)"/.exec(tag)?.[1] ?? '';
    const isPassword = tag.includes(' password="true"');
    return tag.replace(ATTRIBUTE, (whole, space: string, name: string, double?: string, single?: string) => {
      const written = double ?? single;
      if (!written || !WORDED.test(name)) return whole;
      const text = decodeEntities(written);
      // A password field that has no size is not on the screen, but is still in the XML.
      const value =
        name !== 'text' ? undefined : fields.has(bounds) ? fields.get(bounds) : isPassword ? REDACTED : undefined;
      const hidden = value ?? hide(text);
      return hidden === text ? whole : `${space}${name}="${encodeEntities(hidden)}"`;
    });
  });
}
