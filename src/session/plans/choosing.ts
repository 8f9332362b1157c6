import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../../errors.js';
import { targetOf } from '../../screen/action.js';
import { type Element, hasState, type Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { Setback, type Stage } from '../stage.js';
import { aimFor } from '../targets.js';
import type { Plan, StepOf } from './plan.js';

export async function planChoice(
  stage: Stage,
  screen: Screen,
  { options, into }: StepOf<'selectOption'>,
): Promise<Plan | Setback> {
  const tree = treeOf(screen);
  const accepts = (element: Element): boolean => element.inputType === 'select';
  const optionsOf = (list: Element): Element[] => tree.descendants(list).filter(({ role }) => role === 'option');
  const pick = (list: Element, wanted: string): Element | undefined =>
    optionsOf(list).find(({ name }) => name === wanted) ??
    optionsOf(list).find(
      ({ name, optionValue }) => name?.toLowerCase() === wanted.trim().toLowerCase() || optionValue === wanted,
    );
  const offering = screen.elements.filter((list) => accepts(list) && options.every((wanted) => pick(list, wanted)));
  const implied =
    offering.find((list) => hasState(list, 'active')) ?? (offering.length === 1 ? offering[0] : undefined);
  const selector = into ?? (implied && { ref: implied.ref });
  if (!selector)
    return new Setback(
      () => `${offering.length || 'No'} lists offer ${JSON.stringify(options.join(', '))}. Name one with into.`,
    );
  const aimed = await aimFor(stage, screen, { selector, accepts, noun: '<select> list', presses: true });
  if (aimed instanceof Setback) return aimed;
  const list = [aimed.element, ...tree.ancestors(aimed.element)].find(accepts) ?? aimed.element;
  const chosen = options.map((wanted) => pick(list, wanted));
  const missing = options.find((_wanted, position) => !chosen[position] || hasState(chosen[position], 'disabled'));
  if (missing !== undefined) {
    const offered = optionsOf(list)
      .filter((option) => !hasState(option, 'disabled'))
      .slice(0, 20);
    return new Setback(
      () =>
        `The list does not offer ${JSON.stringify(missing)}. It has: ${offered.map(({ name }) => JSON.stringify(name ?? '')).join(', ')}.`,
    );
  }
  return {
    action: {
      type: 'selectOption',
      options: chosen.map((option) => option?.name ?? ''),
      target: targetOf(screen, list),
    },
    values: chosen.map((option) => option?.optionValue ?? option?.name ?? ''),
  };
}

export async function planUpload(stage: Stage, screen: Screen, step: StepOf<'upload'>): Promise<Plan | Setback> {
  const files = step.files.map((file) => resolve(file));
  const missing = files.find((file) => !statSync(file, { throwIfNoEntry: false }));
  if (missing) throw new InputError(`${missing}: no such file to upload.`);
  if (!step.into || screen.modal) return { action: { type: 'upload', files } };
  const aimed = await aimFor(stage, screen, { selector: step.into, presses: true });
  return aimed instanceof Setback
    ? aimed
    : { action: { type: 'upload', files, target: targetOf(screen, aimed.element) }, point: aimed.point };
}
