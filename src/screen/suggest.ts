import { distance } from 'fastest-levenshtein';

/** Edit distance is quadratic, and whole paragraphs are compared too. */
const COMPARED_LENGTH = 200;
const SHORTEST_PART = 3;
const CLOSE_ENOUGH = 0.4;

/** The candidates most like a word, best first, however unlike they are. Case does not count. */
export function nearest(word: string, candidates: Iterable<string>, limit = 3): string[] {
  return [...new Set(candidates)]
    .map((candidate) => ({ candidate, gap: gapBetween(word, candidate) }))
    .sort((a, b) => a.gap - b.gap)
    .slice(0, limit)
    .map(({ candidate }) => candidate);
}

/** Like `nearest`, but only the candidates that the word could be a slip for. */
export function nearMisses(word: string, candidates: Iterable<string>, limit = 1): string[] {
  return nearest(word, candidates, limit).filter((candidate) => gapBetween(word, candidate) <= CLOSE_ENOUGH);
}

/** `Did you mean "tapOn"?`, or undefined when nothing is close. */
export function didYouMean(word: string, candidates: Iterable<string>, limit = 1): string | undefined {
  const names = nearMisses(word, candidates, limit).map((name) => JSON.stringify(name));
  return names.length > 0 ? `Did you mean ${names.join(' or ')}?` : undefined;
}

/** From 0 for the same word to 1 for words with nothing in common. */
function gapBetween(first: string, second: string): number {
  const a = first.slice(0, COMPARED_LENGTH).toLowerCase();
  const b = second.slice(0, COMPARED_LENGTH).toLowerCase();
  const edits = distance(a, b);
  const length = Math.max(a.length, b.length, 1);
  // Two swapped letters are one slip, though they take two edits.
  if (edits === 2 && [...a].sort().join('') === [...b].sort().join('')) return 1 / length;
  const isPart = Math.min(a.length, b.length) >= SHORTEST_PART && (a.includes(b) || b.includes(a));
  return (edits / length) * (isPart ? 0.5 : 1);
}
