import { realpathSync } from 'node:fs';
import { platformOf } from '../../config/destination.js';
import type { DeviceProfile } from '../../config/device.js';
import { shownPath } from '../../config/paths.js';
import type { Located } from '../../config/yaml/located.js';
import type { Mistakes } from '../../config/yaml/source.js';
import { PLATFORMS, type Platform } from '../../screen/screen.js';
import { COMMAND_NAMES, COMMANDS, type CommandName, type Step } from '../../screen/step.js';
import { nameCommand } from '../../screen/steps/name.js';
import { whyNotOn } from '../../screen/steps/platforms.js';
import { isAppId } from '../../screen/steps/url.js';
import { defined } from '../../screen/steps/values.js';
import type { Condition, FlowCommand } from './flow.js';
import type { FlowFile, FlowFiles } from './flow-file.js';
import { checkStartUrl, readHeader } from './header.js';
import { optionOf, resolveFile, resolveStep } from './references.js';
import type { Scope } from './scope.js';
import { repeatSchema, runFlowSchema } from './syntax.js';

const MAX_COMMANDS = 20_000;
const MAX_GROUP_DEPTH = 30;

const NAMES = [...COMMAND_NAMES, 'runFlow', 'repeat'];

/** What a list of commands inherits from those around it. */
export interface Context {
  scope: Scope;
  /** The files being included, outermost first, by their real paths. */
  chain: string[];
  depth: number;
  /** As in Maestro, `launchApp` in a subflow that has a URL or an app of its own opens that one. */
  subflowUrl?: string;
}

/** Checks one flow's commands and inlines its subflows. It goes on past a mistake, to find the others. */
export class CommandReader {
  private count = 0;

  constructor(
    private readonly files: FlowFiles,
    private readonly mistakes: Mistakes,
    /** The one that the next command will run on. Undefined where only the run can tell. */
    private platform: Platform | undefined,
    private readonly givenDevice?: DeviceProfile,
  ) {}

  readList(list: Located, context: Context): FlowCommand[] {
    if (!Array.isArray(list.value) || this.count > MAX_COMMANDS) return [];
    return list.children().flatMap((item) => this.readCommand(item, context) ?? []);
  }

  private readCommand(item: Located, context: Context): FlowCommand | undefined {
    if (this.count > MAX_COMMANDS) return undefined;
    if (++this.count > MAX_COMMANDS) {
      return item.report(`With its subflows the flow has over ${MAX_COMMANDS} commands. Use repeat, or split it.`);
    }
    const named = item.accept(nameCommand(item.value, NAMES));
    if (!named) return undefined;
    const argument = item.at(named.name).holding(named.argument);
    if (named.name !== 'runFlow' && named.name !== 'repeat') {
      const step = this.readStep(named.name as CommandName, argument, context);
      return step && { kind: 'step', place: item.place, step };
    }
    if (context.depth >= MAX_GROUP_DEPTH) {
      return item.report(`runFlow and repeat are nested more than ${MAX_GROUP_DEPTH} levels deep.`);
    }
    const inner = { ...context, depth: context.depth + 1 };
    return named.name === 'repeat'
      ? this.readRepeat(item.place, argument, inner)
      : this.readGroup(item.place, argument, inner);
  }

  private readStep(name: CommandName, argument: Located, { scope, subflowUrl }: Context): Step | undefined {
    scope.reportUnset(argument);
    const step = scope.read<Step>(argument, COMMANDS[name], name);
    if (!step) return undefined;
    const unsupported = this.platform && whyNotOn(this.platform, step);
    if (unsupported) return argument.report(unsupported);
    if (step.command === 'switchTo') this.platform = platformOf(step);
    // A subflow that serves both platforms may name the other one's app.
    const home = subflowUrl !== undefined && !(this.platform === 'web' && isAppId(subflowUrl)) ? subflowUrl : undefined;
    if (step.command === 'launchApp' && step.appId === undefined) return { ...step, ...defined({ appId: home }) };
    return resolveStep(step, argument, scope, this.mistakes, this.givenDevice);
  }

  /** For commands that may run on another platform than those around them, or not at all. */
  private perhaps(when: Condition | undefined, read: () => FlowCommand[]): FlowCommand[] {
    const outer = this.platform;
    const inner = when?.platform === undefined ? outer : PLATFORMS.find((platform) => platform === when.platform);
    this.platform = inner;
    const commands = read();
    this.platform = this.platform === inner ? outer : undefined;
    return commands;
  }

  private readRepeat(place: string, argument: Located, context: Context): FlowCommand | undefined {
    for (const key of ['times', 'while', 'optional']) context.scope.reportUnset(argument.at(key));
    const repeat = context.scope.read(argument, repeatSchema, 'repeat');
    const commands = this.perhaps(repeat?.while, () => this.readList(argument.at('commands'), context));
    if (!repeat) return undefined;
    const { times, optional = false } = repeat;
    return { kind: 'repeat', place, ...defined({ times, while: repeat.while }), optional, commands };
  }

  private readGroup(place: string, argument: Located, context: Context): FlowCommand | undefined {
    const file = optionOf(argument, 'file');
    for (const field of [argument.at('when'), argument.at('optional')]) context.scope.reportUnset(field);
    const group = context.scope.read(argument, runFlowSchema, 'runFlow');
    const inner = { ...context, scope: context.scope.with(argument.at('env')) };
    const commands = this.perhaps(group?.when, () =>
      typeof file.value === 'string'
        ? this.include(file.value, file, inner)
        : this.readList(argument.at('commands'), inner),
    );
    if (!group) return undefined;
    const { when, env, optional = false } = group;
    return { kind: 'group', place, ...defined({ when }), env: env ?? {}, optional, commands };
  }

  private include(written: string, located: Located, context: Context): FlowCommand[] {
    context.scope.reportUnset(located);
    const file = resolveFile(written, located, context.scope);
    if (file === undefined) return [];
    const real = realpathSync(file);
    const chain = [...context.chain, real];
    if (context.chain.includes(real)) {
      const circle = chain.slice(chain.indexOf(real)).map(shownPath).join(' → ');
      located.report(`A flow cannot include itself: ${circle}. To loop, use repeat.`);
      return [];
    }
    const subflow = this.files.read(file);
    return subflow ? this.readSubflow(subflow, { ...context, chain }) : [];
  }

  /** A header's `env` is a group of its own, because it may use what the caller passed. */
  private readSubflow({ header, commands }: FlowFile, context: Context): FlowCommand[] {
    const { scope, env, url, site } = readHeader(header, context.scope);
    const subflowUrl = site === undefined ? url : undefined;
    if (subflowUrl !== undefined) checkStartUrl(subflowUrl, header, scope);
    const inner = { ...context, scope, subflowUrl: subflowUrl ?? context.subflowUrl };
    const lists = [header.at('onFlowStart'), commands, header.at('onFlowComplete')];
    const all = lists.flatMap((list) => this.readList(list, inner));
    if (Object.keys(env).length === 0) return all;
    return [{ kind: 'group', place: header.place, env, optional: false, commands: all }];
  }
}
