import { type Exploration, type ExploreOptions, explore } from '../actors/explorer/explore.js';
import { type Target, targetsOf } from '../actors/explorer/targets.js';
import { runJobs } from '../actors/jobs.js';
import { groupedBy } from '../drift/grouped.js';
import { InputError, messageOf } from '../errors.js';
import { categoriesOf } from '../session/options.js';
import { EXIT } from './exit.js';
import { counted, progress, result, resultAsJson, styled } from './output.js';
import { runOptionsOf } from './run-options.js';
import { turnLine } from './turn-line.js';

interface CommandOptions extends Omit<ExploreOptions, 'env' | 'allow' | 'device'> {
  out: string;
  jobs: number;
  device?: string;
  setup?: string[];
  env?: string[];
  allow?: string[];
  json?: boolean;
}

const ENDINGS = {
  exhausted: 'Nothing is new.',
  steps: 'The steps are used up.',
  interrupted: 'Interrupted.',
  failed: 'Failed.',
};
const RESUMING: Partial<typeof ENDINGS> = {
  steps: ' To go on, add --resume and raise --steps.',
  interrupted: ' To go on, add --resume.',
};

export async function exploreAll(written: string[], given: CommandOptions): Promise<number> {
  const { jobs, device, setup, json, ...rest } = given;
  const { env, signal, onDamaged, allow: named } = runOptionsOf(given);
  const allow = categoriesOf(named);
  const targets = targetsOf(written, { device, setup, allow, environment: { ...process.env, ...env } });
  const options = { ...rest, env, allow, signal, onDamaged };
  const errors = new Set<string>();
  const results = await runJobs(targets, (target) => exploreOne(target, options, targets.length > 1), {
    jobs,
    signal,
    needs: ({ destination }) => (destination.platform === 'android' ? 'the phone' : undefined),
    onResult(ended) {
      if (ended.status === 'done') (json ? resultAsJson : printExploration)(ended.value, !rest.simulation);
      // A bad option fails each target alike.
      if (ended.status !== 'failed' || errors.has(messageOf(ended.error))) return;
      errors.add(messageOf(ended.error));
      progress(messageOf(ended.error));
    },
  });
  if (signal.aborted) return EXIT.interrupted;
  if (results.some((ended) => ended.status === 'failed' && ended.error instanceof InputError)) return EXIT.badInput;
  const hasFailed = results.some((ended) => ended.status !== 'done' || ended.value.status === 'failed');
  return hasFailed ? EXIT.failed : EXIT.done;
}

/** With one line of progress for each turn and each new screen. */
async function exploreOne(target: Target, options: ExploreOptions, isNamed: boolean): Promise<Exploration> {
  const prefix = isNamed ? [styled('dim', `${target.name}  `)] : [];
  const exploration = await explore(target, {
    ...options,
    onTurn: (turn) => progress([...prefix, ...[turnLine(turn)].flat()]),
    onScreen: (name, count) => progress([...prefix, styled('green', `     screen ${count}: ${name}`)]),
  });
  if (exploration.error) progress([...prefix, exploration.error]);
  return exploration;
}

function printExploration(exploration: Exploration, canResume: boolean): void {
  const { target, status, steps, recordings, screens, findings, avoided } = exploration;
  const sizes = `${counted(screens.length, 'screen')} in ${counted(steps, 'step')} and ${counted(recordings.length, 'recording')}`;
  result([styled('bold', target), `  ${sizes}. ${ENDINGS[status]}${(canResume && RESUMING[status]) || ''}`]);
  for (const { category, action, screen, pressed } of findings)
    result(['  ', styled('yellow', category.padEnd(10)), `  ${action} on ${screen}${pressed ? ', allowed' : ''}`]);
  for (const [reason, controls] of groupedBy(avoided, (control) => control.reason)) {
    const more = controls.length > 1 ? ` and ${controls.length - 1} more` : '';
    result([styled('dim', `  left alone  ${controls[0]?.action}${more}: ${reason}`)]);
  }
}
