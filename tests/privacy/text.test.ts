import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Redactor } from '../../src/privacy/redactor.js';

const knowing = (secret) => {
  const redactor = new Redactor();
  redactor.secrets.add(secret, '${SECRET}');
  return redactor;
};

test('a secret is hidden as it is, in a URL, in JSON and in HTML', () => {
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
    { seed: 1, numRuns: 200 },
  );
});

test.for([
  ['Your PIN is 1234', 'Your PIN is ${SECRET}'],
  ['1234', '${SECRET}'],
  ['Order 1234 costs $1234.00', 'Order 1234 costs $1234.00'],
])('a short secret in %j', ([text, hidden]) => expect(knowing('1234').text(text)).toBe(hidden));

test.for([
  ['Card 4242 4242 4242 4242.', 'Card [card number].'],
  ['/cb?access_token=abc123&page=2', '/cb?access_token=[redacted]&page=2'],
  ['https://me:hunter2@example.com/', 'https://me:[redacted]@example.com/'],
  [`Key sk-${'a1'.repeat(16)}`, 'Key [redacted]'],
])('%j is hidden by its form', ([text, hidden]) => expect(new Redactor().text(text)).toBe(hidden));

test.for(['Order 1234567890123456', '2027-01-02 10:30', '/search?q=blue+mug&code=SPRING', '$1,299.00'])(
  '%j stays',
  (text) => {
    expect(new Redactor().text(text)).toBe(text);
  },
);
