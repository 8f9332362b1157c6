import { PREDICTION_TAG } from './markup.js';

export interface ReplyParts {
  reasoning: string;
  /** All that follows the reasoning. */
  answer: string;
  /** The answer's last prediction block. */
  block?: { text: string; closed: boolean };
}

/** The tags, and the starts of lines that tell whether a tag stands in a screen. */
const LANDMARK = new RegExp(`</?(?:think|${PREDICTION_TAG})>|\\n(?: *- |### Page(?=\\r?\\n))?`, 'gi');

/**
 * Splits a reply's content at its tags, in one pass. A tag within one of a screen's lines is the page's own text,
 * which a model may write without the escape that it was shown.
 */
export function splitReply(content: string): ReplyParts {
  const text = `\n${content.trim()}`;
  let answerStart = 0;
  let thinkingSince: number | undefined;
  let block: { start: number; end?: number } | undefined;
  let inScreen = false;
  let inListItem = false;

  for (const { 0: landmark, index } of text.matchAll(LANDMARK)) {
    const end = index + landmark.length;
    const tag = landmark.toLowerCase();
    if (landmark.startsWith('\n')) {
      inListItem = landmark.endsWith('- ');
      inScreen ||= landmark.endsWith('Page');
      continue;
    }
    const closesReply = tag === `</${PREDICTION_TAG}>` && end === text.length;
    if (inScreen && inListItem && !closesReply && !endsReasoning(tag, text, end)) continue;
    inScreen = false;
    if (tag === '<think>') {
      thinkingSince ??= index;
    } else if (tag === '</think>') {
      [answerStart, thinkingSince, block] = [end, undefined, undefined];
    } else if (tag === `<${PREDICTION_TAG}>`) {
      if (thinkingSince !== undefined) continue;
      block = { start: end };
      inScreen = true;
      inListItem = false;
    } else if (block && thinkingSince === undefined) {
      block.end ??= index;
    }
  }

  const thoughts = [text.slice(0, answerStart), text.slice(thinkingSince ?? text.length)];
  return {
    reasoning: thoughts
      .map((thought) => thought.trim().replace(/^<think>|<\/think>$/gi, ''))
      .join('\n')
      .trim(),
    answer: text.slice(answerStart, thinkingSince).trim(),
    block: block && { text: text.slice(block.start, block.end ?? thinkingSince), closed: block.end !== undefined },
  };
}

const ANSWER_ON_NEXT_LINE = new RegExp(`\\r?\\n\\s*(?:<${PREDICTION_TAG}>|\\*\\*)`, 'iy');

/** Reasoning may end on a bullet point, which looks like a screen's line. What follows tells them apart. */
function endsReasoning(tag: string, text: string, end: number): boolean {
  ANSWER_ON_NEXT_LINE.lastIndex = end;
  return tag === '</think>' && (end === text.length || ANSWER_ON_NEXT_LINE.test(text));
}
