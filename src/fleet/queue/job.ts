/** A flow as it travels. It has no field for a command, a secret's value or a path on the worker. */
import { z } from 'zod';
import type { FlowCommand } from '../../actors/flow/flow.js';
import { platformOf } from '../../config/destination.js';
import { VERSION } from '../../config/release.js';
import { PORT_VARIABLE } from '../../config/site-schema.js';
import { MEGABYTE } from '../../recording/files.js';
import { CATEGORIES } from '../../screen/action.js';
import { COMMAND_NAMES } from '../../screen/step.js';
import { COPIED_TEXT, variablesIn } from '../../screen/variables.js';
import { switchesOf, usesOwnDevice } from '../itinerary.js';

export const LIMITS = {
  flows: 10_000,
  job: 4 * MEGABYTE,
  upload: 32 * MEGABYTE,
  uploads: 256 * MEGABYTE,
  recording: 256 * MEGABYTE,
};

const text = z.string();
const texts = z.record(text, text);
const anyObject = z.looseObject({});
const regExp = z.codec(z.object({ source: text, flags: text }), z.instanceof(RegExp), {
  decode: ({ source, flags }) => new RegExp(source, flags),
  encode: ({ source, flags }) => ({ source, flags }),
});

/** The submitter's own rules, which hold beside the worker's. */
const rules = z.object({
  guard: z.object({ stop: z.array(anyObject), safe: z.array(anyObject) }).optional(),
  redact: z
    .object({
      patterns: z.array(z.object({ pattern: regExp, standIn: text })),
      regions: z.array(anyObject),
      keep: z.array(regExp),
    })
    .optional(),
});

const command: z.ZodType = z.lazy(() =>
  z.union([
    z.object({ kind: z.literal('step'), place: text, step: z.looseObject({ command: z.enum(COMMAND_NAMES) }) }),
    z.looseObject({ kind: z.literal('group'), place: text, env: texts, commands: z.array(command) }),
    z.looseObject({ kind: z.literal('repeat'), place: text, commands: z.array(command) }),
  ]),
);
const commands = z.array(command) as z.ZodType<FlowCommand[], unknown>;

/** Wherever the flow names a site, a device or an upload, it has a key of these tables. */
export const jobSchema = z.object({
  file: text,
  name: text,
  goal: text.optional(),
  target: z.object({ url: text, appId: text, site: text, device: text }).partial(),
  env: texts,
  commands,
  onComplete: commands,
  sites: z.record(
    text,
    z.object({
      name: text,
      /** Without it, the worker's own profile of that name is meant. */
      profile: z
        .object({
          name: text,
          url: text,
          viewport: z.object({ width: z.number(), height: z.number() }),
          emulate: text,
          locale: text,
          timezone: text,
          settleTimeoutMs: z.number(),
        })
        .partial()
        .optional(),
      rules,
    }),
  ),
  devices: z.record(text, z.object({ name: text, rules })),
  uploads: z.record(text, z.object({ name: text, hash: text })),
  rules,
  allow: z.array(z.enum(CATEGORIES)),
  wait: z.boolean().optional(),
  model: text.optional(),
});

export type Job = z.infer<typeof jobSchema>;
export type JobRules = z.infer<typeof rules>;

/** What a worker must have, each as a kind and perhaps a name: `web`, `phone`, `secret CARD`. */
export function needsOf(job: Job): string[] {
  const { target, sites, devices, model } = job;
  const needs = [
    `version ${VERSION}`,
    model === undefined ? [] : `model ${model}`,
    [target, ...switchesOf(job)].some((place) => platformOf(place) === 'web') ? 'web' : [],
    usesOwnDevice(job) && target.device === undefined ? 'phone' : [],
    Object.values(devices).map(({ name }) => `device ${name}`),
    Object.values(sites).flatMap(({ name, profile }) => (profile ? [] : `site ${name}`)),
    variablesOf(job).outside.map((name) => `secret ${name}`),
  ];
  return [...new Set(needs.flat())].sort();
}

export function partsOfNeed(need: string): { kind: string; name: string } {
  const [kind = '', ...name] = need.split(' ');
  return { kind, name: name.join(' ') };
}

/** Those that the flow defines, and those that it would look up in the environment. */
export function variablesOf(job: Pick<Job, 'goal' | 'target' | 'env' | 'commands' | 'onComplete'>): {
  defined: string[];
  outside: string[];
} {
  const [defined, outside] = [new Set<string>(), new Set<string>()];
  const use = (data: unknown, scope: Set<string>): void => {
    for (const name of variablesIn(data)) if (!scope.has(name)) outside.add(name);
  };
  const enter = (env: Job['env'], outer: Set<string>): Set<string> => {
    const scope = new Set(outer);
    for (const [name, value] of Object.entries(env)) {
      use(value, scope);
      scope.add(name);
      defined.add(name);
    }
    return scope;
  };
  const walk = (list: FlowCommand[], scope: Set<string>): void => {
    for (const entry of list) {
      use(entry.kind === 'step' ? entry.step : entry.kind === 'group' ? entry.when : entry.while, scope);
      if (entry.kind !== 'step') walk(entry.commands, entry.kind === 'group' ? enter(entry.env, scope) : scope);
    }
  };
  const scope = enter(job.env, new Set([COPIED_TEXT]));
  const { url, appId, site } = job.target;
  // A site's driver fills in the port, but only in this one place.
  use([job.goal, appId, site === undefined ? url : url?.replace(`:\${${PORT_VARIABLE}}`, '')], scope);
  walk([...job.commands, ...job.onComplete], scope);
  return { defined: [...defined], outside: [...outside] };
}
