import { createRequire } from 'node:module';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { quoted } from '../screen/steps/problems.js';
import { didYouMean, nearest } from '../screen/suggest.js';
import { isFile, whyNoFile, yamlFilesIn } from './files.js';
import { foldersUpFrom, isYamlName } from './paths.js';

const LISTED_SITES = 10;

/** The profile that a name or a path means, or why there is none. */
export function findSite(nameOrPath: string, fromDir: string): { file: string } | { problem: string } {
  if (nameOrPath.includes('://')) return { problem: 'A site is the name of a profile. Give a URL as url.' };
  const folders = siteFolders(fromDir);
  if (isYamlName(nameOrPath) || basename(nameOrPath) !== nameOrPath) {
    const names = isYamlName(nameOrPath) ? [nameOrPath] : [`${nameOrPath}.yaml`, `${nameOrPath}.yml`];
    const file = [fromDir, '.', ...folders].flatMap((from) => names.map((name) => resolve(from, name))).find(isFile);
    return file ? { file } : { problem: whyNoFile(resolve(fromDir, nameOrPath)) };
  }
  const profiles = folders.flatMap(yamlFilesIn);
  const file = profiles.find((profile) => parse(profile).name === nameOrPath);
  if (file) return { file };
  const names = profiles.map((profile) => parse(profile).name);
  const known = names.length > 0 ? `Known sites: ${nearest(nameOrPath, names, LISTED_SITES).join(', ')}. ` : '';
  const suggestion = didYouMean(nameOrPath, names, 3) ?? `${known}A profile is a file sites/NAME.yaml with a url.`;
  return { problem: `Unknown site ${quoted(nameOrPath)}. ${suggestion}` };
}

/** Nearest first, and the package's own last. */
function siteFolders(fromDir: string): string[] {
  const packageRoot = dirname(createRequire(import.meta.url).resolve('shadowlab/package.json'));
  const folders = [...foldersUpFrom(fromDir), ...foldersUpFrom('.'), packageRoot];
  return [...new Set(folders.map((folder) => (basename(folder) === 'sites' ? folder : join(folder, 'sites'))))];
}
