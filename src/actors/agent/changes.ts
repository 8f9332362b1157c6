import { estimateTokens } from '../../models/chat/conversation/tokens.js';
import { describeTarget } from '../../screen/action.js';
import { type Item, itemsOf, without } from '../../screen/diff.js';
import type { Screen } from '../../screen/screen.js';
import { shortened } from '../../screen/shortened.js';

const LINE_LIMIT = 120;

/** What an action did or would do to the screen, in about `tokens`. What came counts for more than what went. */
export function describeChanges(before: Screen, after: Screen, tokens: number): string {
  const [was, is] = [itemsOf(before), itemsOf(after)];
  const moved = after.url && after.url !== before.url ? [`Now at ${after.url}`] : [];
  const lines = [
    ...moved,
    ...without(is, was).map((item) => `+ ${lineOf(item)}`),
    ...(moved.length > 0 ? [] : without(was, is).map((item) => `- ${lineOf(item)}`)),
  ];
  if (lines.length === 0) return "The screen's text is the same.";
  const kept: string[] = [];
  let left = tokens;
  for (const whole of lines) {
    const line = shortened(whole, LINE_LIMIT);
    left -= estimateTokens(`${line}\n`);
    if (left < 0 && kept.length > 0) break;
    kept.push(line);
  }
  return [...kept, ...(kept.length < lines.length ? [`and ${lines.length - kept.length} more changes`] : [])].join(
    '\n',
  );
}

function lineOf(item: Item): string {
  const { text, states } = item;
  return `${describeTarget(item)}${states && ` [${states}]`}${text && `: ${JSON.stringify(text)}`}`;
}
