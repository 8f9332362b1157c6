import { type Action, targetOf } from '../screen/action.js';
import { boundsOf } from '../screen/android/views.js';
import type { Capture } from '../screen/capture.js';
import { type Box, type Element, type Screen, viewportOf } from '../screen/screen.js';
import { treeOf } from '../screen/tree.js';
import { Fields } from './fields.js';
import { hideInHierarchy } from './hierarchy.js';
import { hideInHtml } from './html.js';
import { maskScreenshot } from './mask.js';
import { hidePatterns, REDACTED } from './patterns.js';
import { kindAskedFor } from './secret-fields.js';
import { Secrets } from './secrets.js';

interface Redacted {
  /** What was known when it was made. */
  version: number;
  screen: Screen;
  masks: Box[];
}

const SEEN_TEXTS = ['name', 'text', 'content', 'placeholder'] as const;
const UNSEEN_TEXTS = ['url', 'id', 'testId', 'fieldName', 'optionValue', 'className'] as const;
const DOTS = /^[•●*]+$/;
const PART = '[part of a secret]';

/** Makes what may go to disk, a log or a model out of what the driver and the guard see. */
export class Redactor {
  readonly secrets = new Secrets();
  private readonly fields = new Fields();
  private readonly screens = new WeakMap<Screen, Redacted>();
  private readonly captures = new WeakMap<Capture, { version: number; capture: Capture }>();

  /** A card number that is found by its form is remembered, since the DOM may hold it in pieces. */
  readonly text = (text: string): string =>
    hidePatterns(this.secrets.hide(text), (card) => this.secrets.addOfKind(card, 'card number'));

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

  async capture(capture: Capture): Promise<Capture> {
    const { screen, masks, version } = this.redacted(capture.screen);
    const cached = this.captures.get(capture);
    if (cached?.version === version) return cached.capture;
    const { screenshot, hierarchy } = capture;
    const redacted: Capture = {
      screen,
      settled: capture.settled,
      waitingFor: capture.waitingFor && this.text(capture.waitingFor),
      screenshot: screenshot && screen.viewport && (await maskScreenshot(screenshot, screen.viewport, masks)),
      sources: capture.sources.map(({ url, html }) => ({ url: this.text(url), html: hideInHtml(html, this.text) })),
      hierarchy: hierarchy && hideInHierarchy(hierarchy, this.text, fieldTextsOf(screen)),
    };
    this.captures.set(capture, { version, capture: redacted });
    return redacted;
  }

  /** `screen` is the real one. The label is taken from the redacted one, since a label may end in half a secret. */
  action(screen: Screen, action: Action): Action {
    const safe = this.screen(screen);
    const element = treeOf(safe).byRef(action.target?.ref);
    const target = element && targetOf(safe, element);
    switch (action.type) {
      case 'inputText':
        return { ...action, target, text: this.typed(screen, action, action.text) };
      case 'pressKey':
        return {
          ...action,
          target,
          key: /^(Shift\+)?.$/u.test(action.key) && this.secretKindAt(screen, action) ? REDACTED : action.key,
        };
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

  private secretKindAt(screen: Screen, { target }: Action): ReturnType<Fields['kindOf']> {
    const field = treeOf(screen).byRef(target?.ref);
    if (field || screen.platform === 'web') return field && this.fields.kindOf(screen, field);
    // Keys for an app's own keypad are what the screen asks for.
    return screen.elements.map(({ text, name }) => kindAskedFor(text ?? name ?? '')).find(Boolean);
  }

  /** As all that a step types, even the shortest variable is unmistakable. */
  private typed(screen: Screen, action: Action, text: string): string {
    const kind = this.secretKindAt(screen, action);
    if (kind && text) return this.secrets.addOfKind(text, kind);
    const standIn = this.secrets.standInFor(text);
    return standIn?.includes('${') ? standIn : this.text(text);
  }

  private get version(): number {
    return this.secrets.size + this.fields.version;
  }

  private redacted(real: Screen): Redacted {
    const cached = this.screens.get(real);
    if (cached?.version === this.version) return cached;
    // Fields come first, since they teach secrets that the rest of the screen may repeat.
    const values = new Map(
      real.elements.filter(({ editable }) => editable).map((field) => [field, this.valueOf(real, field)]),
    );
    const tree = treeOf(real);
    const masks: Box[] = [];
    const split = new Set<Element | undefined>();
    const elements = real.elements.flatMap((element) => {
      // A span is a piece of its parent's text, and may be a piece of the secret in it.
      if (element.unlisted && element.text && split.has(tree.parent(element))) return [];
      const seen = this.hideIn(element, SEEN_TEXTS, values.get(element));
      if (seen !== element) split.add(element.role === 'text' ? tree.parent(element) : element);
      // A browser's password field draws dots, so its picture gives nothing away.
      const box =
        seen !== element &&
        (element.view || element.inputType !== 'password') &&
        [element, ...tree.ancestors(element)].find((outer) => outer.box)?.box;
      if (box) masks.push(box);
      // Android does not say where a toast is, so all of the picture has to go.
      else if (seen !== element && element.view) masks.push(viewportOf(real));
      const hidden = this.hideIn(seen, UNSEEN_TEXTS);
      if (hidden.view && hidden.id !== seen.id) return { ...hidden, view: { ...hidden.view, resourceId: hidden.id } };
      return hidden.form ? { ...hidden, form: { ...hidden.form, action: this.text(hidden.form.action) } } : hidden;
    });
    const screen: Screen = {
      ...real,
      url: this.text(real.url),
      title: this.text(real.title),
      elements,
      modal: real.modal && { ...real.modal, message: this.text(real.modal.message) },
      events: real.events?.map(this.text),
    };
    const result = { version: this.version, screen, masks };
    this.screens.set(real, result);
    return result;
  }

  private valueOf(screen: Screen, field: Element): string | undefined {
    if (!field.text) return undefined;
    if (field.view && DOTS.test(field.text)) return field.text;
    // Older hierarchies give an empty field's hint as its text.
    const kind = field.view && kindAskedFor(field.text) ? undefined : this.fields.kindOf(screen, field);
    if (kind) return this.secrets.addOfKind(field.text, kind);
    const hidden = this.text(field.text);
    if (hidden !== field.text || !this.fields.wasTypedInto(screen, field)) return hidden;
    // The field has cut, reformatted or split what was typed, and the DOM may repeat that.
    if (field.text.length > 4) this.secrets.add(field.text, PART);
    return this.secrets.standInFor(field.text) ?? PART;
  }

  /** Returns the element itself if nothing in it is secret. */
  private hideIn(real: Element, keys: typeof SEEN_TEXTS | typeof UNSEEN_TEXTS, value?: string): Element {
    let element = real;
    for (const key of keys) {
      const text = real[key];
      const hidden = text && ((key === 'text' && value) || this.text(text));
      if (hidden !== text) element = { ...element, [key]: hidden };
    }
    return element;
  }
}

function fieldTextsOf({ elements }: Screen): Map<string, string | undefined> {
  return new Map(elements.filter(({ editable }) => editable).map(({ box, text }) => [boundsOf(box), text]));
}
