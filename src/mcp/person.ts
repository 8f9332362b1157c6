/** Puts the guard's stops to the person behind the client, through elicitation. Only a plain yes lets one through. */
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { ErrorCode, McpError } from '@modelcontextprotocol/sdk/types.js';
import { amountsIn } from '../guard/words/tokens.js';
import type { Answer } from '../recording/format.js';
import { describeAction } from '../screen/action.js';
import { parseScreen } from '../screen/parse.js';
import { shortened } from '../screen/shortened.js';
import type { Question } from '../session/guarding/question.js';

const AMOUNTS_SHOWN = 8;
const LINE_LENGTH = 300;

export class Person {
  /** Why the latest stop was not let through, for the agent. */
  refusal = '';
  isBeingAsked = false;

  constructor(
    private readonly server: Server,
    /** Undefined if nobody is to be asked. */
    private readonly timeoutMs: number | undefined,
  ) {}

  /** The question is withdrawn when `signal` aborts. */
  async ask(question: Question, signal: AbortSignal): Promise<Answer | undefined> {
    const { server, timeoutMs: timeout } = this;
    const needs = question.needs.join(' and ');
    if (timeout === undefined || !server.getClientCapabilities()?.elicitation?.form) {
      const cause = timeout === undefined ? 'The server runs with --no-ask' : 'This client has no elicitation';
      const options = question.needs.map((name) => `--allow ${name}`).join(' ');
      this.refusal = `${cause}, so the user cannot be asked. They can start the server with ${options}.`;
      return undefined;
    }
    this.isBeingAsked = true;
    try {
      // The official client ignores the withdrawal of a request whose id is 0, so a ping takes that id.
      server.ping().catch(() => {});
      // Some clients accept a form without fields by themselves.
      const confirm = { type: 'boolean', title: `Allow ${needs} this once`, default: false } as const;
      const { action, content } = await server.elicitInput(
        {
          message: questionText(question),
          requestedSchema: { type: 'object', properties: { confirm }, required: ['confirm'] },
        },
        { timeout, signal },
      );
      if (action === 'accept' && content?.confirm === true) return 'allow';
      this.refusal = action === 'cancel' ? 'The user dismissed the question.' : 'The user declined.';
      return action === 'cancel' ? undefined : 'refuse';
    } catch (error) {
      const isLate = error instanceof McpError && error.code === ErrorCode.RequestTimeout;
      if (signal.aborted) this.refusal = 'The call was cancelled or timed out before the user answered.';
      else if (isLate) this.refusal = `The user did not answer within ${timeout / 1000} s.`;
      else this.refusal = 'The client gave no valid answer to the question for the user.';
      return undefined;
    } finally {
      this.isBeingAsked = false;
    }
  }
}

/** No word of it is the agent's, apart from what it types. The app's words stand in quotes. */
function questionText({ action, guard, needs, before, request }: Question): string {
  const { url, elements } = parseScreen(before, before.startsWith('###') ? 'web' : 'android').screen;
  const texts = elements.map(({ name, text }) => [name, text].filter(Boolean).join(' ')).filter(Boolean);
  const amounts = texts.flatMap((text, index) => {
    if (amountsIn(text).length === 0) return [];
    // A bare amount follows its caption.
    return JSON.stringify(/\p{L}{4}/u.test(text) ? text : `${texts[index - 1] ?? ''} ${text}`.trim());
  });
  const distinct = [...new Set(amounts)];
  const omitted = distinct.length - AMOUNTS_SHOWN;
  return [
    request ? `The agent's step wants to send the request ${request}` : 'The agent wants to take a sensitive step.',
    `Step: ${describeAction(action)}`,
    ...(url ? [`Page: ${url}`] : []),
    'Why it was stopped:',
    ...guard.reasons.map((reason) => `- ${reason}`),
    ...(distinct.length > 0 ? [`Amounts on the screen${omitted > 0 ? `, after ${omitted} more` : ''}:`] : []),
    ...distinct.slice(-AMOUNTS_SHOWN).map((amount) => `- ${amount}`),
    `Allow ${needs.join(' and ')} this once?`,
  ]
    .map(plainLine)
    .join('\n');
}

/** An app's text must not start a line of its own, turn one around, or push the rest out of sight. */
function plainLine(line: string): string {
  return shortened(line.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, ' '), LINE_LENGTH);
}
