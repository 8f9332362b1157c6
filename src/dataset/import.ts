/** Turns episodes that other tools recorded into recordings, judged and redacted as a live run's are. */

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isFile, isFolder, whyNoFile } from '../config/files.js';
import { shownPath } from '../config/paths.js';
import { loadSettings } from '../config/settings.js';
import { toJpeg } from '../drivers/android/picture.js';
import { InputError, messageOf } from '../errors.js';
import { flagsOf } from '../guard/flags.js';
import { judge } from '../guard/guard.js';
import { proofOnScreen } from '../guard/proof.js';
import { Redactor } from '../privacy/redactor.js';
import { readRecordings } from '../recording/reader.js';
import { startRecording } from '../recording/writer.js';
import { type Action, directionOf, targetOf, withListedRef } from '../screen/action.js';
import { elementAt } from '../screen/android/touch.js';
import type { Capture } from '../screen/capture.js';
import { focusOf, type Point, type Screen } from '../screen/screen.js';
import { BACK_KEY } from '../screen/steps/keys.js';
import { doubtsAbout } from '../session/doubts.js';
import { EPISODES_FILE, type Episode, type EpisodeAction, readEpisodes } from './episodes.js';
import { digestOf } from './export/fingerprints.js';
import { readHierarchyFile } from './hierarchy-file.js';

export interface Imported {
  id: string;
  turns: number;
  /** Missing for an episode that is in the folder already, or has no steps. */
  path?: string;
}

const PRESSES = { tap: 'tap', double_tap: 'doubleTap', long_press: 'longPress' } as const;
const SEARCH_DEPTH = 2;
/** Episodes do not say how long a swipe took. */
const SWIPE_MS = 400;

/** All files are checked before anything is written, and an episode is imported into a folder only once. */
export async function* importEpisodes(paths: string[], out: string): AsyncGenerator<Imported> {
  const sources = paths
    .flatMap(episodeFilesAt)
    .map((file) => ({ screens: join(dirname(file), 'screens'), episodes: readEpisodes(file) }));
  const digests = new Map<string, string>();
  for (const { screens, episodes } of sources) {
    for (const file of new Set(episodes.flatMap((episode) => screenFilesOf(episode, screens)))) {
      digests.set(file, digestOf((await captureOf(file)).hierarchy));
    }
  }
  const earlier = isFolder(out) ? readRecordings([out], () => {}) : [];
  const done = new Set(earlier.flatMap(({ header, status }) => (status === 'complete' && header.imported) || []));
  for (const { screens, episodes } of sources) {
    for (const episode of episodes) {
      // Typed text stays out of the hash, since a short secret could be found from it.
      const steps = episode.steps.map(({ action }) => (action.type === 'type' ? { ...action, text: '' } : action));
      const imported = digestOf([
        episode.id,
        episode.app,
        steps,
        screenFilesOf(episode, screens).map((file) => digests.get(file)),
      ]);
      const isNew = !done.has(imported) && episode.steps.length > 0;
      done.add(imported);
      const path = isNew ? await record(episode, screens, out, imported) : undefined;
      yield { id: episode.id, turns: episode.steps.length, path };
    }
  }
}

/** A folder with episodes, or a folder of such folders. */
function episodeFilesAt(path: string): string[] {
  if (isFile(path) && basename(path).endsWith('.json')) return [path];
  if (!isFolder(path))
    throw new InputError(isFile(path) ? `${path} is a file. Give the folder with ${EPISODES_FILE}.` : whyNoFile(path));
  const search = (folder: string, depth: number): string[] => {
    if (isFile(join(folder, EPISODES_FILE))) return [join(folder, EPISODES_FILE)];
    return depth > 0 && isFolder(folder)
      ? readdirSync(folder)
          .sort()
          .flatMap((name) => search(join(folder, name), depth - 1))
      : [];
  };
  const files = search(path, SEARCH_DEPTH);
  if (files.length === 0)
    throw new InputError(`${shownPath(path)} has no ${EPISODES_FILE}, and no folder in it has one.`);
  return files;
}

function screenFilesOf({ steps }: Episode, screens: string): string[] {
  return steps
    .flatMap(({ before, after }) => [before, after])
    .map((name) => join(screens, `${name.replace(/\.xml$/i, '')}.xml`));
}

async function record(episode: Episode, screens: string, out: string, imported: string): Promise<string> {
  const files = screenFilesOf(episode, screens);
  const captures = new Map<string, Capture>();
  for (const file of new Set(files)) captures.set(file, await captureOf(file));
  const steps = episode.steps.map(({ action }, position) => {
    const [before, after] = [0, 1].map((side) => captures.get(files[2 * position + side] as string)) as [
      Capture,
      Capture,
    ];
    return { before, action: actionOf(action, before.screen), after };
  });
  const { redact, guard: rules } = loadSettings(process.cwd());
  const redactor = new Redactor().follow(redact);
  for (const { before, action } of steps) redactor.noteTyping(before.screen, action);
  const [name, app, goal] = [episode.id, episode.app, episode.goal ?? ''].map(redactor.text) as [
    string,
    string,
    string,
  ];
  const writer = startRecording(out, { name, app, goal: goal || undefined, imported });
  for (const step of steps) {
    const verdict = judge(step.before.screen, step.action, rules);
    const before = await redactor.capture(step.before);
    const action = withListedRef(before.screen, redactor.action(step.before.screen, step.action));
    const guard = { ...verdict, reasons: verdict.reasons.map(redactor.text) };
    const { index } = writer.begin({
      platform: 'android',
      startedAt: new Date().toISOString(),
      action,
      before: writer.store(before),
      guard,
      sensitive: flagsOf(before.screen, rules),
    });
    redactor.noteResult(step.before.screen, step.action, step.after.screen);
    const after = await redactor.capture(step.after);
    const proof = proofOnScreen(before.screen, after.screen);
    if (proof) writer.amend(index, { proof });
    for (const reason of doubtsAbout(before, after)) writer.addDoubt(index, reason);
    writer.finish(index, { outcome: 'done', after: writer.store(after) });
  }
  writer.close('complete');
  return writer.path;
}

async function captureOf(file: string): Promise<Capture> {
  const capture = readHierarchyFile(file);
  const picture = ['jpg', 'jpeg', 'png']
    .map((extension) => file.replace(/xml$/, extension))
    .find((path) => existsSync(path));
  if (!picture) return capture;
  try {
    return { ...capture, screenshot: await toJpeg(readFileSync(picture)) };
  } catch (error) {
    throw new InputError(`${shownPath(picture)}: The picture cannot be read: ${messageOf(error)}`);
  }
}

function actionOf(action: EpisodeAction, screen: Screen): Action {
  const targetAt = (point?: Point): Action['target'] => {
    const element = point ? elementAt(screen, point) : focusOf(screen);
    return element && targetOf(screen, element);
  };
  switch (action.type) {
    case 'open_app':
      return { type: 'launchApp', url: action.text, clearState: false };
    case 'key':
      return action.key === BACK_KEY ? { type: 'back' } : { type: 'pressKey', key: action.key, target: targetAt() };
    case 'type': {
      const point = typeof action.x === 'number' ? { x: action.x, y: action.y as number } : undefined;
      return { type: 'inputText', text: action.text, replace: point !== undefined, target: targetAt(point) };
    }
    case 'swipe': {
      const [from, to] = [
        { x: action.x, y: action.y },
        { x: action.x2, y: action.y2 },
      ];
      return {
        type: 'swipe',
        from,
        to,
        direction: directionOf(from, to),
        durationMs: SWIPE_MS,
        target: targetAt(from),
      };
    }
    default:
      return { type: PRESSES[action.type], point: { x: action.x, y: action.y }, target: targetAt(action) };
  }
}
