import { parseAllDocuments } from 'yaml';
import { messageOf } from '../../errors.js';
import { readText } from '../files.js';
import { shownPath } from '../paths.js';
import { Located, startOf } from './located.js';
import { type Mistakes, Source } from './source.js';
import { reportSyntaxErrors } from './syntax.js';
import { ValueBuilder } from './values.js';

const MAX_YAML_BYTES = 1_000_000;

/**
 * A file's documents, without the empty ones. Undefined once its mistakes are reported.
 * With `text` scalars, `0123`, `no` and `null` stay as typed, and only a missing value is null.
 */
export function readYaml(file: string, scalars: 'text' | 'typed', mistakes: Mistakes): Located[] | undefined {
  let source: Source;
  try {
    source = new Source(file, readText(file, MAX_YAML_BYTES).replace(/\r\n?/g, '\n'), mistakes);
  } catch (error) {
    mistakes.add(file, 0, `${shownPath(file)}: ${messageOf(error)}`);
    return undefined;
  }
  const documents = parseAllDocuments(source.text, {
    schema: scalars === 'text' ? 'failsafe' : 'core',
    resolveKnownTags: false,
    prettyErrors: false,
    // The parser's own check takes quadratic time.
    uniqueKeys: false,
  });
  // An unknown tag is only a warning to the parser, which drops it: `!secret` would be typed as nothing.
  const errors = documents.flatMap(({ errors, warnings }) => [
    ...errors,
    ...warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED'),
  ]);
  if (errors.length > 0) {
    reportSyntaxErrors(source, errors);
    return undefined;
  }
  const builder = new ValueBuilder(source);
  const values = documents.map(
    ({ contents }) => new Located(source, builder.build(contents), contents ?? undefined, startOf(contents) ?? 0),
  );
  return builder.isSound ? values.filter(({ value }) => value !== null) : undefined;
}
