import { ACCOUNT, MIN_PASSWORD_LENGTH } from '../account.js';
import { html } from '../html.js';
import { productArt } from './art.js';
import type { Page } from './layout.js';

export function loginPage(refused?: { userName: string }): Page {
  const content = html`
    <section class="panel login">
      ${productArt({ shape: 'mug', glaze: '#33589c', backdrop: '#dde5f0' })}
      <form class="stack" method="post" action="/login">
        <h1>Welcome back</h1>
        <p class="muted">
          Use the name “${ACCOUNT.userName}” and any password of ${MIN_PASSWORD_LENGTH} or more characters.
        </p>
        ${refused && html`<p class="error" role="alert">That user name or password is not right.</p>`}
        <label>User name
          <input name="username" value="${refused?.userName}" autocomplete="username" autocapitalize="none">
        </label>
        <label>Password <input name="password" type="password" autocomplete="current-password"></label>
        <button class="button">Log in</button>
      </form>
    </section>`;
  return { title: 'Welcome', content };
}
