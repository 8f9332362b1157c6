/** At most `limit` characters, of which the last is an ellipsis if the text was cut. No character is cut in half. */
export function shortened(text: string, limit: number): string {
  const characters = [...text.slice(0, 2 * limit + 1)];
  return characters.length > limit ? `${characters.slice(0, limit - 1).join('')}…` : text;
}
