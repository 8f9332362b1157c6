import type { Page } from 'playwright';

/** Watches a page with Playwright alone. */
export class Witness {
  readonly errors: string[] = [];
  readonly outsideRequests: string[] = [];

  constructor(readonly page: Page) {
    page.on('pageerror', ({ message }) => this.errors.push(message));
    page.on('request', (request) => {
      const { protocol, hostname, href } = new URL(request.url());
      if (protocol.startsWith('http') && hostname !== '127.0.0.1') this.outsideRequests.push(href);
    });
  }

  async snapshot(): Promise<string> {
    // A headless browser draws only on demand, and `:hover` follows a change of layout only with the next frame.
    await this.page.evaluate('new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))');
    return this.page.ariaSnapshot({ mode: 'ai' });
  }
}
