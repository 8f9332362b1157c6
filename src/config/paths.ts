import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';

/** Relative to the working folder where the path is inside it, so that messages stay short. */
export function shownPath(path: string): string {
  const short = relative(process.cwd(), path);
  return short.split(sep)[0] === '..' || isAbsolute(short) ? path : short || '.';
}

/** The folder itself, then each one above it. */
export function foldersUpFrom(folder: string): string[] {
  const absolute = resolve(folder);
  const parent = dirname(absolute);
  return parent === absolute ? [absolute] : [absolute, ...foldersUpFrom(parent)];
}

export function isYamlName(name: string): boolean {
  return /\.ya?ml$/i.test(name);
}
