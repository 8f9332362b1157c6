/** Secrets that give themselves away by their form. */
import cardValidator from 'card-validator';

export const REDACTED = '[redacted]';

const CARD = /(?<![\w.-])(?:\d{14,19}|\d{4}(?:[ -]\d{4}){3}(?:[ -]?\d{3})?|\d{4}[ -]\d{6}[ -]\d{4,5})(?![\w-]|\.\d)/g;
const KEY =
  /\b(?:eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|(?:sk|rk)[-_](?:live|test|proj|ant)[-_][\w-]{12,}|sk-\w{20,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|xox[abprs]-[\w-]{10,}|AKIA[A-Z\d]{16}|AIza[\w-]{35})/g;
/** Names of parameters, fields and attributes whose value is a credential. */
export const CREDENTIAL_NAME =
  /token|secret|passw|pwd|csrf|xsrf|nonce|signature|session|api.?key|^(sig|sid|auth|otp|jwt|key|phpsessid)$/i;
const PARAMETER = /([?&#;])([\w.%-]{1,40})=([^&#\s"'<>]+)/g;
const NESTED_PARAMETER = /(%3F|%26|%23)([\w.-]{1,40})%3D((?:[\w.~-]|%(?!26|23))+)/gi;
const USER_INFO = /(:\/\/[^\s/:@"'<>]{1,200}:)[^\s/@"'<>]{1,200}@/g;
/** A short `code` or `key` is a coupon or a sort order. */
const SHORTEST_CODE = 16;
const WORTH_A_LOOK = /\d{4}|[=@_%]|eyJ|sk-|xox|AKIA|AIza/;

/** `hideCard` gives a card number's stand-in. */
export function hidePatterns(text: string, hideCard: (number: string) => string): string {
  if (!WORTH_A_LOOK.test(text)) return text;
  return text
    .replace(CARD, (digits) => (cardValidator.number(digits).isValid ? hideCard(digits) : digits))
    .replace(KEY, REDACTED)
    .replace(USER_INFO, `$1${REDACTED}@`)
    .replace(NESTED_PARAMETER, (whole, separator, name: string, value: string) =>
      isCredential(name, value) ? `${separator}${name}%3D${REDACTED}` : whole,
    )
    .replace(PARAMETER, (whole, separator, name: string, value: string) =>
      isCredential(name, value) ? `${separator}${name}=${REDACTED}` : whole,
    );
}

function isCredential(name: string, value: string): boolean {
  if (/^(\$\{|\[)/.test(value)) return false;
  return /^(code|key)$/i.test(name) ? value.length >= SHORTEST_CODE : CREDENTIAL_NAME.test(name);
}
