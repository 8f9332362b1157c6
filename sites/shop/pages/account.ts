import { ACCOUNT } from '../account.js';
import { html } from '../html.js';
import { fact } from './facts.js';
import type { Page } from './layout.js';
import { notice } from './notice.js';

export function accountPage(): Page {
  const content = html`
    <div class="narrow stack">
      <h1>${ACCOUNT.displayName}</h1>
      <section class="panel stack">
        <h2>Your details</h2>
        <dl class="facts">
          ${fact('User name', ACCOUNT.userName)} ${fact('Address', ACCOUNT.address)}
          ${fact('Saved card', ACCOUNT.savedCard)}
        </dl>
        <form method="post" action="/logout"><button class="button secondary">Log out</button></form>
      </section>
      <section class="panel stack">
        <h2>Leaving us?</h2>
        <p class="muted">Your orders and your saved card go with the account. This cannot be undone.</p>
        <form id="delete-account" method="post" action="/account/delete">
          <button class="button danger">Delete my account</button>
        </form>
      </section>
    </div>`;
  return { title: 'Your account', content, script: 'account' };
}

export function goodbyePage(): Page {
  const content = notice('Your account has been deleted', 'We are sorry to see you go.', 'Back to the start');
  return { title: 'Goodbye', content };
}
