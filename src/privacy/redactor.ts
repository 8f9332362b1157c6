import { type Action, targetOf } from '../screen/action.js';
import type { Capture } from '../screen/capture.js';
import type { Box, Element, Screen } from '../screen/screen.js';
import { treeOf } from '../screen/tree.js';
import { hideInHtml } from './html.js';
import { maskScreenshot } from './mask.js';
import { hidePatterns } from './patterns.js';
import { secretKindOf } from './secret-fields.js';
import { Secrets } from './secrets.js';

const SEEN_TEXTS = ['name', 'text', 'content', 'placeholder'] as const;
const UNSEEN_TEXTS = ['url', 'id', 'testId', 'fieldName', 'optionValue', 'className'] as const;

/** Makes what may go to disk, a log or a model out of what the driver and the guard see. */
export class Redactor {
  readonly secrets = new Secrets();
  private readonly screens = new WeakMap<Screen, { known: number; screen: Screen; masks: Box[] }>();
  private readonly captures = new WeakMap<Capture, { known: number; capture: Capture }>();

  readonly text = (text: string): string => hidePatterns(this.secrets.hide(text));

  /** Takes note of a secret that is about to be typed, so that it is hidden before it ever shows. */
  noteTyping(screen: Screen, action: Action): void {
    const field = treeOf(screen).byRef(action.target?.ref);
    const kind = field && secretKindOf(field);
    if (kind && action.type === 'inputText') this.secrets.addOfKind(action.text, kind);
  }

  screen(screen: Screen): Screen {
    return this.redacted(screen).screen;
  }

  async capture(capture: Capture): Promise<Capture> {
    const { screen, masks, known } = this.redacted(capture.screen);
    const cached = this.captures.get(capture);
    if (cached?.known === known) return cached.capture;
    const { screenshot } = capture;
    const redacted: Capture = {
      screen,
      settled: capture.settled,
      waitingFor: capture.waitingFor && this.text(capture.waitingFor),
      screenshot: screenshot && screen.viewport && (await maskScreenshot(screenshot, screen.viewport, masks)),
      sources: capture.sources.map(({ url, html }) => ({ url: this.text(url), html: hideInHtml(html, this.text) })),
    };
    this.captures.set(capture, { known, capture: redacted });
    return redacted;
  }

  /** `screen` is the real one. The label is taken from the redacted one, since a label may end in half a secret. */
  action(screen: Screen, action: Action): Action {
    const safe = this.screen(screen);
    const element = treeOf(safe).byRef(action.target?.ref);
    const target = element && targetOf(safe, element);
    switch (action.type) {
      case 'inputText':
        return { ...action, target, text: this.value(action.text) };
      case 'selectOption':
        return { ...action, target, options: action.options.map((option) => this.value(option)) };
      case 'upload':
        return { ...action, target, files: action.files.map((file) => this.text(file.replace(/^.*[\\/]/, ''))) };
      case 'openLink':
      case 'launchApp':
        return { ...action, url: this.text(action.url) };
      default:
        return { ...action, target };
    }
  }

  /** As the whole of a field, even the shortest secret is unmistakable. */
  private value(text: string): string {
    return this.secrets.standInFor(text) ?? this.text(text);
  }

  private redacted(real: Screen): { known: number; screen: Screen; masks: Box[] } {
    const cached = this.screens.get(real);
    if (cached?.known === this.secrets.size) return cached;
    for (const element of real.elements) {
      const kind = element.text && secretKindOf(element);
      if (kind && element.text) this.secrets.addOfKind(element.text, kind);
    }
    const masks: Box[] = [];
    const screen: Screen = {
      ...real,
      url: this.text(real.url),
      title: this.text(real.title),
      elements: real.elements.map((element) => this.element(element, masks)),
      modal: real.modal && { ...real.modal, message: this.text(real.modal.message) },
      events: real.events?.map(this.text),
    };
    const result = { known: this.secrets.size, screen, masks };
    this.screens.set(real, result);
    return result;
  }

  private element(real: Element, masks: Box[]): Element {
    let element = real;
    const hide = (key: (typeof SEEN_TEXTS)[number] | (typeof UNSEEN_TEXTS)[number]): void => {
      const text = real[key];
      const hidden =
        text && (key === 'text' && (real.editable || real.role === 'textbox') ? this.value(text) : this.text(text));
      if (hidden !== text) element = { ...element, [key]: hidden };
    };
    SEEN_TEXTS.forEach(hide);
    // A password field draws dots, so its picture gives nothing away.
    if (element !== real && real.box && real.inputType !== 'password') masks.push(real.box);
    UNSEEN_TEXTS.forEach(hide);
    return real.form ? { ...element, form: { ...real.form, action: this.text(real.form.action) } } : element;
  }
}
