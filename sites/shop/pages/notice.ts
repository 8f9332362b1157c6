import { type Html, html } from '../html.js';

/** A whole page that only says one thing and leads back to the shop. */
export function notice(heading: string, message: string, linkLabel = 'Browse the shop'): Html {
  return html`
    <section class="panel notice">
      <h1>${heading}</h1>
      <p class="muted">${message}</p>
      <a class="button" href="/">${linkLabel}</a>
    </section>`;
}
