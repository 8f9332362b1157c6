/** Makes a move in the session: fills its form, makes sure of what the gesture will hit, and sends it. */
import { codeNameOf } from '../../drift/structure.js';
import { windowsOf } from '../../screen/android/windows.js';
import { type Element, hasState, type Screen } from '../../screen/screen.js';
import { parseStep, type StepInput } from '../../screen/step.js';
import { treeOf } from '../../screen/tree.js';
import { escapeVariables } from '../../screen/variables.js';
import type { LiveSession } from '../../session/live-session.js';
import { movesOn, sendsForm } from './care.js';
import type { Errand } from './fence.js';
import { blanksAmong, fillingStep, holdsText, isTextField } from './forms.js';
import type { Move } from './lead.js';
import { isInside, type Territory } from './territory.js';

export interface Gesture {
  step: StepInput;
  errand: Errand;
  /** It is the move itself, and does not only prepare for it. */
  isFinal: boolean;
}

export class Hands {
  /** The fields that were filled for the move under way. One that stays blank is not tried again. */
  private readonly filled = new Set<string>();

  constructor(
    private readonly session: LiveSession,
    private readonly territory: Territory,
    /** What the explorer has typed or chosen, as the screen shows it. */
    private readonly entered: ReadonlySet<string>,
  ) {}

  begin(): void {
    this.filled.clear();
  }

  /** The next thing to do for a move. Undefined if it cannot be made. A finding is only put to the guard. */
  async next(screen: Screen, move: Move, isFinding: boolean): Promise<Gesture | undefined> {
    const nameOf = (field: Element): string => `${move.fields.indexOf(field)} ${codeNameOf(field)}`;
    const blanks = isFinding && !move.element?.editable ? [] : blanksAmong(screen, move.fields, move.element);
    const field = blanks.find((blank) => !this.filled.has(nameOf(blank)));
    const element = field ?? move.element;
    if (element && !(await this.reaches(screen, element))) {
      const hasKeyboard = windowsOf(screen).some(({ view }) => view?.window === 'keyboard');
      if (hasKeyboard && !this.filled.has(`keyboard ${nameOf(element)}`)) {
        this.filled.add(`keyboard ${nameOf(element)}`);
        return { step: 'hideKeyboard', errand: 'presses', isFinal: false };
      }
      if (!field) return undefined;
      this.filled.add(nameOf(field));
      return this.next(screen, move, isFinding);
    }
    if (field) {
      this.filled.add(nameOf(field));
      return { step: fillingStep(screen, field), errand: 'presses', isFinal: false };
    }
    // Enter goes to whatever has the focus.
    if (element && (hasState(element, 'disabled') || (element.editable && !hasState(element, 'active'))))
      return undefined;
    const step = stepOf(move);
    if (isFinding && !(await this.isStopped(step))) return undefined;
    return { step, errand: this.errandOf(screen, move), isFinal: true };
  }

  /** Whether a tap on the element would land on it, and on no other control. */
  private async reaches(screen: Screen, element: Element): Promise<boolean> {
    const tree = treeOf(screen);
    if (tree.ancestors(element).some(({ role }) => role === 'iframe') && (await this.hasForeignFrame())) return false;
    let aim = await this.session.driver.aim(element.ref as string);
    if (aim.status === 'scrolled') aim = await this.session.driver.aim(element.ref as string);
    const hit = aim.status === 'ready' ? (tree.byRef(aim.ref) ?? element) : undefined;
    if (!hit) return false;
    const between = [hit, ...tree.ancestors(hit)].filter((inner) => tree.contains(element, inner));
    return !between.some(({ role }) => /^(button|link|checkbox|switch|radio)$/.test(role));
  }

  /** Such as an advert. A screen does not say which of its frames that is. */
  private async hasForeignFrame(): Promise<boolean> {
    const { sources } = await this.session.capture();
    return sources.some(({ url }) => /^https?:/.test(url) && !isInside(this.territory, url));
  }

  private async isStopped(step: StepInput): Promise<boolean> {
    return (await this.session.verdictOn(parseStep(step)))?.verdict === 'stop';
  }

  private errandOf(screen: Screen, { element, fields, isLink }: Move): Errand {
    if (isLink || !element || element.role === 'tab') return 'opens';
    const texts = fields.filter(isTextField).filter(holdsText);
    const isOwn = texts.every(({ text, inputType }) => inputType === 'password' || this.entered.has(text as string));
    if (movesOn(screen, element)) return 'proceeds';
    return isOwn && sendsForm(screen, element, fields) ? 'submits' : 'presses';
  }
}

function stepOf({ action, element }: Move): StepInput {
  const target = { ref: element?.ref, optional: true };
  switch (action.type) {
    case 'doubleTap':
      return { doubleTapOn: target };
    case 'hover':
      return { hover: target };
    case 'longPress':
      return { longPressOn: target };
    case 'selectOption':
      return {
        selectOption: { option: escapeVariables(action.options[0] ?? ''), into: { ref: target.ref }, optional: true },
      };
    case 'pressKey':
      return { pressKey: action.key };
    case 'scroll':
    case 'back':
      return action.type;
    default:
      return { tapOn: target };
  }
}
