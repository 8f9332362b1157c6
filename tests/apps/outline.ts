/** Reads snapshots with a YAML parser, so that a fault in our own parser cannot hide a difference. */
import { parse } from 'yaml';

export interface OutlineNode {
  /** `text` for a run of text, and `/url` or `/placeholder` for a property. */
  role: string;
  name: string;
  /** Such as `[checked]`, without the ref. */
  states: string;
  text: string;
  children: OutlineNode[];
}

/** What changes by itself in an app, and so is left out of every comparison. */
export interface Exclusions {
  /** Parts of the screen. */
  parts: ((node: OutlineNode) => boolean)[];
  /** Pieces of text. */
  texts: RegExp[];
}

type Entry = string | Record<string, string | Entry[]>;

const KEY = /^(\S+)(?: ("(?:[^"\\]|\\.)*"))?(.*)$/s;
/** Icons and punctuation are no words: Playwright also lists those that CSS gives to hidden elements. */
const WORD = /[\p{L}\p{M}\p{N}]+/gu;

/** Takes Playwright's snapshot, or a screen's text with one in it. */
export function outlineOf(snapshot: string, { parts, texts }: Exclusions): OutlineNode[] {
  const yaml = /^```yaml\n(.*)\n```$/ms.exec(snapshot)?.[1] ?? snapshot;
  const masked = (text: string): string => texts.reduce((rest, pattern) => rest.replace(pattern, '…'), text);
  const read = (entry: Entry): OutlineNode => {
    const [key = '', value = ''] = typeof entry === 'string' ? [entry] : (Object.entries(entry)[0] ?? []);
    const [, role = '', name = '""', states = ''] = KEY.exec(key) ?? [];
    return {
      role,
      name: masked(JSON.parse(name)),
      states: states.replace(/ \[ref=\w+\]/, '').trim(),
      text: typeof value === 'string' ? masked(value) : '',
      children: typeof value === 'string' ? [] : value.map(read),
    };
  };
  const pruned = (nodes: OutlineNode[]): OutlineNode[] =>
    nodes
      .filter((node) => !parts.some((isExcluded) => isExcluded(node)))
      .map((node) => ({ ...node, children: pruned(node.children) }));
  return pruned((parse(yaml, { schema: 'failsafe' }) as Entry[]).map(read));
}

/** All that one reader says. Bare wrappers are skipped, since a second toast brings one into being. */
export function linesOf(outline: OutlineNode[]): string[] {
  return flattened(outline)
    .map(({ role, name, states, text }) => [role, name && `"${name}"`, states, text].filter(Boolean).join(' '))
    .filter((line) => line !== 'generic');
}

/** What two readers must agree on: the words, roles and states, in order. They may wrap and split text differently. */
export function contentOf(outline: OutlineNode[]): string[] {
  return outline.flatMap((node) => {
    const { role, name, text, children } = node;
    const isWrapper = role === 'generic' || role === 'text';
    const inside = [...wordsOf(text), ...contentOf(children)];
    if (role === '/url') return [];
    // Either reader may leave out a name that the content spells.
    const isSpelt = wordsOf(name).join() === inside.filter((piece) => !/^[<[]/.test(piece)).join();
    const states = node.states.split(' ').filter((state) => state && state !== '[cursor=pointer]');
    return [...(isWrapper ? [] : [`<${role}>`, ...states]), ...(isSpelt ? [] : wordsOf(name)), ...inside];
  });
}

function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

function flattened(outline: OutlineNode[]): OutlineNode[] {
  return outline.flatMap((node) => [node, ...flattened(node.children)]);
}
