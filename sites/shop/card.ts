export interface Card {
  number: string;
  expiry: string;
  securityCode: string;
}

const TEST_CARD_NUMBER = '4242424242424242';

/** The expiry is checked for its form only, so that a saved flow never goes out of date. */
export function findCardProblem({ number, expiry, securityCode }: Card): string | undefined {
  if (number.replaceAll(' ', '') !== TEST_CARD_NUMBER) return 'Declined. The test card is 4242, four times over.';
  if (!/^(0[1-9]|1[0-2]) *\/? *\d\d$/.test(expiry.trim())) return 'Enter the expiry as MM/YY.';
  if (!/^\d{3,4}$/.test(securityCode)) return 'Enter the 3 digits from the back of the card.';
  return undefined;
}
