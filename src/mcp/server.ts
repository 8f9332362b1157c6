import { Console } from 'node:console';
import { once } from 'node:events';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { VERSION } from '../config/release.js';
import { Calls } from './calls.js';
import { Desk, type DeskOptions } from './desk.js';
import { Person } from './person.js';
import { declareTools, INSTRUCTIONS } from './tools.js';

export interface ServerOptions extends Omit<DeskOptions, 'ask'> {
  /** How long the person has to answer. Without it, nobody is asked. */
  askTimeoutMs?: number;
  replyWithinMs?: number;
}

/** Serves on standard input and output until the client goes or `stop` aborts. Then nothing is left open. */
export async function serve(options: ServerOptions, stop: AbortSignal): Promise<void> {
  // Standard output is the protocol's alone, whatever a package may log.
  globalThis.console = new Console(process.stderr);
  const mcp = new McpServer({ name: 'shadowlab', version: VERSION }, { instructions: INSTRUCTIONS });
  const gone = new AbortController();
  const ending = AbortSignal.any([stop, gone.signal]);
  const ended = once(ending, 'abort');
  const person = new Person(mcp.server, options.askTimeoutMs);
  const awaited = (): string => (person.isBeingAsked ? "the user's answer" : 'the app or the world model');
  const calls = new Calls(ending, awaited, options.replyWithinMs);
  const desk = new Desk({ ...options, ask: (question) => person.ask(question, calls.signal) }, person, ending);
  declareTools(mcp, desk, calls, options.offer);

  const leave = (): void => gone.abort();
  mcp.server.onclose = leave;
  // The error may quote a message, and with it what was typed.
  mcp.server.onerror = ({ name }) => options.log(`A message of the client could not be handled (${name}).`);
  // The transport does not notice that its streams have ended.
  process.stdin.on('end', leave).on('close', leave);
  process.stdout.on('error', leave);
  await mcp.connect(new StdioServerTransport());

  await ended;
  try {
    await calls.whenIdle();
    await desk.close();
  } finally {
    await mcp.close();
    process.stdin.destroy();
  }
}
