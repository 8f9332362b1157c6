import { diffArrays } from 'diff';
import { type Element, listedElements, type Screen } from '../../screen/screen.js';

/** Screens further apart than this have too little in common for the change to carry over. */
const MAX_EDITS = 400;

/** Makes in `current` the change that turned `before` into `after`. Undefined if the screens are too far apart. */
export function patched(current: Screen, before: Screen, after: Screen): Element[] | undefined {
  const [now, was, became] = [listed(current), listed(before), listed(after)];
  const toAfter = align(was, became);
  const toCurrent = toAfter && align(was, now);
  if (!toAfter || !toCurrent) return undefined;

  const removed = new Set<number | undefined>();
  const added = new Map<number, Element[]>();
  let anchor = -1;
  let taken = 0;
  const addUpTo = (end: number): void => {
    if (end > taken) added.set(anchor, [...(added.get(anchor) ?? []), ...became.slice(taken, end)]);
    taken = end + 1;
  };
  was.forEach((_element, position) => {
    const kept = toAfter.same.get(position);
    const counterpart = toCurrent.same.get(position) ?? toCurrent.replaced.get(position);
    if (kept === undefined) removed.add(counterpart);
    else addUpTo(kept);
    anchor = counterpart ?? anchor;
  });
  addUpTo(became.length);
  return [
    ...(added.get(-1) ?? []),
    ...now.flatMap((element, position) => [
      ...(removed.has(position) ? [] : [element]),
      ...(added.get(position) ?? []),
    ]),
  ];
}

function listed(screen: Screen): Element[] {
  return listedElements(screen).map(({ element, depth }) =>
    element.depth === depth ? element : { ...element, depth },
  );
}

/** For each position in `from`: that of the same element in `to`, or of one of its role that has taken its place. */
function align(
  from: Element[],
  to: Element[],
): { same: Map<number, number>; replaced: Map<number, number> } | undefined {
  const parts = diffArrays(from.map(lineOf), to.map(lineOf), { maxEditLength: MAX_EDITS });
  if (!parts) return undefined;
  const same = new Map<number, number>();
  const replaced = new Map<number, number>();
  let [source, target] = [0, 0];
  parts.forEach(({ added, removed, count }, position) => {
    const replacements = removed && parts[position + 1]?.added ? (parts[position + 1]?.count ?? 0) : 0;
    for (let step = 0; step < count && !added; step++) {
      if (!removed) same.set(source + step, target + step);
      else if (step < replacements && from[source + step]?.role === to[target + step]?.role)
        replaced.set(source + step, target + step);
    }
    if (!added) source += count;
    if (!removed) target += count;
  });
  return { same, replaced };
}

function lineOf({ depth, role, name, text, states }: Element): string {
  return `${depth} ${role} ${name}\n${text}\n${states}`;
}
