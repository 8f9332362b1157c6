/** How likely each move is to show something new, going by its address and by what moves like it have shown. */
import { Addresses, type Novelty } from './addresses.js';
import type { Lead } from './lead.js';

interface Result {
  isNews: boolean;
  /** Also true for known panels in a new combination. */
  isFirstVisit: boolean;
  /** The control went with its move, as a menu's entry does. */
  isGone: boolean;
  /** The kind is not to be made again. */
  isFinal: boolean;
  /** Of the screen that it led to. */
  layout: string;
}

/** What a control is worth on a further screen, against one that was never tried. */
const ELSEWHERE = 0.08;
const REOPENED = 0.3;
/** A kind is given up after so many tries without news, and as many again for each that had some. */
const MISSES = 2;
/** What a link is worth, by how much of its address is known. */
const NOVELTY: Record<Novelty, number> = { new: 1, mixed: 0.35, alike: 0.3, visited: 0.05 };
/** What a first visit without news counts for, against one with. */
const MERE_VISIT = 0.3;
/** How many tries weigh as much as the first guess: of all of the app's controls of a sort, and of close relatives. */
const DOUBT = { sort: 8, style: 2, family: 1.5 };

export class Odds {
  readonly addresses = new Addresses();
  private readonly kinds = new Map<string, { tries: number; news: number; isFinal: boolean }>();
  private readonly groups = new Map<string, { tries: number; repeats: number; slack: number; layouts: Set<string> }>();
  /** By sort and by family. */
  private readonly yields = new Map<string, { tries: number; gain: number }>();
  /** The families whose latest move had news, and left the others at hand. */
  private readonly series = new Set<string>();
  private readonly spent = new Set<string>();
  private readonly reopened = new Set<string>();

  isTried({ kind }: Lead): boolean {
    return this.kinds.has(kind);
  }

  isSpent({ id }: Lead): boolean {
    return this.spent.has(id);
  }

  /** Whether it was made before with no harm, and so may be made on other screens too. */
  isFamiliar({ kind }: Lead): boolean {
    return this.kinds.get(kind)?.isFinal === false;
  }

  isReopened({ kind }: Lead): boolean {
    return this.reopened.has(kind);
  }

  /** Whether one journey would do for it and for its relatives. */
  isInSeries({ family, isLink }: Lead): boolean {
    return family !== undefined && !isLink && this.series.has(family.name);
  }

  /** Call it before the address that the move led to is noted as visited. */
  note(lead: Lead, { isNews, isFirstVisit, isGone, isFinal, layout }: Result): void {
    const { id, kind, group, family, insteadOf } = lead;
    const isWay = this.spent.has(id);
    this.spent.add(id);
    this.reopened.delete(kind);
    if (isWay && !isFinal) return;
    const { tries = 0, news = 0 } = this.kinds.get(kind) ?? {};
    this.kinds.set(kind, { tries: tries + 1, news: news + Number(isNews), isFinal });
    if (tries > 0) return;
    if (family) this.series[isNews && !isGone ? 'add' : 'delete'](family.name);
    // An entry that opens under the pointer has nothing more to give to a tap.
    if (insteadOf && isNews) this.kinds.set(insteadOf.kind, { tries: MISSES, news: 0, isFinal: false });
    for (const { name } of this.relativesOf(lead)) {
      const { tries = 0, gain = 0 } = this.yields.get(name) ?? {};
      this.yields.set(name, { tries: tries + 1, gain: gain + (isNews ? 1 : isFirstVisit ? MERE_VISIT : 0) });
    }
    if (!group) return;
    const rows = this.groups.get(group.name) ?? { tries: 0, repeats: 0, slack: group.slack, layouts: new Set() };
    rows.tries++;
    rows.repeats += Number(!isNews && rows.layouts.has(layout));
    rows.layouts.add(layout);
    this.groups.set(group.name, rows);
  }

  /** Makes the screen's links worth one more try. */
  reopen(leads: Lead[]): void {
    for (const lead of leads) if (lead.isLink && this.isFamiliar(lead)) this.reopened.add(lead.kind);
  }

  /** 0 for a move that is not worth making. */
  worthOf(lead: Lead): number {
    if (this.reopened.has(lead.kind)) return REOPENED;
    const rows = lead.group && this.groups.get(lead.group.name);
    // A list whose rows lead to one template is data, and two of them are enough. One whose rows differ is a menu.
    const isSampled = rows && rows.repeats >= rows.tries - rows.repeats + rows.slack;
    if (isSampled || this.spent.has(lead.id)) return 0;
    if (lead.insteadOf && !this.hasMissed(lead.insteadOf.family)) return 0;
    const kind = this.kinds.get(lead.kind);
    if (!kind) return this.chanceOf(lead);
    if (kind.isFinal || kind.tries - kind.news >= MISSES * (kind.news + 1)) return 0;
    return (ELSEWHERE * lead.promise) / kind.tries;
  }

  private hasMissed(family: string): boolean {
    const { tries = 0, gain = 0 } = this.yields.get(family) ?? {};
    return gain < tries;
  }

  /** The first guess gives way to what its relatives have shown, the closest last. */
  private chanceOf(lead: Lead): number {
    const guess =
      lead.promise * (lead.address && lead.family ? NOVELTY[this.addresses.noveltyOf(lead.address, lead.isRecord)] : 1);
    return this.relativesOf(lead).reduce((chance, { name, doubt }) => {
      const { tries = 0, gain = 0 } = this.yields.get(name) ?? {};
      return (gain + doubt * chance) / (tries + doubt);
    }, guess);
  }

  /** That the first product was news says nothing of the second, so links are relatives only if they are as new. */
  private relativesOf({ family, address, isRecord }: Lead): { name: string; doubt: number }[] {
    if (!family) return [];
    const novelty = address ? ` ${this.addresses.noveltyOf(address, isRecord)}` : '';
    return [
      { name: family.sort + novelty, doubt: DOUBT.sort },
      ...(family.style ? [{ name: family.style, doubt: DOUBT.style }] : []),
      { name: family.name + novelty, doubt: DOUBT.family },
    ];
  }
}
