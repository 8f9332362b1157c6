import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isFile, readNamedText } from '../config/files.js';
import { shownPath } from '../config/paths.js';
import { InputError } from '../errors.js';
import { VIEW_LINE } from '../screen/android/text.js';
import { withModal } from '../screen/modal.js';
import { parseScreen } from '../screen/parse.js';
import type { Screen } from '../screen/screen.js';
import { MAX_SCREEN_BYTES, readHierarchyFile } from './hierarchy-file.js';

/** A saved screen, not yet redacted: an Android hierarchy, a web page, or either as a model reads it. */
export async function readScreenFile(file: string): Promise<Screen> {
  if (/\.x?html?$/i.test(file) && isFile(file)) return readPage(file);
  const text = readNamedText(file, MAX_SCREEN_BYTES).trim();
  if (/\.xml$/i.test(file) || text.includes('<hierarchy')) return readHierarchyFile(file).screen;
  const isAndroid = text.split('\n').some((line) => VIEW_LINE.test(line));
  if (!isAndroid && !/^\s*- ['\w]/m.test(text))
    throw new InputError(
      `${shownPath(file)} is no saved screen. Give an Android hierarchy, an .html file, or a screen's text.`,
    );
  const { screen } = parseScreen(text, isAndroid ? 'android' : 'web');
  // Playwright's plain snapshots have no refs.
  const page = {
    ...screen,
    elements: screen.elements.map((element, position) => ({ ref: `#${position}`, ...element })),
  };
  return screen.modal ? withModal(page, screen.modal) : page;
}

/** All of the page counts as in view, since nobody knows where it was scrolled to. */
async function readPage(file: string): Promise<Screen> {
  const { openWebDriver } = await import('../drivers/web/web-driver.js');
  const driver = await openWebDriver({ name: 'page', url: pathToFileURL(resolve(file)).href, offline: true });
  try {
    return { ...(await driver.observe()).screen, viewport: undefined };
  } finally {
    await driver.close();
  }
}
