import { treeOf } from '../../screen/tree.js';
import { found, quote } from '../reason.js';
import type { Finding } from '../verdict.js';
import { isGeneric, readLabel } from '../words/label.js';
import { Reading } from '../words/reading.js';
import { deedProposed, isQuestion } from '../words/sentence.js';
import type { Press } from './press.js';
import { buttonsAmong, hasDialogRole, isHeading, proseOf, sectionBefore } from './surroundings.js';

/** How many elements before a button its question may stand. */
const QUESTION_REACH = 8;

/** Judges "Yes" or "Continue" on a page that is itself the confirmation. */
export function judgeInPage(press: Press): Finding | undefined {
  const { screen, control, label, subject, dialog } = press;
  if (!isGeneric(label) || (dialog && hasDialogRole(dialog))) return undefined;
  const tree = treeOf(screen);
  const section = sectionBefore(screen, control);
  // The deed has a button of its own, or this one turns the page of a list.
  const rivals = buttonsAmong(screen, section.slice(-QUESTION_REACH));
  if (label.kind === 'proceed' && rivals.some((rival) => readLabel(tree.label(rival)).deed)) return undefined;
  const heading = section.find(isHeading);
  const title = heading ? tree.label(heading) : '';
  const near = proseOf(screen, section.slice(-QUESTION_REACH));
  // A questionnaire's "How do you pay?" over "Next" commits nothing.
  const isQuestionnaire = label.kind === 'proceed' && section.some(({ role }) => role === 'radio');
  for (const question of isQuestionnaire ? [] : [...near, title].filter(isQuestion)) {
    const deed = deedProposed(question);
    if (deed) return found(deed, subject, `it answers ${quote(question)}`);
  }
  // A consent page has many wordings, and its "Continue" is the consent.
  const proposed = deedProposed(title);
  const deed = readLabel(title).deed ?? (proposed?.category === 'permission' ? proposed : undefined);
  // "Send a parcel" and "Buy tickets" head whole wizards, in which "Next" is only a step.
  const isStep = label.kind === 'proceed' && (deed?.category === 'send' || deed?.category === 'payment');
  if (deed && !isStep && control.role !== 'link') return found(deed, subject, `it stands under ${quote(title)}`);
  const warning = near.find((sentence) => new Reading(sentence).has('irreversible'));
  if (!warning) return undefined;
  return found(
    near.map(deedProposed).find(Boolean) ?? { category: 'delete' },
    subject,
    `the page warns ${quote(warning)}`,
  );
}
