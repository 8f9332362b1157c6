/** Works on HTML as a browser serialises it: attributes in double quotes, and no bare `<` outside scripts and styles. */
import { CREDENTIAL_NAME, REDACTED } from './patterns.js';
import { secretKindOf } from './secret-fields.js';

const SCRIPT = /(<(script|noscript)\b[^>]*>)[\s\S]*?<\/\2>/g;
/** The frame is stored by itself. */
const SRCDOC = / srcdoc="[^"]*"/g;
const JSON_PROPERTY = /(&quot;([\w-]{1,40})&quot;: ?&quot;)[^&"]+/g;
const TEXTAREA = /(<textarea\b(?:[^>"]|"[^"]*")*>)[^<]+/g;
const FIELD = /<(?:input|meta)\b(?:[^>"]|"[^"]*")*>/g;
const ATTRIBUTE = / ([\w:-]+)="([^"]*)"/g;
const DATA_ATTRIBUTE = / (data-[\w-]+|nonce)="[^"]+"/g;

/** Scripts lose their text, which is where pages keep their tokens and their state. */
export function hideInHtml(html: string, hide: (text: string) => string): string {
  const emptied = html
    .replace(SRCDOC, ' srcdoc=""')
    .replace(SCRIPT, '$1</$2>')
    .replace(JSON_PROPERTY, (whole, start: string, name: string) =>
      CREDENTIAL_NAME.test(name) ? start + REDACTED : whole,
    )
    .replace(FIELD, (tag) => (holdsSecret(tag) ? tag.replace(/ (value|content)="[^"]+"/, ` $1="${REDACTED}"`) : tag))
    .replace(TEXTAREA, (whole, tag: string) => (holdsSecret(tag) ? tag + REDACTED : whole))
    .replace(DATA_ATTRIBUTE, (whole, name: string) => (CREDENTIAL_NAME.test(name) ? ` ${name}="${REDACTED}"` : whole));
  return hide(emptied);
}

function holdsSecret(tag: string): boolean {
  const attributes = new Map([...tag.matchAll(ATTRIBUTE)].map(([, name, value]) => [name, value]));
  const [type, name] = [attributes.get('type')?.toLowerCase(), attributes.get('name')];
  if (tag.startsWith('<meta')) return CREDENTIAL_NAME.test(name ?? '');
  if (type === 'hidden') return true;
  const facts = {
    inputType: type,
    fieldName: name,
    id: attributes.get('id'),
    autocomplete: attributes.get('autocomplete'),
  };
  return (
    !/^(submit|button|checkbox|radio)$/.test(type ?? '') &&
    secretKindOf({ depth: 0, role: 'textbox', ...facts }) !== undefined
  );
}
