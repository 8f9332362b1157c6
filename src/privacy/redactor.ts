import { type Action, targetOf } from '../screen/action.js';
import type { Capture, CssMatch, Source } from '../screen/capture.js';
import type { Element, Screen } from '../screen/screen.js';
import { treeOf } from '../screen/tree.js';
import { holdsToken } from './credentials.js';
import { Fields } from './fields.js';
import { hideInHierarchy } from './hierarchy.js';
import { hideInHtml, learnSplitEmails, withoutCredentials } from './html.js';
import { redactionKey } from './key.js';
import { maskScreenshot } from './mask.js';
import { Covered } from './regions.js';
import type { RedactRules, Region } from './rules.js';
import { type RedactedScreen, redactScreen } from './screen.js';
import { kindAskedFor } from './secret-fields.js';
import type { Secrets } from './secrets.js';
import { PART, REDACTED } from './spans.js';
import { TextRedactor } from './text.js';
import type { SecretKind } from './words.js';

const DOTS = /^[•●*]+$/;
/** A key that types a character, named by that or by its place on the keyboard. */
const CHARACTER_KEY =
  /^(Shift\w*\+)?(.|Space|(Key|Digit|Numpad(?!Enter)|Bracket)\w+|Minus|Equal|Comma|Period|Slash|Backslash|Semicolon|Quote|Backquote)$/u;

/** Makes what may go to disk, a log or a model out of what the driver and the guard see. */
export class Redactor {
  private readonly texts: TextRedactor;
  private readonly fields = new Fields();
  /** Each with the version of what was known when it was made. */
  private readonly screens = new WeakMap<Screen, RedactedScreen & { covered: Covered; version: number }>();
  private readonly captures = new WeakMap<Capture, { capture: Capture; version: number }>();
  private readonly emptied = new WeakMap<Source[], Source[]>();
  private readonly cssMatches = new WeakMap<Screen, CssMatch[] | undefined>();
  /** Of the latest screen, which messages may quote. */
  private covered = new Covered();

  private readonly fieldsHoldStandIns: boolean;

  /** A simulation's screens are made of redacted ones, so what a password field shows there is no secret. */
  constructor(environment?: Record<string, string | undefined>, { fieldsHoldStandIns = false } = {}) {
    this.fieldsHoldStandIns = fieldsHoldStandIns;
    this.texts = new TextRedactor(redactionKey(environment));
  }

  get secrets(): Secrets {
    return this.texts.secrets;
  }

  readonly text = (text: string): string => this.texts.hide(this.covered.hideIn(text));

  /** For a text that was redacted when less was known. */
  again(text: string): string {
    return this.texts.hide(text, 'stored');
  }

  /** Puts the real values in place of stand-ins, for a step that is about to run. */
  readonly reveal = (text: string): string => this.texts.contacts.reveal(this.secrets.reveal(text));

  /** Rules hold from then on, also in the next app: what one shows may be typed into another. */
  follow(...all: (RedactRules | undefined)[]): this {
    const sources = (_key: string, value: unknown): unknown => (value instanceof RegExp ? value.source : value);
    for (const rules of all) if (rules) this.texts.rules.set(JSON.stringify(rules, sources), rules);
    return this;
  }

  get regions(): Region[] {
    return [...this.texts.rules.values()].flatMap((rules) => rules.regions);
  }

  /** Takes note of a secret that is about to be typed, so that it is hidden before it ever shows. */
  noteTyping(screen: Screen, action: Action): void {
    if (action.type === 'inputText') this.typed(screen, action, action.text);
  }

  /** Takes note of where a typed secret went. */
  noteResult(before: Screen, action: Action, after: Screen): void {
    if (action.type !== 'inputText') return;
    this.fields.noteTyping(before, after, {
      isSecret: this.typed(before, action, action.text) !== action.text,
      replaces: action.replace,
    });
  }

  screen(screen: Screen): Screen {
    return this.redacted(screen).screen;
  }

  /** As `screen`, knowing the cookies and the tokens in the DOM. */
  screenOf(capture: Capture): Screen {
    this.learnFrom(capture);
    return this.screen(capture.screen);
  }

  async capture(capture: Capture): Promise<Capture> {
    const cached = this.captures.get(capture);
    if (cached?.version === this.version) return cached.capture;
    const emptied = this.learnFrom(capture);
    const first = this.redacted(capture.screen);
    const sources = emptied.map(({ url, html }) => ({
      url: this.texts.hide(url, 'markup'),
      html: hideInHtml(html, this.texts, first.covered, first.replaced),
    }));
    const hierarchy = capture.hierarchy && hideInHierarchy(capture.hierarchy, this.texts, first, first.covered);
    // The sources may have taught something new.
    const { screen, masks, version } = this.redacted(capture.screen);
    const { screenshot, settled, waitingFor } = capture;
    const redacted: Capture = {
      screen,
      settled,
      waitingFor: waitingFor && this.text(waitingFor),
      screenshot: screenshot && screen.viewport && (await maskScreenshot(screenshot, screen.viewport, masks)),
      sources,
      hierarchy,
    };
    this.captures.set(capture, { version, capture: redacted });
    return redacted;
  }

  /** `screen` is the real one. The label is taken from the redacted one, since a label may end in half a secret. */
  action(screen: Screen, action: Action): Action {
    const { screen: safe, keypad } = this.redacted(screen);
    const pressed = treeOf(screen).byRef(action.target?.ref);
    if (pressed && keypad.includes(treeOf(screen).controlOf(pressed) ?? pressed))
      return { type: 'pressKey', key: REDACTED };
    const element = treeOf(safe).byRef(action.target?.ref);
    const target = element && targetOf(safe, element);
    switch (action.type) {
      case 'inputText':
        return { ...action, target, text: this.typed(screen, action, action.text) };
      case 'pressKey':
        return { ...action, target, key: this.isSecretKey(screen, action) ? REDACTED : action.key };
      case 'selectOption':
        return { ...action, target, options: action.options.map((option) => this.typed(screen, action, option)) };
      case 'upload':
        return { ...action, target, files: action.files.map((file) => this.text(file.replace(/^.*[\\/]/, ''))) };
      case 'openLink':
      case 'launchApp':
        return { ...action, url: this.text(action.url) };
      default:
        return { ...action, target };
    }
  }

  private learnFrom({ screen, sources, cookies = [], cssMatches }: Capture): Source[] {
    const { tokens } = this.texts;
    this.cssMatches.set(screen, cssMatches);
    for (const { name, value, httpOnly } of cookies)
      if (holdsToken(httpOnly ? '' : name, value) || holdsToken(name, value)) tokens.add(value);
    const known = this.emptied.get(sources);
    if (known) return known;
    const emptied = sources.map(({ url, html }) => ({ url, html: withoutCredentials(html, tokens) }));
    for (const { html } of emptied) learnSplitEmails(html, this.texts);
    this.emptied.set(sources, emptied);
    return emptied;
  }

  /** A character that misses every field may have been meant for a secret one. Space presses what has the focus. */
  private isSecretKey(screen: Screen, action: Action & { type: 'pressKey' }): boolean {
    if (!CHARACTER_KEY.test(action.key)) return false;
    if (this.secretKindAt(screen, action)) return true;
    const isAstray = action.key !== 'Space' && !treeOf(screen).byRef(action.target?.ref)?.editable;
    return isAstray && screen.elements.some((field) => field.editable && this.fields.kindOf(screen, field));
  }

  private secretKindAt(screen: Screen, { target }: Action): SecretKind | undefined {
    const field = treeOf(screen).byRef(target?.ref);
    if (field || screen.platform === 'web')
      return (
        field &&
        (this.fields.kindOf(screen, field) ??
          (this.redacted(screen).covered.elements.has(field) ? 'secret' : undefined))
      );
    // Keys for an app's own keypad are what the screen asks for.
    return screen.elements.map(({ text, name }) => kindAskedFor(text ?? name ?? '')).find(Boolean);
  }

  /** As all that a step types, even the shortest variable is unmistakable. */
  private typed(screen: Screen, action: Action, text: string): string {
    const kind = this.secretKindAt(screen, action);
    if (kind && text) return this.secrets.addOfKind(text, kind);
    const standIn = this.secrets.standInFor(text);
    return standIn?.includes('${') ? standIn : this.inField(screen, treeOf(screen).byRef(action.target?.ref), text);
  }

  /** Bare digits are a phone's number only where a field asks for one. */
  private inField(screen: Screen, field: Element | undefined, text: string): string {
    const caption = field && /\d{2}/.test(text) && this.fields.isForPhone(screen, field) ? 'phone' : '';
    return this.texts.hideAll([caption, text], 'shown')[1] ?? '';
  }

  private get version(): number {
    return this.texts.version + this.fields.version;
  }

  private redacted(real: Screen): RedactedScreen & { covered: Covered; version: number } {
    let result = this.screens.get(real);
    // A second round hides in one part of the screen what another has taught.
    for (let round = 0; round < 2 && result?.version !== this.version; round++) {
      const { version } = this;
      const fields = this.fieldsHoldStandIns ? [] : real.elements.filter(({ editable }) => editable);
      for (const { value, kind } of this.fields.splitOverBoxes(real)) this.secrets.addOfKind(value, kind);
      const values = new Map(fields.map((field) => [field, this.valueOf(real, field)]));
      const covered = new Covered(real, this.regions, this.cssMatches.get(real));
      result = { ...redactScreen(real, this.texts, values, covered), covered, version };
      this.screens.set(real, result);
    }
    const latest = result as NonNullable<typeof result>;
    this.covered = latest.covered;
    return latest;
  }

  private valueOf(screen: Screen, field: Element): string | undefined {
    if (!field.text) return undefined;
    if (field.view && DOTS.test(field.text)) return field.text;
    // Older hierarchies give an empty field's hint as its text.
    const kind = field.view && kindAskedFor(field.text) ? undefined : this.fields.kindOf(screen, field);
    if (kind) return this.secrets.addOfKind(field.text, kind);
    const hidden = this.inField(screen, field, field.text);
    if (hidden !== field.text || !this.fields.wasTypedInto(screen, field)) return hidden;
    // The field has cut, reformatted or split what was typed, and the DOM may repeat that.
    if (field.text.length > 4) this.secrets.add(field.text, PART);
    return this.secrets.standInFor(field.text) ?? PART;
  }
}
