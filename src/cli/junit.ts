import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError, messageOf } from '../errors.js';
import { encodeEntities } from '../screen/android/entities.js';

export interface Check {
  name: string;
  failure?: string;
  skipped?: boolean;
}

/** Characters that XML cannot hold, not even as references. */
const FORBIDDEN = /[^\P{Cc}\t\n\r]|[\p{Cs}\ufffe\uffff]/gu;

export function writeJunit(file: string, suites: Record<string, Check[]>): void {
  const quoted = (text: string): string => `"${encodeEntities(text.replace(FORBIDDEN, '\ufffd'))}"`;
  const lines = Object.entries(suites).flatMap(([suite, checks]) => {
    const counts = `tests="${checks.length}" failures="${checks.filter(({ failure }) => failure).length}" skipped="${checks.filter(({ skipped }) => skipped).length}"`;
    const cases = checks.map(({ name, failure, skipped }) => {
      const outcome = failure ? `<failure message=${quoted(failure)}/>` : skipped ? '<skipped/>' : '';
      return `    <testcase classname=${quoted(suite)} name=${quoted(name)}>${outcome}</testcase>`;
    });
    return checks.length > 0 ? [`  <testsuite name=${quoted(suite)} ${counts}>`, ...cases, '  </testsuite>'] : [];
  });
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(
      file,
      ['<?xml version="1.0" encoding="UTF-8"?>', '<testsuites>', ...lines, '</testsuites>', ''].join('\n'),
    );
  } catch (error) {
    throw new InputError(`${file} cannot be written: ${messageOf(error)}`);
  }
}
