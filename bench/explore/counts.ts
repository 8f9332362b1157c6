/** Five counts of the distinct screens in recordings. Only the first two have anything to do with the explorer. */
import sharp from 'sharp';
import { DistinctScreens } from '../../src/drift/distinct.js';
import { structureOf } from '../../src/drift/structure.js';
import { readRecordings } from '../../src/recording/reader.js';

/** Two screens are one if they share this much of their words. */
const SHARED_WORDS = 0.8;
/** Or if, shrunk to 64 × 36 shades of grey, no more than this share of the cells differs. */
const CHANGED_CELLS = 0.05;
const SHADES = 8;
/** Those counts take known panels in a new combination for a screen. It is news only with so many words never seen. */
const UNSEEN_WORDS = 3;

export async function countScreens(
  out: string,
): Promise<Record<'screens' | 'layouts' | 'words' | 'pictures' | 'news', number>> {
  const distinct = new DistinctScreens();
  const [screens, layouts] = [new Set<string>(), new Set<string>()];
  const vocabularies: Set<string>[] = [];
  const pictures: Buffer[] = [];
  const seen = new Set<string>();
  let news = 0;
  for (const { turns, captures } of readRecordings([out], () => {})) {
    for (const { screen: file, screenshot } of turns.flatMap(({ before, after }) => (after ? [before, after] : []))) {
      const screen = captures.screen(file);
      screens.add(distinct.keyOf(screen));
      layouts.add(structureOf(screen).key);
      const said = screen.elements.map(({ name = '', text = '' }) => `${name} ${text}`).join(' ');
      const words = new Set(said.toLowerCase().match(/\p{L}+/gu));
      if (!vocabularies.some((other) => overlap(words, other) >= SHARED_WORDS)) vocabularies.push(words);
      if ([...words].filter((word) => !seen.has(word)).length >= UNSEEN_WORDS) news++;
      for (const word of words) seen.add(word);
      const cells =
        screenshot &&
        (await sharp(captures.pathOf(screenshot)).resize(64, 36, { fit: 'fill' }).greyscale().raw().toBuffer());
      if (cells && !pictures.some((other) => changeBetween(cells, other) <= CHANGED_CELLS)) pictures.push(cells);
    }
  }
  return { screens: screens.size, layouts: layouts.size, words: vocabularies.length, pictures: pictures.length, news };
}

function overlap(one: Set<string>, other: Set<string>): number {
  const shared = [...one].filter((word) => other.has(word)).length;
  return shared / (one.size + other.size - shared);
}

function changeBetween(one: Buffer, other: Buffer): number {
  return one.filter((shade, at) => Math.abs(shade - (other[at] as number)) > SHADES).length / one.length;
}
