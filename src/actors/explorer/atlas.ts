/** All that the explorer has learnt. It is made of turns alone, so reading the recordings brings it back. */
import { frontDialog } from '../../drift/controls.js';
import { DistinctScreens } from '../../drift/distinct.js';
import { screenName } from '../../drift/screen-name.js';
import { structureOf, withoutState } from '../../drift/structure.js';
import type { Verdict } from '../../guard/verdict.js';
import { read } from '../../guard/words/reading.js';
import type { StoredTurn } from '../../recording/format.js';
import { type Action, type Category, describeAction } from '../../screen/action.js';
import type { Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import type { Reason } from './care.js';
import { findingKeyOf, type Lead, type Move } from './lead.js';
import { movesOf } from './moves.js';
import { Odds } from './odds.js';
import { Panels } from './panels.js';
import { asksPassword, isInside, type Territory } from './territory.js';

export interface KnownScreen {
  key: string;
  name: string;
  subject: string;
  /** It is the app's own, and more than known panels in another combination. */
  counts: boolean;
  /** The ids of the leads that proved to be covered here. */
  unreachable: Set<string>;
  /** And of those that were made here. */
  made: Set<string>;
  /** And of those that changed nothing here, and so are no way to anything. */
  idle: Set<string>;
  isDialog: boolean;
  isInside: boolean;
  /** It was opened over another screen, so a phone's back key stays in the app. */
  isPushed: boolean;
}

export interface Finding {
  screen: string;
  action: string;
  category: Category;
  reason: string;
  /** It was allowed, and sent. */
  pressed: boolean;
}

export interface Avoided {
  screen: string;
  action: string;
  reason: Reason;
}

export type Lesson = Pick<StoredTurn, 'action' | 'guard' | 'outcome' | 'writes'> & { before: Screen; after?: Screen };

export class Atlas {
  readonly screens = new Map<string, KnownScreen>();
  readonly findings = new Map<string, Finding>();
  readonly avoided = new Map<string, Avoided>();
  readonly odds = new Odds();
  readonly panels = new Panels();
  /** By id. */
  readonly leads = new Map<string, Lead>();
  /** What the start screen has offered. */
  readonly atStart = new Set<string>();
  /** The screen that a launch led to last. */
  start = '';
  onScreen: (screen: KnownScreen) => void = () => {};
  /** The leads that each move has brought up. Ways go by these and not by screens, as a menu opens on many screens. */
  private readonly openings = new Map<string, Set<string>>();
  private readonly distinct = new DistinctScreens();
  private readonly features = new Set<string>();
  private readonly labels = new Set<string>();
  private readonly moves = new WeakMap<Screen, Move[]>();
  /** The screen on which the form under way was still blank. */
  private blank: Screen | undefined;

  constructor(private readonly territory: Territory) {}

  get ownScreens(): KnownScreen[] {
    return [...this.screens.values()].filter(({ counts }) => counts);
  }

  /** The moves that may be made on a screen. */
  movesOn(screen: Screen): Move[] {
    this.see(screen);
    return (this.moves.get(screen) as Move[]).filter(({ avoided }) => !avoided);
  }

  see(screen: Screen): KnownScreen {
    const { key, features, place } = structureOf(screen);
    const known = this.screens.get(key) ?? this.add(key, screen);
    if (this.moves.has(screen)) return known;
    const moves = movesOf(screen, this.territory);
    this.moves.set(screen, moves);
    this.panels.see(screen);
    for (const { action, avoided, element: _element, fields: _fields, ...lead } of moves) {
      if (!avoided) this.leads.set(lead.id, lead);
      else this.avoid(known, action, avoided);
      if (lead.stop) this.find(known, action, lead.stop, false);
    }
    for (const feature of [place, ...features]) this.features.add(feature);
    for (const label of labelsOf(screen)) this.labels.add(label);
    return known;
  }

  startOn(screen: Screen): void {
    this.start = this.see(screen).key;
    this.odds.addresses.visit(screen.url);
    for (const { id } of this.movesOn(screen)) this.atStart.add(id);
  }

  /** A link opens the same from any page. */
  openedBy({ id, kind, isLink }: Lead): Set<string> {
    const key = isLink ? kind : id;
    return this.openings.get(key) ?? (this.openings.set(key, new Set()).get(key) as Set<string>);
  }

  /** Without `made`, the move is told from the action. */
  learn({ before, after, action, guard, outcome, writes }: Lesson, made?: Move): void {
    const here = this.see(before);
    const isNews = after !== undefined && this.isNews(after);
    const isFirstVisit = after !== undefined && !this.screens.has(structureOf(after).key);
    const move = made ?? this.movesOn(before).find((one) => isSameMove(before, one, action));
    if (move && after) this.panels.note(move, before, after);
    const next = after && this.see(after);
    if (guard.verdict === 'stop') this.find(here, action, guard, outcome !== 'blocked');
    const from = this.blank ?? before;
    this.blank = action.type === 'inputText' ? from : undefined;
    const isLaunch = action.type === 'launchApp' || before.modal?.type === 'beforeunload';
    if (after && isLaunch && !after.modal) this.startOn(after);
    if (!move || outcome === 'missed') return;
    for (const screen of [here, this.see(from)]) screen.made.add(move.id);
    const hasLeft = !next || !(next.isInside || next.isDialog);
    const endsLogin = after && this.territory.hasLogin && asksPassword(after) && !asksPassword(before);
    // What was stopped, left the app or may have ended the login is not made a second time, on any screen.
    const isFinal = hasLeft || guard.verdict === 'stop' || (endsLogin === true && after?.platform === 'web');
    const isFirst = !this.odds.isTried(move);
    const offered = after ? this.movesOn(after) : [];
    const isGone = !offered.some(({ kind }) => kind === move.kind);
    const layout = after ? structureOf(after).layout : outcome;
    this.odds.note(move, { isNews, isFirstVisit, isGone, isFinal, layout });
    if (!after || !next || isFinal) return;
    this.odds.addresses.visit(after.url);
    const had = new Set(this.movesOn(from).map(({ id }) => id));
    // A control that goes with its tap may have been a pop-up's, over all the rest.
    const uncovers = isGone && move.element && (move.closes || here.unreachable.size > 0);
    const opened = offered.filter(({ id }) => move.isLink || uncovers || !had.has(id));
    if (next === here && offered.every(({ id }) => had.has(id))) here.idle.add(move.id);
    for (const { id } of opened) this.openedBy(move).add(id);
    if (isFirstVisit && action.type === 'tap' && isGone) next.isPushed = true;
    // Once something was added, a link that led to an empty page may lead to a full one.
    const adds = read(action.target?.label ?? '').has('additions', 'baskets') && !move.isLink;
    if (isFirst && (adds || (writes?.length && move.fields.length > 0))) this.odds.reopen(offered);
  }

  private add(key: string, screen: Screen): KnownScreen {
    const [isOwn, isDialog] = [isInside(this.territory, screen.url), frontDialog(screen) !== undefined];
    const known: KnownScreen = {
      key,
      name: screenName(screen),
      subject: structureOf(screen).subject,
      counts: (isOwn || isDialog) && this.distinct.keyOf(screen) === key,
      isInside: isOwn,
      unreachable: new Set(),
      made: new Set(),
      idle: new Set(),
      isDialog,
      isPushed: false,
    };
    this.screens.set(key, known);
    if (known.counts) this.onScreen(known);
    return known;
  }

  /** Whether it shows a kind of control, or a place, that was not seen before. On a phone, rows are often a menu. */
  private isNews(screen: Screen): boolean {
    const { features, place, key } = structureOf(screen);
    if ([place, ...features].some((feature) => !this.features.has(feature))) return true;
    return !this.screens.has(key) && labelsOf(screen).filter((label) => !this.labels.has(label)).length > 1;
  }

  private find({ name, subject }: KnownScreen, action: Action, { category, reasons }: Verdict, pressed: boolean): void {
    const finding = { screen: name, action: describeAction(action), reason: reasons.join(' '), pressed };
    const key = findingKeyOf(subject, action);
    if (pressed || !this.findings.has(key)) this.findings.set(key, { ...finding, category: category ?? 'unknown' });
  }

  private avoid({ name }: KnownScreen, action: Action, reason: Reason): void {
    const described = describeAction(action);
    if (!this.avoided.has(described)) this.avoided.set(described, { screen: name, action: described, reason });
  }
}

function labelsOf(screen: Screen): string[] {
  return structureOf(screen).controls.map(({ element }) => withoutState(treeOf(screen).label(element)));
}

/** A stored action names what the gesture hit, which may be inside the control, or the listed element around it. */
function isSameMove(screen: Screen, { action, element }: Move, sent: Action): boolean {
  if (action.type !== sent.type || (action.type === 'pressKey' && action.key !== (sent as typeof action).key))
    return false;
  const tree = treeOf(screen);
  const hit = tree.byRef(sent.target?.ref);
  if (!element || !hit) return !element;
  return (
    hit === element || tree.controlOf(hit) === element || (element.unlisted === true && tree.parent(element) === hit)
  );
}
