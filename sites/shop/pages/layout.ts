import { type Html, html } from '../html.js';

export interface Page {
  title: string;
  content: Html;
  /** The name of a file in `client/`, without its extension. */
  script?: string;
}

interface Navigation {
  path: string;
  cartCount: number;
}

/** Without `navigation`, the page is one for a visitor who is not logged in. */
export function layout(page: Page, navigation?: Navigation): Html {
  const content = html`
    <header class="masthead">
      <a class="brand" href="/">Little Kiln</a>
      ${navigation && navigationBar(navigation)}
    </header>
    <main>${page.content}</main>
    <footer>A demo shop. Nothing is really sold.</footer>`;
  return bareDocument({ ...page, content }, 'site');
}

export function bareDocument({ title, content, script }: Page, bodyClass: string): Html {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>${title} · Little Kiln</title>
        <link rel="icon" href="data:,">
        <link rel="stylesheet" href="/assets/shop.css">
        ${script && html`<script type="module" src="/assets/${script}.js"></script>`}
      </head>
      <body class="${bodyClass}">${content}</body>
    </html>`;
}

function navigationBar({ path, cartCount }: Navigation): Html {
  const link = (href: string, label: string) =>
    html`<a href="${href}" ${href === path && html`aria-current="page"`}>${label}</a>`;
  return html`
    <nav aria-label="Main">
      ${link('/', 'Shop')} ${link('/orders', 'Orders')} ${link('/account', 'Account')}
      ${link('/cart', `Cart (${cartCount})`)}
    </nav>`;
}
