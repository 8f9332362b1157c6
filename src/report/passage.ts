/** A turn as the map needs it: from which screen to which, by the explorer's way of telling screens apart. */
import { DistinctScreens } from '../drift/distinct.js';
import { headingOf, screenName } from '../drift/screen-name.js';
import { codeNameOf } from '../drift/structure.js';
import type { StoredCapture, StoredTurn } from '../recording/format.js';
import type { Recording } from '../recording/reader.js';
import { type Action, describeAction, type Target } from '../screen/action.js';
import type { Screen } from '../screen/screen.js';
import { treeOf } from '../screen/tree.js';
import type { Passage, Spot } from './protocol.js';

const FLAGS_KEPT = 12;
const LABEL_LIMIT = 80;
const VERBS: Partial<Record<Action['type'], string>> = {
  tap: '',
  doubleTap: 'double-tap ',
  longPress: 'long-press ',
  hover: 'hover over ',
  inputText: 'type into ',
};

type Identity = Pick<Spot, 'key' | 'name' | 'heading'>;

export class Passages {
  /** By the capture's name, which stands for its content. */
  private readonly known = new Map<string, Identity>();
  private readonly distinct = new DistinctScreens();

  of({ captures }: Recording, { before, after, action, sensitive = [] }: StoredTurn): Passage {
    const spotOf = ({ screen: file, screenshot }: StoredCapture): Spot => {
      const known = this.known.get(file) ?? identityOf(captures.screen(file), this.distinct);
      this.known.set(file, known);
      return { ...known, screen: file, screenshot };
    };
    const nameOf = (target: Target): string => labelOf(() => captures.screen(before.screen), target);
    const verb = action.type === 'pressKey' ? `${action.key} in ` : VERBS[action.type];
    return {
      from: spotOf(before),
      to: after ? spotOf(after) : undefined,
      label: verb !== undefined && action.target ? verb + nameOf(action.target) : withoutIcons(describeAction(action)),
      flags: sensitive.slice(0, FLAGS_KEPT).map((flag) => ({ label: nameOf(flag), category: flag.category })),
    };
  }
}

function identityOf(screen: Screen, distinct: DistinctScreens): Identity {
  const parts = withoutIcons(screenName(screen))
    .replace(/^\/ (?!›)/, '')
    .split(' › ');
  // A card shows only the start of a name, so a dialog goes before its page.
  return { key: distinct.keyOf(screen), name: parts.reverse().join(' · '), heading: withoutIcons(headingOf(screen)) };
}

/** A bare icon goes by the end of its name in the app's code. */
function labelOf(screen: () => Screen, { ref, role, label }: Target): string {
  const words = withoutIcons(label);
  if (words) return words;
  const element = treeOf(screen()).byRef(ref);
  const code = element ? codeNameOf(element).match(/\p{L}+/gu) : undefined;
  return code?.slice(-3).join(' ') ?? `unnamed ${role}`;
}

/** An icon font's signs show as empty boxes in any other font. */
function withoutIcons(text: string): string {
  return [
    ...text
      .replace(/\p{Co}/gu, '')
      .replace(/\s+/g, ' ')
      .trim(),
  ]
    .slice(0, LABEL_LIMIT)
    .join('');
}
