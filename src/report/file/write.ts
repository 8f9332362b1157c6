/** Writes a report: one HTML file with the viewer and all that it shows. */
import { createWriteStream, mkdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { InputError, messageOf } from '../../errors.js';
import type { StoredCapture } from '../../recording/format.js';
import type { Recording } from '../../recording/reader.js';
import { Catalog, type Listed } from '../catalog.js';
import { pageOf } from '../page.js';
import { addressOf } from '../protocol.js';
import { blockId, CHANGES, CONTENTS_ID, type Contents, WORDS } from './format.js';
import { withoutMachinePaths } from './machine-paths.js';
import { Shrinker } from './pictures.js';
import { TextPacker } from './texts.js';

/** Screenshots are made smaller until a report has at most 14 MB, or 70 kB a turn if that is more. */
const BYTES_A_TURN = 70_000;
const LEAST_TURNS = 200;
const BASE64_GROWTH = 4 / 3;
const PICTURES_AT_ONCE = 4;

export interface ReportOptions {
  /** Recordings that could not be opened. They are named in the page. */
  unreadable?: InputError[];
  onDamaged(error: InputError): void;
  signal?: AbortSignal;
}

/** Returns the file's size. A report that is already there stays until the new one is whole. */
export async function writeReport(recordings: Recording[], file: string, options: ReportOptions): Promise<number> {
  const draft = `${file}.${process.pid}.part`;
  const discard = (): void => rmSync(draft, { force: true });
  try {
    if (statSync(file, { throwIfNoEntry: false })?.isDirectory()) throw new Error('it is a folder, and not a file');
    mkdirSync(dirname(file), { recursive: true });
    // A second Ctrl-C leaves at once.
    process.once('exit', discard);
    await pipeline(partsOf(recordings, options), createWriteStream(draft), { signal: options.signal }).catch(
      (error) => {
        discard();
        throw error;
      },
    );
    renameSync(draft, file);
    return statSync(file).size;
  } catch (error) {
    throw new InputError(`${file}: the report cannot be written: ${messageOf(error)}`);
  } finally {
    process.off('exit', discard);
  }
}

async function* partsOf(
  recordings: Recording[],
  { unreadable = [], onDamaged, signal }: ReportOptions,
): AsyncGenerator<string> {
  const { start, end } = pageOf();
  yield start;
  const catalog = new Catalog(onDamaged);
  for (const error of unreadable) catalog.report('', error);
  const packer = new TextPacker();
  const contents: Contents = { texts: {}, pictures: {} };
  const pack = (address: string, text: string): void => {
    contents.texts[address] = packer.add(withoutMachinePaths(text));
  };
  /** By the capture's name, which stands for its content. */
  const pictures = new Map<string, { holders: Set<Listed>; addresses: Set<string> }>();

  for (const stored of recordings) {
    // Reading never waits, and a signal is heard only in a pause.
    await setImmediate(undefined, { signal });
    const recording = catalog.add(stored);
    const { id } = recording.header;
    catalog.update(
      recording,
      { status: stored.running ? 'running' : stored.status, error: stored.error },
      stored.turns.keys(),
    );
    while (catalog.scoreNext());
    const addresses = new Set([addressOf('past', id)]);
    for (const turn of recording.turns) {
      addresses.add(addressOf('turn', id, turn.index));
      catalog.guarded(recording, () => {
        for (const capture of [turn.before, turn.after ?? turn.withdrawn ?? []].flat()) {
          for (const name of textsOf(capture)) addresses.add(addressOf('capture', id, name));
          if (!capture.screenshot) continue;
          const picture = pictures.get(capture.screenshot) ?? {
            holders: new Set<Listed>(),
            addresses: new Set<string>(),
          };
          picture.holders.add(recording);
          picture.addresses.add(addressOf('picture', id, capture.screenshot));
          pictures.set(capture.screenshot, picture);
        }
      });
    }
    for (const address of addresses) catalog.guarded(recording, () => pack(address, catalog.text(address)));
  }
  pack(WORDS, JSON.stringify([...catalog.words]));

  const turns = Math.max(catalog.words.size, LEAST_TURNS);
  const textBytes = packer.finish().reduce((sum, { length }) => sum + length, packed(contents).length);
  let room = (turns * BYTES_A_TURN) / BASE64_GROWTH - textBytes;
  const [waiting, shrinker] = [[...pictures], new Shrinker()];
  for (let done = 0; done < waiting.length; done += PICTURES_AT_ONCE) {
    const allowance = room / (waiting.length - done);
    const batch = waiting.slice(done, done + PICTURES_AT_ONCE).map(async ([name, { holders, addresses }], offset) => {
      // One recording's damaged copy must not cost the others their picture.
      const [sound] = [...holders].flatMap(
        (recording) =>
          catalog.guarded(recording, () => ({ recording, jpeg: recording.captures.screenshot(name) })) ?? [],
      );
      if (!sound) return '';
      const { recording, jpeg } = sound;
      const picture = await shrinker.fit(jpeg, allowance).catch((error) => {
        catalog.report(
          recording.path,
          new InputError(`${recording.captures.pathOf(name)}: the capture is damaged: ${messageOf(error)}`),
        );
      });
      if (!picture) return '';
      const id = `picture-${done + offset}`;
      for (const address of addresses) contents.pictures[address] = { id, type: picture.type };
      room -= picture.bytes.length;
      return inert(id, picture.bytes);
    });
    yield (await Promise.all(batch)).join('');
  }

  // Last, so that it names all damage.
  pack(CHANGES, JSON.stringify(catalog.changesSince(0)));
  for (const [block, bytes] of packer.finish().entries()) yield inert(blockId(block), bytes);
  yield inert(CONTENTS_ID, packed(contents));
  yield end;
}

function textsOf({ screen, hierarchy, sources }: StoredCapture): string[] {
  return [screen, ...(hierarchy ? [hierarchy] : []), ...sources.map(({ html }) => html)];
}

function packed(contents: Contents): Buffer {
  return gzipSync(JSON.stringify(contents));
}

function inert(id: string, bytes: Buffer): string {
  return `<script type="text/plain" id="${id}">${bytes.toString('base64')}</script>\n`;
}
