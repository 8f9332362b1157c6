/** @playwright/mcp with its default settings, over its own protocol. It hoists an alpha Playwright, so it lives apart. */
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';

export const PEER = '@playwright/mcp@0.0.88';
const HOME = resolve('.cache/peer');
const CLI = join(HOME, 'node_modules/@playwright/mcp/cli.js');

export interface Click {
  ms: number;
  screen: string;
}

export interface Peer {
  click(url: string, button: string): Promise<Click>;
  /** Leaves the page, whose clock or animation would otherwise slow the other side. */
  leave(): Promise<unknown>;
  close(): Promise<void>;
}

export async function startPeer(browser: string, scratch: string): Promise<Peer> {
  mkdirSync(HOME, { recursive: true });
  if (!existsSync(CLI))
    execSync(`npm install --prefix . --ignore-scripts ${PEER}`, { cwd: HOME, stdio: ['ignore', 2, 2] });
  const flags = ['--headless', '--isolated', '--no-sandbox', '--executable-path', browser];
  const server = spawn(process.execPath, [CLI, ...flags], { cwd: scratch, stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const send = (message: object): void =>
    void server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  let lastId = 0;

  async function request(method: string, params: object): Promise<string> {
    send({ id: ++lastId, method, params });
    for (;;) {
      const { id, result, error } = JSON.parse((await lines.next()).value);
      if (id !== lastId) continue;
      if (error || result.isError) throw new Error(`${PEER}: ${JSON.stringify(error ?? result)}`);
      return result.content?.[0]?.text ?? '';
    }
  }
  const tool = (name: string, input: object): Promise<string> => request('tools/call', { name, arguments: input });
  /** An action's reply links to its snapshot. */
  const withSnapshot = (reply: string): string => {
    const file = /\[Snapshot\]\((.+)\)/.exec(reply)?.[1];
    return file ? readFileSync(resolve(scratch, file), 'utf8') : reply;
  };

  await request('initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'bench', version: '1' },
  });
  send({ method: 'notifications/initialized' });
  return {
    async click(url, button) {
      const page = withSnapshot(await tool('browser_navigate', { url }));
      const target = new RegExp(`"${button}".*?\\[ref=(\\w+)\\]`).exec(page)?.[1];
      const startedAt = performance.now();
      const reply = await tool('browser_click', { element: button, target });
      const ms = performance.now() - startedAt;
      // The peer stays on the old tab, so a new one is looked at outside the timing.
      if (!/^- 1:/m.test(reply)) return { ms, screen: withSnapshot(reply) };
      await tool('browser_tabs', { action: 'select', index: 1 });
      const screen = withSnapshot(await tool('browser_snapshot', {}));
      await tool('browser_tabs', { action: 'close', index: 1 });
      return { ms, screen };
    },
    leave: () => tool('browser_navigate', { url: 'about:blank' }),
    async close() {
      await tool('browser_close', {});
      server.stdin.end();
      await once(server, 'exit');
    },
  };
}
