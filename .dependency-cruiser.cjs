/** The layers of src/, from the bottom up. A folder imports only from those before it. */
const LAYERS = [
  'screen',
  'guard',
  'drift',
  'privacy',
  'config',
  'recording',
  'models',
  'drivers',
  'session',
  'actors',
  'dataset',
  'report',
  'fleet',
  'mcp',
  'cli',
];

const rule = (name, from, to) => ({ name, severity: 'error', from, to });
const onlyIn = (folder, name) =>
  rule(`${name}-only-in-its-place`, { pathNot: `^src/${folder}` }, { path: `node_modules/${name}/` });

module.exports = {
  forbidden: [
    ...LAYERS.map((layer, position) =>
      rule(
        `${layer}-imports-downwards`,
        { path: `^src/${layer}/` },
        { path: '^src/', pathNot: `^src/(errors\\.ts|(${LAYERS.slice(0, position + 1).join('|')})/)` },
      ),
    ),
    rule('every-folder-is-a-layer', { path: '^src/[^/]+/', pathNot: `^src/(${LAYERS.join('|')})/` }, {}),
    rule('pure-layers-do-no-io', { path: '^src/(screen|guard|drift)/' }, { dependencyTypes: ['core'] }),
    rule(
      'page-script-stands-alone',
      { path: '^src/drivers/web/page/' },
      { pathNot: '^src/(drivers/web/(page/|(hand/)?protocol\\.ts)|screen/(screen|busy-words|aria-roles)\\.ts)' },
    ),
    rule('page-script-runs-in-pages-only', { pathNot: '^src/drivers/web/page/' }, { path: '^src/drivers/web/page/' }),
    rule('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    rule('viewer-runs-in-browsers-only', { pathNot: '^src/report/browser/' }, { path: '^src/report/browser/' }),
    // The viewer is bundled with what it needs.
    rule(
      'no-dev-packages',
      { pathNot: '^src/report/browser/' },
      { dependencyTypes: ['npm-dev', 'npm-no-pkg'], pathNot: 'node_modules/@playwright/test/' },
    ),
    // The copy that runs is the user's own.
    rule(
      'only-types-of-playwright-test',
      {},
      { path: 'node_modules/@playwright/test/', dependencyTypesNot: ['type-only'] },
    ),
    onlyIn('drivers/web/', 'playwright'),
    onlyIn('drivers/android/', 'webdriverio'),
    onlyIn('screen/android/', 'fast-xml-parser'),
    onlyIn('models/chat/', 'openai'),
    onlyIn('fleet/', 'bullmq'),
    onlyIn('mcp/', '@modelcontextprotocol/sdk'),
    onlyIn('cli/', 'commander'),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
