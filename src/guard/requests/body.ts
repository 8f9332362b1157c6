/** What a request's query and body say. */
import { parseJson } from '../../screen/json.js';
import type { Outgoing } from './request.js';

const PART = /name="([^"\r]{0,200})"\r\n\r\n([^\r]*)/g;
const GRAPHQL_TOKEN = /"""[\s\S]*?"""|"(?:[^"\\]|\\.)*"|#.*|[(){}]|@?\w+\s*:?/g;

type Json = Record<string, unknown>;

export interface Field {
  name: string;
  value: string;
  place: 'query' | 'form' | 'json' | 'header';
}

/** The query's fields, and those of a form or at the top of a JSON body. */
export function fieldsOf({ url, body = '' }: Outgoing): Field[] {
  const placed = (place: Field['place'], entries: Iterable<string[]>): Field[] =>
    Array.from(entries, ([name = '', value = '']) => ({ name, value: String(value), place }));
  const plain = jsonIn(body)?.flatMap((object) =>
    Object.entries(object).filter(([, value]) => typeof value !== 'object'),
  );
  const form = (): Iterable<string[]> =>
    body.startsWith('--') ? Array.from(body.matchAll(PART), (part) => part.slice(1)) : new URLSearchParams(body);
  return [
    ...placed('query', new URL(url).searchParams),
    ...(plain ? placed('json', plain as string[][]) : placed('form', form())),
  ];
}

/** The names of a GraphQL request's mutations and of their top fields. Undefined for any other request. */
export function operationsOf({ method, url, body = '' }: Outgoing): string[] | undefined {
  const { searchParams } = new URL(url);
  const calls = jsonIn(body) ?? [
    /^\s*(mutation|query)\b/.test(body) ? { query: body } : Object.fromEntries(searchParams),
  ];
  const isGraphql = ({ query, operationName }: Json): boolean =>
    typeof query === 'string'
      ? /^\s*(#|\{|(query|mutation|fragment|subscription)\b[^{]*\{)/.test(query)
      : typeof operationName === 'string';
  if (!calls.some(isGraphql)) return undefined;
  return calls.flatMap(({ query, operationName }) => {
    if (typeof query === 'string') return mutationsIn(query);
    // A persisted operation sends only its name, and one that reads is often named for what it reads.
    const isNamed =
      typeof operationName === 'string' &&
      method !== 'GET' &&
      !/Query$|^(payments|orders|transfers|purchases|charges)$/i.test(operationName);
    return isNamed ? [operationName] : [];
  });
}

function mutationsIn(document: string): string[] {
  const names: string[] = [];
  let [braces, parentheses, isMutation] = [0, 0, false];
  for (const [token] of document.matchAll(GRAPHQL_TOKEN)) {
    if (token === '(' || token === ')') parentheses += token === '(' ? 1 : -1;
    else if (parentheses > 0 || /^["#@]|:$/.test(token)) continue;
    else if (token === '{') braces++;
    else if (token === '}') isMutation = --braces > 0 && isMutation;
    else if (braces === 0 && token.trim() === 'mutation') isMutation = true;
    else if (isMutation && braces <= 1) names.push(token.trim());
  }
  return names;
}

function jsonIn(body: string): Json[] | undefined {
  const json = /^\s*[[{]/.test(body) ? parseJson<Json | Json[]>(body) : undefined;
  return json && [json].flat().filter((item) => typeof item === 'object' && item !== null);
}
