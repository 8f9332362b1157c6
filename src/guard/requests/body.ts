/** What a request's query and body say. */
import type { Outgoing } from './request.js';

/** What a request does is said early in its body. */
const BODY_LIMIT = 200_000;
const PART = /name="([^"]*)"\r\n\r\n([^\r]*)/g;
const GRAPHQL_TOKEN = /"""[\s\S]*?"""|"(?:[^"\\]|\\.)*"|#.*|[(){}]|@?\w+\s*:?/g;

type Json = Record<string, unknown>;

/** The query's fields, and those of a form or at the top of a JSON body. */
export function fieldsOf({ url, body = '' }: Outgoing): [string, string][] {
  const objects = jsonIn(body);
  const text = body.slice(0, BODY_LIMIT);
  const inBody = objects
    ? objects
        .flatMap((object) => Object.entries(object))
        .flatMap(([name, value]): [string, string][] => (typeof value === 'object' ? [] : [[name, String(value)]]))
    : text.startsWith('--')
      ? [...text.matchAll(PART)].map(([, name = '', value = '']): [string, string] => [name, value])
      : [...new URLSearchParams(text)];
  return [...new URL(url).searchParams, ...inBody];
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
    if (typeof query === 'string') return mutationsIn(query.slice(0, BODY_LIMIT));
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
  if (!/^\s*[[{]/.test(body)) return undefined;
  try {
    return [JSON.parse(body)].flat().filter((item) => typeof item === 'object' && item !== null);
  } catch {
    return undefined;
  }
}
