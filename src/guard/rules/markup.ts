import type { Element } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { found, quote } from '../reason.js';
import type { Finding } from '../verdict.js';
import { deedInCode } from '../words/code.js';
import { isReadable } from '../words/readable.js';
import { identifierWords } from '../words/tokens.js';
import type { Press } from './press.js';

const ICON_REACH = 4;
const DISMISSALS = new Set(['close', 'cancel', 'dismiss', 'back']);

/** Judges a control whose label says nothing by what its developers called it. */
export function judgeMarkup({ screen, control, label, subject }: Press): Finding | undefined {
  const tree = treeOf(screen);
  const icons = tree.descendants(control, ICON_REACH).filter(({ role }) => role === 'img');
  const iconNames = icons.flatMap((icon) => [icon.name ?? '', ...namesInMarkup(icon)]);
  // Plain words outrank a class name, which may be shared for its looks.
  const hasPlainWords = label.kind === 'other' && icons.length === 0 && isReadable(tree.label(control));
  // "Clear input" may well have the id `delete_button`.
  if (control.view && label.kind === 'other' && label.reading.has('routines', 'trifles')) return undefined;
  const names = hasPlainWords ? [control.id ?? '', control.testId ?? ''] : [...namesInMarkup(control), ...iconNames];
  for (const name of names) {
    const deed = deedInCode(name);
    // Forms call any submit button "send".
    if (
      deed &&
      (deed.category !== 'send' || label.kind === 'wordless' || (control.view && !isReadable(tree.label(control))))
    ) {
      return found(deed, subject, `the page's code calls it ${quote(name)}`);
    }
  }
  return undefined;
}

/** Whether a bare icon closes the dialog or banner that it is in. */
export function isMarkedAsDismissal({ screen, control, label, dialog }: Press): boolean {
  if (label.kind !== 'wordless') return false;
  const names = namesInMarkup(control);
  if (names.some(deedInCode)) return false;
  const isCross = /^[×✕✖✗╳]$/.test(treeOf(screen).label(control));
  return (isCross && dialog !== undefined) || names.flatMap(identifierWords).some((word) => DISMISSALS.has(word));
}

export function namesInMarkup({ id, testId, fieldName, className }: Element): string[] {
  return [id, testId, fieldName, ...(className?.split(/\s+/) ?? [])].filter((name): name is string => !!name);
}
