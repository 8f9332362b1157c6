import { numberOf, VIEW_LINE } from '../../../screen/android/text.js';
import { estimateTokens } from './tokens.js';

export interface CutScreen {
  text: string;
  omittedLines: number;
}

const LONG_LINE_MARKER = ' [… cut to fit the context …] ';
const SHORTEST_LINE_LIMIT = 60;
const GAP_TOKENS = estimateTokens(`${gapMarker('', 100_000)}\n`);

/**
 * Shortens a screen's text to about `tokens`, with a marker wherever something is missing. The headings and the
 * target always stay. Then come the target's ancestors, and the lines nearest to it.
 */
export function cutScreen(screen: string, tokens: number, targetRef: string | undefined): CutScreen {
  const whole = screen.split('\n');
  const firstElement = whole.indexOf('```yaml') + 1;
  const isAndroid = VIEW_LINE.test(screen);
  const refText = isAndroid ? numberOf(targetRef ?? '') : `[ref=${targetRef}]`;
  const target = whole.findIndex((line, position) =>
    isAndroid ? line.startsWith(refText) : position >= firstElement && hasAttribute(line, refText),
  );
  const lineLimit = Math.max(SHORTEST_LINE_LIMIT, Math.floor(tokens / 8));
  const lines = whole.map((line, position) => shorten(line, lineLimit, position === target ? refText : ''));

  const kept = new Set<number>();
  // There may be a gap among the events, and one after the last element kept.
  let left = tokens - 2 * GAP_TOKENS;
  const keep = (position: number, extraCost: number, always = false): boolean => {
    const line = lines[position];
    if (line === undefined || kept.has(position)) return true;
    const cost = estimateTokens(`${line}\n`) + extraCost;
    if (cost > left && !always) return false;
    left -= cost;
    kept.add(position);
    return true;
  };

  lines.forEach((line, position) => {
    if (position < firstElement || /^(###|```)/.test(line)) keep(position, 0, true);
  });
  keep(target, GAP_TOKENS, true);
  ancestorsOf(lines, target).every((position) => keep(position, GAP_TOKENS));
  const centre = Math.max(target, firstElement);
  for (let distance = 0; distance < lines.length; distance++) {
    if (!keep(centre + distance, 0) || !keep(centre - distance, 0)) break;
  }
  return { text: joinWithGaps(lines, kept), omittedLines: lines.length - kept.size };
}

/** Looks outside the name and the value, where a page could spell a ref of its own. */
function hasAttribute(line: string, attribute: string): boolean {
  if (!line.includes(attribute)) return false;
  const [key = ''] = line
    .replace(/\\./gs, '')
    .replace(/"[^"]*"/g, '')
    .split(':', 1);
  return key.includes(attribute);
}

function shorten(line: string, limit: number, mustKeep: string): string {
  const end = indentOf(line).length + limit;
  if (line.length <= end + LONG_LINE_MARKER.length) return line;
  const start = line.slice(0, end).replace(/\p{Cs}$/u, '');
  return (start + LONG_LINE_MARKER + (start.includes(mustKeep) ? '' : mustKeep)).trimEnd();
}

/** Nearest first. */
function ancestorsOf(lines: string[], position: number): number[] {
  const ancestors: number[] = [];
  let depth = indentOf(lines[position] ?? '').length;
  for (let above = position - 1; above >= 0 && depth > 0; above--) {
    const indent = indentOf(lines[above] ?? '').length;
    if (indent >= depth) continue;
    ancestors.push(above);
    depth = indent;
  }
  return ancestors;
}

function joinWithGaps(lines: string[], kept: Set<number>): string {
  const result: string[] = [];
  let next = 0;
  for (const position of [...[...kept].sort((a, b) => a - b), lines.length]) {
    if (position > next) result.push(gapMarker(indentOf(lines[next] ?? ''), position - next));
    result.push(...lines.slice(position, position + 1));
    next = position + 1;
  }
  return result.join('\n');
}

function gapMarker(indent: string, lineCount: number): string {
  return `${indent}- text: "[… ${lineCount} ${lineCount === 1 ? 'line' : 'lines'} cut to fit the context …]"`;
}

function indentOf(line: string): string {
  return line.slice(0, line.length - line.trimStart().length);
}
