import { shownPath } from '../config/paths.js';
import { importEpisodes } from '../dataset/import.js';
import { EXIT } from './exit.js';
import { counted, progress, result, resultAsJson } from './output.js';

export async function importAll(paths: string[], options: { out: string; json?: boolean }): Promise<number> {
  let [recordings, turns, known, empty] = [0, 0, 0, 0];
  for await (const episode of importEpisodes(paths, options.out)) {
    if (options.json) resultAsJson(episode);
    else if (episode.path) result(`${shownPath(episode.path)}  ${counted(episode.turns, 'turn')}`);
    if (episode.path) [recordings, turns] = [recordings + 1, turns + episode.turns];
    else if (episode.turns > 0) known++;
    else empty++;
  }
  const skipped = [
    known > 0 && `${counted(known, 'episode')} already there`,
    empty > 0 && `${empty} without steps`,
  ].filter(Boolean);
  progress(
    `Imported ${counted(recordings, 'recording')} with ${counted(turns, 'turn')}.${skipped.length > 0 ? ` Left out: ${skipped.join(', ')}.` : ''}`,
  );
  return EXIT.done;
}
