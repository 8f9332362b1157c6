/** AgentWorldBench's words for the parts of a prompt and of a reply. */
export const TASK_MARKER = '**Task Instruction:**';
export const STATE_MARKER = '**Current State:**';
export const ACTION_MARKER = '**Action:**';
export const OBSERVATION_MARKER = '**Environment Observation:**';
export const PREDICTION_TAG = 'predicted_observation';

const TAGS = `${PREDICTION_TAG}|think|tool_call|tool_response|s|bos|eos|start_of_turn|end_of_turn`;

/** A first character, its entity, and what must follow for it to be a tag, a marker or a chat template's token. */
const LOOKALIKES = [
  { first: '<', entity: 'lt;', rest: `[|｜]|/?(?:${TAGS})>` },
  { first: '[', entity: 'lsqb;', rest: '/?(?:INST|SYSTEM_PROMPT)\\]' },
  { first: '#', entity: 'num;', rest: '## Turn' },
  {
    first: '*',
    entity: 'ast;',
    rest: '\\*(?:Task Instruction|Current State|Action|Environment Observation):',
  },
].map(({ first, entity, rest }) => ({
  first,
  entity,
  bareOrEscaped: new RegExp(`(?:\\${first}|&((?:amp;)*${entity}))(?=${rest})`, 'gi'),
  escaped: new RegExp(`&((?:amp;)*${entity})(?=${rest})`, 'gi'),
}));

/**
 * Keeps a page's text from acting as markup: `</think>` becomes `&lt;/think>`. Servers turn such strings into
 * special tokens wherever they stand, so quoting would not do. All other text is left alone.
 */
export function escapeMarkup(text: string): string {
  return LOOKALIKES.reduce(
    (result, { entity, bareOrEscaped }) =>
      result.replace(bareOrEscaped, (_, already?: string) => (already ? `&amp;${already}` : `&${entity}`)),
    text,
  );
}

/** The exact inverse of `escapeMarkup`, so that a faithful copy equals the true screen. */
export function unescapeMarkup(text: string): string {
  return LOOKALIKES.reduce(
    (result, { first, escaped }) =>
      result.replace(escaped, (_, name: string) => (/^amp;/i.test(name) ? `&${name.slice('amp;'.length)}` : first)),
    text,
  );
}
