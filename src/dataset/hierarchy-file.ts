import { readNamedText } from '../config/files.js';
import { shownPath } from '../config/paths.js';
import { InputError } from '../errors.js';
import { type HierarchyOptions, parseHierarchy } from '../screen/android/hierarchy.js';
import { faultInXml } from '../screen/android/xml.js';
import type { Capture } from '../screen/capture.js';

export const MAX_SCREEN_BYTES = 20_000_000;

/** A saved hierarchy as a capture, not yet redacted. */
export function readHierarchyFile(file: string, options?: HierarchyOptions): Capture {
  const hierarchy = readNamedText(file, MAX_SCREEN_BYTES);
  let place = shownPath(file);
  try {
    const fault = faultInXml(hierarchy);
    if (!fault) return { screen: parseHierarchy(hierarchy, options), settled: true, sources: [], hierarchy };
    place += `:${fault.line}:${fault.column}`;
    throw new InputError(fault.message);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  }
}
