import { readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { InputError, messageOf } from '../errors.js';
import { didYouMean } from '../screen/suggest.js';
import { isYamlName, shownPath } from './paths.js';

const NOT_UTF8 = 'The file is not UTF-8 text. Save it as UTF-8.';

export function readText(file: string, maxBytes: number): string {
  let bytes: Buffer | undefined;
  try {
    if (statSync(file).size <= maxBytes) bytes = readFileSync(file);
  } catch (error) {
    throw new InputError(`The file cannot be read (${messageOf(error)}).`);
  }
  if (!bytes) throw new InputError(`The file is larger than the limit of ${maxBytes / 1_000_000} MB.`);
  try {
    // PowerShell saves UTF-16.
    const text = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
    if (!text.includes('\0')) return text;
  } catch {}
  throw new InputError(NOT_UTF8);
}

/** As `readText`, with the file named in the error. */
export function readNamedText(file: string, maxBytes: number): string {
  if (!isFile(file)) throw new InputError(whyNoFile(file));
  try {
    return readText(file, maxBytes);
  } catch (error) {
    throw new InputError(`${shownPath(file)}: ${messageOf(error)}`);
  }
}

export function isFile(path: string): boolean {
  return statsOf(path)?.isFile() ?? false;
}

export function isFolder(path: string): boolean {
  return statsOf(path)?.isDirectory() ?? false;
}

/** The YAML files directly in a folder, in name order: `2-cart` comes before `10-pay`. */
export function yamlFilesIn(folder: string): string[] {
  return namesIn(folder)
    .filter(isYamlName)
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .map((name) => join(folder, name))
    .filter(isFile);
}

/** Why a path is no file, with the names beside it that may have been meant. */
export function whyNoFile(path: string): string {
  if (isFolder(path)) return `${shownPath(path)} is a folder, not a file.`;
  if (statsOf(path)) return `${shownPath(path)} is not a regular file.`;
  let missing = path;
  while (!statsOf(dirname(missing)) && dirname(missing) !== missing) missing = dirname(missing);
  const suggestion = didYouMean(basename(missing), namesIn(dirname(missing)), 3);
  return [`${shownPath(path)} does not exist.`, suggestion].filter(Boolean).join(' ');
}

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => !name.startsWith('.'));
  } catch {
    return [];
  }
}
