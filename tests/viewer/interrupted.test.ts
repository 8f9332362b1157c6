import { readdirSync, readFileSync, watch } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { counting, record } from '../datasets/recordings.js';
import { cli, scratch, write } from '../support/lab.js';

test('Ctrl-C leaves the earlier report, and no part of the new one', async () => {
  const recordings = scratch();
  for (let run = 0; run < 20; run++) record(recordings, counting(20, 20 * run));
  const file = write('report.html', 'earlier');
  const onStart = (child) => {
    const watcher = watch(dirname(file), () => {
      watcher.close();
      child.kill('SIGINT');
    });
  };
  const { status } = await cli(['report', recordings, '--out', file], { onStart });
  expect([status, readdirSync(dirname(file)), readFileSync(file, 'utf8')]).toEqual([130, ['report.html'], 'earlier']);
});
