// Runs Node-RED on fresh data. Usage: PORT=1880 node start.mjs [EMPTY_FOLDER]
import { copyFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { dataFolder, installedPath } from '../real-apps.mjs';

const SETTINGS = {
  uiHost: '127.0.0.1',
  uiPort: Number(process.env.PORT ?? 1880),
  flowFile: 'flows.json',
  credentialSecret: false,
  externalModules: { autoInstall: false, palette: { allowInstall: false }, modules: { allowInstall: false } },
  editorTheme: { tours: false, palette: { catalogues: [] } },
};

const main = installedPath('node-red');
const folder = dataFolder('node-red');
const settings = join(folder, 'settings.json');
writeFileSync(settings, JSON.stringify(SETTINGS));
copyFileSync(new URL('seed.json', import.meta.url), join(folder, SETTINGS.flowFile));
process.argv = [process.execPath, main, '--no-telemetry', '--userDir', folder, '--settings', settings];
createRequire(import.meta.url)(main);
