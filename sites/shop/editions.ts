/** Everything that a release changes. The same flows pass on every edition. */
export interface Edition {
  /** In cents, by product id, in place of the list price. */
  newPrices: Record<string, number>;
  shippingCents: number;
  promotion?: { headline: string; detail: string };
  dispatchNote: string;
  thanks: { heading: string; message: string; nextSteps: string[] };
}

export const editions = {
  original: {
    newPrices: {},
    shippingCents: 0,
    dispatchNote: 'In stock. Ships free in 2 days.',
    thanks: {
      heading: 'Thank you',
      message: 'Your payment was successful. We are wrapping your order now.',
      nextSteps: [],
    },
  },
  changed: {
    newPrices: { 'blue-mug': 2800, 'sand-mug': 1900, 'moss-mug': 2100, 'espresso-cup': 1400 },
    shippingCents: 450,
    promotion: { headline: 'Fresh from the autumn firing', detail: 'New prices on mugs and cups, while they last.' },
    dispatchNote: 'Only a few left. Ships in 5 days.',
    thanks: {
      heading: 'Thank you, it is all yours',
      message: 'Payment received. Here is what happens next.',
      nextSteps: ['We check every piece', 'We pack it in paper', 'It ships in 5 days'],
    },
  },
} satisfies Record<string, Edition>;

export type EditionName = keyof typeof editions;

export function isEditionName(name: string): name is EditionName {
  return Object.hasOwn(editions, name);
}
