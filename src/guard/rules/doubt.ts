import { found } from '../reason.js';
import type { Finding } from '../verdict.js';
import { isGeneric } from '../words/label.js';
import { isAboutCookies } from '../words/meaning.js';
import { read } from '../words/reading.js';
import { deedReported, tellsOfObstacle } from '../words/sentence.js';
import { endsForm } from './closing.js';
import { buttonsOnSide } from './pair.js';
import type { Press } from './press.js';
import { readSection, type Section } from './section.js';
import { DOUBTS, isSentence } from './shapes.js';
import { isPlainLink, textOf } from './surroundings.js';

/** Stops the button that goes ahead where no word names a deed, but the screen is built as one that commits. */
export function judgeDoubt(press: Press): Finding | undefined {
  if (altersSafeguard(press)) return found({ category: 'unknown' }, press.subject, 'it changes a security setting');
  if (!goesAhead(press)) return undefined;
  const section = readSection(press);
  if (isPlainlyHarmless(press, section)) return undefined;
  for (const doubt of DOUBTS) {
    const why = doubt(press, section);
    if (why) return found({ category: 'unknown' }, press.subject, why);
  }
  return undefined;
}

/** "Turn off encryption" acts wherever it stands. "Add" and "Change" only open a form. */
function altersSafeguard({ control, label: { reading } }: Press): boolean {
  if (control.role !== 'button' || isSentence(textOf(control)) || reading.has('routines', 'additions')) return false;
  return reading.has('safeguards') && reading.all('toggles').some((verb) => reading.leads(verb));
}

function goesAhead(press: Press): boolean {
  const { control, label } = press;
  if (isPlainLink(control)) return false;
  if (isGeneric(label)) return true;
  const after = buttonsOnSide(press, 1);
  // A bare verb at the very end is no item of a menu, whatever comes before it.
  if (control.role === 'button' && after.length === 0 && label.reading.isOnly('verbs', 'additions'))
    return !label.reading.has('harmless');
  return endsForm(press) && ![...buttonsOnSide(press, -1).slice(0, 2), ...after].some(isGeneric);
}

/** News, a page about the past, a sign-in, a way out of the app and the like. */
function isPlainlyHarmless({ label }: Press, { title, sentences, facesRefusal }: Section): boolean {
  const heading = read(title);
  // "Help us to improve" is no help page.
  if (heading.has('archives') && !facesRefusal && !heading.has('errands')) return true;
  if (heading.has('outcomes', 'baskets', 'filters', 'cosmetics') || heading.isOnly('signIns')) return true;
  if (label.reading.has('signIns', 'cosmetics', 'filters', 'trifles', 'archives', 'departures')) return true;
  if (deedReported(title, false) || tellsOfObstacle(sentences)) return true;
  if (label.reading.isOnly('acknowledge') && !label.reading.has('accept') && !facesRefusal) return true;
  return sentences.map(read).some((one) => one.has('departures', 'wizards', 'waits') || isAboutCookies(one));
}
