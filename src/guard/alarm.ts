import type { Category } from '../screen/action.js';
import { type Element, isControl, type Screen } from '../screen/screen.js';
import { type Tree, treeOf } from '../screen/tree.js';
import { quote } from './reason.js';
import { deedsOf, type Verdict, withFinding } from './verdict.js';
import type { Deed } from './words/meaning.js';
import { read } from './words/reading.js';
import { deedReported, sentencesOf } from './words/sentence.js';

/** Gravest first, so that a deed is known before what follows from it. */
const GRAVITY: readonly Category[] = ['payment', 'delete', 'account', 'permission', 'send'];

/** A payment's receipt or unlocked access is part of the payment, and needs no allowance of its own. */
const FOLLOWS_FROM: Partial<Record<Category, Category[]>> = {
  permission: ['payment'],
  send: ['payment', 'delete', 'account', 'permission'],
};

const ANNOUNCING_ROLES = new Set(['alert', 'status', 'alertdialog']);
const RECORD_ROLES = new Set(['row', 'cell', 'gridcell', 'navigation', 'log', 'feed', 'blockquote', 'code']);
const ANCESTOR_REACH = 6;

/** Adds a stop if the predicted screen newly says that something was just done. It never clears one. */
export function raiseAlarm(verdict: Verdict, before: Screen, predicted: Screen, model: string): Verdict {
  let raised = verdict;
  for (const { sentence, ...deed } of deedsNewlyReported(before, predicted)) {
    const explained = deedsOf(raised).some(([known]) => known && FOLLOWS_FROM[deed.category]?.includes(known));
    if (!explained)
      raised = withFinding(
        raised,
        { ...deed, reason: `The screen that ${model} predicts says ${quote(sentence)}.` },
        'prediction',
      );
  }
  return raised;
}

/** The first report of each category that `after` has and `before` does not, gravest first. */
export function deedsNewlyReported(before: Screen, after: Screen): (Deed & { sentence: string })[] {
  const reports = [...newMessages(before, after)].flatMap(({ sentence, announced }) => {
    const deed = deedReported(sentence, announced);
    return deed ? { ...deed, sentence } : [];
  });
  return GRAVITY.flatMap((category) => reports.find((report) => report.category === category) ?? []);
}

interface Message {
  sentence: string;
  /** Stands where a page puts its news: in an alert or a status line. */
  announced: boolean;
}

function* newMessages(before: Screen, predicted: Screen): Generator<Message> {
  const old = new Set([before.modal?.message, ...before.elements.flatMap(({ name, text }) => [name, text])]);
  const modal = predicted.modal;
  if (modal?.type === 'alert' && !old.has(modal.message)) {
    for (const sentence of sentencesOf(modal.message)) yield { sentence, announced: true };
  }
  const tree = treeOf(predicted);
  let inArchive = false;
  for (const element of predicted.elements) {
    if (element.native) continue;
    if (element.role === 'heading' && !(inArchive && (element.level ?? 1) > 2)) {
      const heading = tree.label(element);
      // On a history page that was open already, a new message is still news.
      inArchive = !old.has(heading) && read(heading).has('archives');
    }
    const texts = [element.name, element.text].filter((text): text is string => !!text && !old.has(text));
    if (texts.length === 0) continue;
    const around = [element, ...nearestAncestors(tree, element)];
    const announced = around.some(({ role }) => ANNOUNCING_ROLES.has(role));
    if (isControl(element) && !element.pointer) continue;
    if (!announced && (inArchive || around.some((outer) => holdsRecords(tree, outer)))) continue;
    for (const sentence of texts.flatMap(sentencesOf)) yield { sentence, announced };
  }
}

function nearestAncestors(tree: Tree, element: Element): Element[] {
  const ancestors: Element[] = [];
  for (let outer = tree.parent(element); outer && ancestors.length < ANCESTOR_REACH; outer = tree.parent(outer)) {
    ancestors.push(outer);
  }
  return ancestors;
}

/** A list of one item is how many sites show a flash message, so only longer lists count. */
function holdsRecords(tree: Tree, element: Element): boolean {
  if (element.role !== 'list') return RECORD_ROLES.has(element.role) || isControl(element);
  return tree.descendants(element, 30).filter(({ role }) => role === 'listitem').length > 1;
}
