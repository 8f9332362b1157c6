import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { Redactor } from '../../src/privacy/redactor.js';

const EMAIL = /user-[a-z]{8}@example\.com/g;
const PHONE = /\+1-\d{3}-555-01\d\d/g;
const seeded = { seed: 1, numRuns: 200 };

const knowing = (secret) => {
  const redactor = new Redactor();
  redactor.secrets.add(secret, '${SECRET}');
  return redactor;
};
const hidden = (text) => new Redactor().text(text).replace(EMAIL, '<email>').replace(PHONE, '<phone>');

describe('a known secret', () => {
  test('is hidden as it is, in a URL, in JSON and in HTML', () => {
    const secrets = fc.string({ unit: 'grapheme', minLength: 1 }).map((middle) => `Zx${middle}9Qrw`);
    fc.assert(
      fc.property(secrets, (secret) => {
        const html = secret.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
        for (const form of [
          secret,
          encodeURIComponent(secret),
          new URLSearchParams({ a: secret }).toString().slice(2),
          JSON.stringify(secret).slice(1, -1),
          html,
        ]) {
          expect(knowing(secret).text(`before ${form} after`)).toBe('before ${SECRET} after');
        }
      }),
      seeded,
    );
  });

  test.for([
    ['1234', 'Your PIN is 1234', 'Your PIN is ${SECRET}'],
    ['1234', '暗証番号: 1234', '暗証番号: ${SECRET}'],
    ['1234', '1234', '${SECRET}'],
    ['1234', 'Order 1234 costs $1234.00'],
    ['1234', 'Order\n1234'],
    ['1234', 'Zip code 1234, 1234 Main Street, /items/1234'],
    ['123', 'CVC 123, room 123', 'CVC ${SECRET}, room 123'],
    ['no', 'no results, a note, no'],
    ['password', 'Forgot password?'],
    ['password123', 'Enter your password…'],
    ['Tr0ub4dor &horse9', 'Treffer: Tr0ub4dor &h…', 'Treffer: [part of a secret]…'],
    ['Tr0ub4dor &horse9', 'Tr0ub4dor..., Tr0ub4dor &horse9...', '[part of a secret]..., ${SECRET}...'],
    ['123456', 'Page 1 2 3 4 5 6 7'],
    ['123456', 'Got 123 456, not 91234567', 'Got ${SECRET}, not 91234567'],
    ['739184', '/a?q=x%3D739184&b=%20739184', '/a?q=x%3D${SECRET}&b=%20${SECRET}'],
    ['ada@gmail.com', 'From Ada@Gmail.com', 'From ${SECRET}'],
  ])('%j in %j', ([secret, text, expected = text]) => expect(knowing(secret).text(text)).toBe(expected));

  test('a text is searched no more often among many secrets than among few', () => {
    const searches = (count) => {
      const redactor = new Redactor();
      for (let one = 0; one < count; one++) redactor.secrets.add(`Tr0ub${one}x4dor &horse`, `[secret ${one}]`);
      const spies = [vi.spyOn(String.prototype, 'indexOf'), vi.spyOn(String.prototype, 'matchAll')];
      const hidden = redactor.text('For Tr0ub17x4d… see ?q=tr0ub9X4dor+%26horse');
      const calls = spies.map(({ mock }) => mock.calls.length);
      vi.restoreAllMocks();
      expect(hidden).toBe('For [part of a secret]… see ?q=[secret 9]');
      return calls;
    };
    expect(searches(400)).toEqual(searches(40));
  });

  test('a token from a URL is hidden where it later stands alone', () => {
    const redactor = new Redactor();
    redactor.text('/cb?access_token=Zq81kLmn0p2%2Fx');
    expect(redactor.text('Copy Zq81kLmn0p2/x now')).toBe('Copy [redacted] now');
  });
});

test.for([
  ['Card 4242 4242 4242 4242.', 'Card [card number].'],
  ['Card #5555555555554444 123', 'Card #[card number] 123'],
  ['2027 4242 4242 4242 4242', '2027 [card number]'],
  ['3782 822463 10005', '[card number]'],
  ['To DE89 3704 0044 0532 0130 00 today', 'To [IBAN] today'],
  ['gb82west12345698765432, FR14 2004 1010 0505 0001 3M02 606', '[IBAN], [IBAN 2]'],
  ['/cb?access_token=abc123&page=2', '/cb?access_token=[redacted]&page=2'],
  ['/in?next=%2Fa%3Ftoken%3Dabc123%26b%3D1', '/in?next=%2Fa%3Ftoken%3D[redacted]%26b%3D1'],
  ['/reset-password/9f8e7d6c5b4a39281706f5e4', '/reset-password/[redacted]'],
  ['https://me:hunter2@example.com/', 'https://me:[redacted]@example.com/'],
  [`Key sk-${'a1'.repeat(16)}`, 'Key [redacted]'],
  ['Authorization: Bearer 8fj3kd92mfk48dj2', 'Authorization: Bearer [redacted]'],
  ['Cookie: theme=dark; id=a3fWa', 'Cookie: [redacted]'],
  ['theme=dark; connect.sid=s%3Aabc', 'theme=dark; connect.sid=[redacted]'],
  ['{"api_key": "9f8e7d6c5b4a39281706"}', '{"api_key": "[redacted]"}'],
  ['Your verification code is 482913.', 'Your verification code is [one-time code].'],
  ['G-482913 is your Google verification code', 'G-[one-time code] is your Google verification code'],
  ['您的验证码是4829，五分钟内有效', '您的验证码是[one-time code]，五分钟内有效'],
  ['Ihr Bestätigungscode lautet 482 913', 'Ihr Bestätigungscode lautet [one-time code]'],
  ['인증번호 [517390]를 입력해주세요', '인증번호 [[one-time code]]를 입력해주세요'],
  ['رمز التحقق الخاص بك هو ٨٤٢٩١٧', 'رمز التحقق الخاص بك هو [one-time code]'],
  [
    'Votre code est 420873. Use 730581 to verify it',
    'Votre code est [one-time code]. Use [one-time code 2] to verify it',
  ],
  [
    'Use this verification code. It lasts 10 minutes.\n391 847',
    'Use this verification code. It lasts 10 minutes.\n[one-time code]',
  ],
  [
    'Backup codes\nKeep them safe.\n8f3k-29dm\nqwer-tyui\nDownload',
    'Backup codes\nKeep them safe.\n[one-time code]\n[one-time code 2]\nDownload',
  ],
  ['Enter this key:\nJBSW Y3DP EHPK 3PXP', 'Enter this key:\n[secret]'],
  ['API keys\nCopy it now.\nacme_7Hq2Lp9Xz4Vb8Nm3Kd', 'API keys\nCopy it now.\n[secret]'],
  ['Contraseña temporal: Nube-7741x', 'Contraseña temporal: [password]'],
  ['Wi-Fi password: correct horse', 'Wi-Fi password: [password]'],
  ['電話番号：０３－５８２７－４９１６', '電話番号：<phone>'],
  ['CVV\n737', 'CVV\n[security code]'],
  ['Log in with password hunter2!x, then buy', 'Log in with password [password], then buy'],
  ["Write to Sinéad.O'Neil+x@mail.co.uk.", 'Write to <email>.'],
  ['请联系li@qq.com获取', '请联系<email>获取'],
  ['иван@почта.рф', '<email>'],
  ['mailto:ada@example.com?cc=Bo%20bo%2Bx%40gmail.com', 'mailto:<email>?cc=Bo%20<email>'],
  ['(415) 555-2671, 415.555.2671 or 1-800-555-1234', '<phone>, <phone> or <phone>'],
  ['Ring 2 415-555-2671 10:30', 'Ring 2 <phone> 10:30'],
  ['(+44 20 7946 0958)', '(<phone>)'],
  ['+49 (0)30 12345678, 06 12 34 56 78, 090-1234-5678', '<phone>, <phone>, <phone>'],
  ['(11) 91234-5678 · 8 (912) 345-67-89 · 138 1234 5678', '<phone> · <phone> · <phone>'],
  ['手机号：13812345678', '手机号：<phone>'],
  ['tel:4155552671 /a?to=%2B14155552671', 'tel:<phone> /a?to=<phone>'],
  ['Teléfono\n612 345 678', 'Teléfono\n<phone>'],
])('%j is hidden by its form', ([text, expected]) => expect(hidden(text)).toBe(expected));

test.for([
  'Order 1234567890123456',
  'Order #4242424242424242',
  'Order 415-555-2671, invoice no. 0123-456789',
  '112-1234567-1234567, 028-1234567-1234567, ORD-415-555-2671',
  '2027-01-02 10:30, 02.01.2027 14:05, 01/02/2027, 20270102, 1767225600',
  '/search?q=password+reset+token&code=SPRING&session_date=2027-01-02',
  '/auth/how-to-sign-in-with-2-steps',
  '$1,299.00, 1 299 000 ₽, +1 234 567,89 €, +33 612 345 678 €, 0.123456789',
  'Phone\n1 299 000',
  'iPhone 15 128 256 512',
  'ISBN 978-0-306-40615-7, 02134-1234, 192.168.100.200, v10.0.19045.3803, 37.774929, -122.419416',
  'logo@2x.png, react@18.2.0, @ada, ssh://git@example.com/a',
  'Password: required. Password must have 8-20 characters. Password changed 2027-01-02',
  'Your promo code is 2468. Error code: 5001. Confirmation code: ABC123',
  'Enter the verification code\n2027 Example Inc.',
  'AB12 CDEF 3456 7890 12',
  'Order number 4000 0123 4567 89, sizes 08 10 12 14 16',
  'The verification code expires in 3000 seconds. Pin 2048 to board',
  'Password: required',
  'API key\nstaging-server-number-2',
  'Visa ending in 4242, •••• •••• •••• 4242',
])('%j stays', (text) => expect(new Redactor().text(text)).toBe(text));

describe('stand-ins', () => {
  const under = (key, text) => new Redactor({ SHADOWLAB_REDACTION_KEY: key.repeat(16) }).text(text);

  test('are the same under one key, however a contact is written, and differ under another', () => {
    for (const spellings of [
      ['ada@gmail.com', 'Ada@GMAIL.com', 'ada%40gmail.com'],
      ['(415) 555-2671', '+1 415 555 2671', '+14155552671', '1-415-555-2671'],
      ['020 7946 0958', '+44 20 7946 0958', '0044 20 7946 0958'],
    ]) {
      expect(new Set(spellings.map((text) => under('a', text))).size).toBe(1);
      expect(under('b', spellings[0])).not.toBe(under('a', spellings[0]));
    }
  });

  test('each lead back to their own contact, even among thousands', () => {
    const redactor = new Redactor();
    const contacts = Array.from({ length: 3000 }, (_, n) => `+44 20 7946 ${String(n).padStart(4, '0')}, p${n}@x.org`);
    expect(contacts.map(redactor.text).map(redactor.reveal)).toEqual(contacts);
  });

  test('redacting twice changes nothing more', () => {
    const word = fc.constantFrom(
      ...[
        'ada@gmail.com',
        '(415) 555-2671',
        '4242424242424242',
        '?token=abc12345x',
        'PIN: 7391',
        'Tel.',
        'Order',
        '12',
      ],
      ...['DE89370400440532013000', '$5.00', 'verification code', '482913', 'example', 'a'],
    );
    fc.assert(
      fc.property(fc.array(word), fc.constantFrom(' ', '\n', ', '), (words, gap) => {
        const redactor = knowing('example');
        const once = redactor.text(words.join(gap));
        expect(redactor.text(once)).toBe(once);
      }),
      seeded,
    );
  });
});

test('words and prices are never touched', () => {
  const word = fc.oneof(
    fc.stringMatching(/^[A-Za-z]{1,12}$/),
    fc
      .integer({ min: 0, max: 1e11 })
      .map((cents) => (cents / 100).toLocaleString('de', { style: 'currency', currency: 'EUR' })),
    fc.date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true }).map((date) => date.toISOString()),
  );
  fc.assert(
    fc.property(fc.array(word), (words) => {
      expect(new Redactor().text(words.join(' '))).toBe(words.join(' '));
    }),
    seeded,
  );
});
