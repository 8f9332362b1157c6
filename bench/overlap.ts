/** How much of a slow model's latency `--no-wait` hides, through the command line and with start-up included. */
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { startModelServer } from '../tests/support/model-server.js';
import { servePages } from '../tests/support/pages.js';

const STEPS = 30;
const REPLY_MS = 2000;

export async function benchOverlap(scratch: string): Promise<void> {
  const site = await servePages({ '/': '<button onclick="count.textContent++">More</button><p id="count">0</p>' });
  const flow = join(scratch, 'thirty.yaml');
  writeFileSync(flow, `url: ${site.url}\ngoal: Count up\n---\n${'- tapOn: More\n'.repeat(STEPS)}`);
  const waiting = await record(flow, scratch, []);
  const overlapping = await record(flow, scratch, ['--no-wait']);
  await site.close();
  console.log(`\n${STEPS} steps, with a scripted model that takes ${REPLY_MS / 1000} s a reply`);
  console.log(`waiting:   ${(waiting.ms / 1000).toFixed(1)} s, ${waiting.stored} predictions stored`);
  console.log(`--no-wait: ${(overlapping.ms / 1000).toFixed(1)} s, ${overlapping.stored} predictions stored`);
  console.log(
    `Speed-up: ${(waiting.ms / overlapping.ms).toFixed(1)}x, with ${waiting.requests === overlapping.requests ? 'the same' : 'DIFFERENT'} requests`,
  );
}

async function record(
  flow: string,
  scratch: string,
  flags: string[],
): Promise<{ ms: number; stored: number; requests: string }> {
  const model = await startModelServer({ script: () => ({ delayMs: REPLY_MS }) });
  const options = [
    '--out',
    join(scratch, 'overlap'),
    '--model',
    'scripted',
    '--base-url',
    model.baseUrl,
    '--json',
    ...flags,
  ];
  const startedAt = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, ['dist/cli/main.js', 'record', flow, ...options]);
  const ms = performance.now() - startedAt;
  await model.close();
  const { turns } = JSON.parse(stdout) as { turns: { predictions: { status: string }[] }[] };
  const stored = turns.filter(({ predictions }) => predictions[0]?.status === 'ok').length;
  return {
    ms,
    stored,
    requests: model.requests
      .map((request) => JSON.stringify(request))
      .sort()
      .join(),
  };
}
