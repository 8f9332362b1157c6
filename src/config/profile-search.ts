import { basename, join, parse, resolve } from 'node:path';
import { quoted } from '../screen/steps/problems.js';
import { didYouMean, nearest } from '../screen/suggest.js';
import { isFile, whyNoFile, yamlFilesIn } from './files.js';
import { foldersUpFrom, isYamlName } from './paths.js';
import { PACKAGE_ROOT } from './release.js';

const LISTED = 10;

export type ProfileKind = 'site' | 'device';

export function isProfilePath(nameOrPath: string): boolean {
  return isYamlName(nameOrPath) || basename(nameOrPath) !== nameOrPath;
}

/** The profile that a name or a path means, or why there is none. */
export function findProfile(
  kind: ProfileKind,
  nameOrPath: string,
  fromDir: string,
): { file: string } | { problem: string } {
  if (nameOrPath.includes('://')) {
    const key = kind === 'site' ? 'url' : 'server in a profile';
    return { problem: `A ${kind} is the name of a profile. Give a URL as ${key}.` };
  }
  const folders = profileFolders(`${kind}s`, fromDir);
  if (isProfilePath(nameOrPath)) {
    const names = isYamlName(nameOrPath) ? [nameOrPath] : [`${nameOrPath}.yaml`, `${nameOrPath}.yml`];
    const file = [fromDir, '.', ...folders].flatMap((from) => names.map((name) => resolve(from, name))).find(isFile);
    return file ? { file } : { problem: whyNoFile(resolve(fromDir, nameOrPath)) };
  }
  const profiles = folders.flatMap(yamlFilesIn);
  const file = profiles.find((profile) => parse(profile).name === nameOrPath);
  if (file) return { file };
  const names = profiles.map((profile) => parse(profile).name);
  const known = names.length > 0 ? `Known ${kind}s: ${nearest(nameOrPath, names, LISTED).join(', ')}. ` : '';
  const suggestion =
    didYouMean(nameOrPath, names, 3) ??
    `${known}A profile is a file ${kind}s/NAME.yaml${kind === 'site' ? ' with a url' : ''}.`;
  return { problem: `Unknown ${kind} ${quoted(nameOrPath)}. ${suggestion}` };
}

/** Nearest first, and the package's own last. */
function profileFolders(name: string, fromDir: string): string[] {
  const folders = [...foldersUpFrom(fromDir), ...foldersUpFrom('.'), PACKAGE_ROOT];
  return [...new Set(folders.map((folder) => (basename(folder) === name ? folder : join(folder, name))))];
}
