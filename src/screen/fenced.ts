/** Which of a text's lines are in the code fence around its elements. Without such a fence, all are. */
export function fencedAmong(lines: string[]): (position: number) => boolean {
  const isFence = (line: string): boolean => line.startsWith('```');
  const [yaml, first] = [lines.findIndex((line) => /^```ya?ml/.test(line)), lines.findIndex(isFence)];
  const start = yaml < 0 && /^```(text)?\s*$/.test(lines[first] ?? '') ? first : yaml;
  const end = lines.findIndex((line, position) => position > start && isFence(line));
  // A lone fence without a language may as well be the closing one.
  if (start < 0 || (yaml < 0 && end < 0)) return () => true;
  return (position) => position > start && (end < 0 || position < end);
}

/** What a model says beside its screen is no part of the screen. */
export const PROSE_FAULT = 'prose outside the code fence';
