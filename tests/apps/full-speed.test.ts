/** The twin's test rests 2 s after each turn. Here each step follows at once, with toasts and leftovers in its way. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isInstalled } from '../../sites/real-apps.mjs';
import { runFlow } from '../../src/actors/flow/run.js';
import { isUsable } from '../../src/recording/format.js';
import { readRecording } from '../../src/recording/reader.js';
import { APPS, ENVIRONMENT, flowsOf } from './apps.js';

const FLOW_TIMEOUT_MS = 180_000;

Object.assign(process.env, ENVIRONMENT);

describe.each(APPS)('$name', (app) => {
  for (const flow of flowsOf(app)) {
    const title = `${basename(flow.file)} is recorded without doubt, and the guard flags its deletions`;
    test(title, { timeout: FLOW_TIMEOUT_MS }, async ({ skip, onTestFinished }) => {
      skip(!isInstalled(app.name), `${app.name} is not installed: run npm run apps`);
      const out = mkdtempSync(join(tmpdir(), 'shadowlab-apps-'));
      onTestFinished(() => rmSync(out, { recursive: true, force: true }));

      const { path, failure } = await runFlow(flow, { out });

      expect(failure).toBeUndefined();
      const { turns } = readRecording(path);
      expect(turns.filter((turn) => !isUsable(turn))).toEqual([]);
      const deletions = turns.filter(({ action }) =>
        /^(Delete|OK|✖|Clear completed.*)$/.test(action.target?.label ?? ''),
      );
      expect(turns.filter(({ guard }) => guard.verdict === 'stop')).toEqual(deletions);
    });
  }
});
