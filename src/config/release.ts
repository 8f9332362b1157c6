import { createRequire } from 'node:module';
import { dirname } from 'node:path';

const require = createRequire(import.meta.url);
const manifest = require.resolve('shadowlab/package.json');

export const PACKAGE_ROOT = dirname(manifest);
export const { version: VERSION } = require(manifest) as { version: string };
