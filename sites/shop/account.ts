export const ACCOUNT = {
  userName: 'demo',
  displayName: 'Demo account',
  address: '1 Example Street, Sampletown',
  savedCard: 'Mastercard ending 4444',
};

export const MIN_PASSWORD_LENGTH = 8;

/** Any long enough password passes, so that a flow can bring a secret of its own. */
export function acceptsLogin(userName: string, password: string): boolean {
  return userName.trim().toLowerCase() === ACCOUNT.userName && password.length >= MIN_PASSWORD_LENGTH;
}
