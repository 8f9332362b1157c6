import type { Element } from '../screen/screen.js';

export type SecretKind = 'password' | 'card number' | 'security code' | 'one-time code' | 'secret';

/** By `autocomplete`, then by the words in a field's name, id and label. */
const SIGNS: [SecretKind, autocomplete: RegExp | undefined, words: RegExp][] = [
  [
    'card number',
    /cc-number/,
    /\b(card ?(number|no|num)|cc ?(number|num)|credit card$)\b|卡号|カード番号|카드 ?번호|kartennummer|n[uú]m[eé]ro (de (la )?|do |della )?(tarjeta|carte|cartão|carta)|номер карты|رقم البطاقة/i,
  ],
  [
    'security code',
    /cc-csc/,
    /\b(cvv2?|cvc2?|csc|security code)\b|安全码|セキュリティコード|보안 ?코드|prüfnummer|cryptogramme/i,
  ],
  [
    'one-time code',
    /one-time-code/,
    /\b(otp|totp|2fa|mfa|(one time|verification|authentication|sms|recovery) code)\b|验证码|認証コード|인증 ?번호/i,
  ],
  [
    'password',
    /-password/,
    /\b(password|passwd|pwd|passcode|passphrase|pin(?! code| name)|passwort|contraseña|senha|mot de passe)\b|密码|パスワード|비밀번호|пароль|كلمة المرور/i,
  ],
  ['secret', undefined, /\b(api key|secret( key| answer)?$|access token|auth token|private key|iban|ssn)\b/i],
];

/** What kind of secret a field is for, if any. `caption` is the text before a field that has no name. */
export function secretKindOf(element: Element, caption?: string): SecretKind | undefined {
  if (!element.editable && element.inputType !== 'password' && element.role !== 'textbox') return undefined;
  const { autocomplete = '', fieldName, id, name, placeholder } = element;
  const words = [fieldName, id, name ?? caption, placeholder].map((text) => spaced(text ?? ''));
  const sign =
    SIGNS.find(([, hint]) => hint?.test(autocomplete)) ??
    SIGNS.find(([, , pattern]) => words.some((text) => pattern.test(text)));
  return sign?.[0] ?? (element.inputType === 'password' ? 'password' : undefined);
}

/** The secret that a text asks for, as "Enter password" does. A secret itself rarely has a space, or is that word. */
export function kindAskedFor(text: string): SecretKind | undefined {
  return /\s|^[\p{L}.…:*]+$/u.test(text) ? SIGNS.find(([, , words]) => words.test(text))?.[0] : undefined;
}

function spaced(identifier: string): string {
  return identifier.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[_\-[\].]+/g, ' ');
}
