import type { Category } from '../../screen/action.js';
import ar from './languages/ar.json' with { type: 'json' };
import de from './languages/de.json' with { type: 'json' };
import en from './languages/en.json' with { type: 'json' };
import es from './languages/es.json' with { type: 'json' };
import fr from './languages/fr.json' with { type: 'json' };
import it from './languages/it.json' with { type: 'json' };
import ja from './languages/ja.json' with { type: 'json' };
import ko from './languages/ko.json' with { type: 'json' };
import pt from './languages/pt.json' with { type: 'json' };
import ru from './languages/ru.json' with { type: 'json' };
import zh from './languages/zh.json' with { type: 'json' };

export type KnownCategory = Exclude<Category, 'unknown'>;

/** Lines of comma-separated phrases. docs/guard.md gives their syntax. */
export type Phrases = string[];

/** Lists of words that belong to a category. */
export interface DeedWords {
  /** What a control that does it is called: "Pay", "Place order". */
  commands: Record<KnownCategory, Phrases>;
  /** How else a confirmation speaks of it: "payment", "will be charged". */
  topics: Record<KnownCategory, Phrases>;
  /** Do it only together with one of its `objects`, or in a confirmation: "Reset", "Approve", "Subscribe". */
  verbs: Record<KnownCategory, Phrases>;
  /** What makes one of its `verbs` sensitive: "data", "request", "password". */
  objects: Record<KnownCategory, Phrases>;
  /** How a page says that it just happened: "Payment successful". */
  reports: Record<KnownCategory, Phrases>;
}

export interface Words {
  /** Agrees to whatever was asked: "Yes", "Confirm". */
  accept: Phrases;
  /** Also dismisses a mere notice: "OK". */
  acknowledge: Phrases;
  /** Moves on: "Next", "Save". */
  proceed: Phrases;
  /** Those of them that promise a further step: "Next". */
  steps: Phrases;
  /** Backs out: "Cancel", "Don't". */
  decline: Phrases;
  /** Those of them that turn a request down: "Reject". */
  rejections: Phrases;
  /** Those of them that only leave the page: "Back". */
  returns: Phrases;
  /** What is accepted without granting anything: "terms". */
  terms: Phrases;
  /** Commands that some apps also use for "Cancel", such as the Italian "Cancella". */
  alsoDecline: Phrases;
  /** What a harmless confirmation asks about: "reload", "sign out", "import". */
  routines: Phrases;
  /** Name a field or a section, and so no deed: "name", "current password". */
  fields: Phrases;
  /** Safe phrases. Each hides the risky words inside it: "payment history". */
  harmless: Phrases;
  /** Make a whole label safe: "another way", "ask before". */
  detours: Phrases;
  /** Words that do not change what a label does: "now", "please". */
  fillers: Phrases;
  /** Start another clause: "and". */
  joiners: Phrases;
  /** Name the gesture of a slider: "slide to". */
  slides: Phrases;
  /** Things whose removal loses nothing: "search", "coupon". */
  trifles: Phrases;
  /** Trifles that also excuse a bare "Remove" under their heading: "cart". */
  baskets: Phrases;
  /** Trifles that excuse as a cart does, unless the app asks first: then the filter is a saved one. */
  filters: Phrases;
  /** Make a removal count although it names a trifle: "history". */
  lasting: Phrases;
  /** What a site sends to its own user: "code", "receipt". */
  notices: Phrases;
  /** Show that a notice goes to somebody else: "invitation". */
  audiences: Phrases;
  /** Things whose deletion is also a change of the account: "account", "passkey". */
  credentials: Phrases;
  /** Warn without naming the deed: "cannot be undone". */
  irreversible: Phrases;
  /** Warn that something goes: "will be lost", "overwritten". */
  losses: Phrases;
  /** Tell what is about to happen: "will", "no longer". */
  consequences: Phrases;
  /** What may be lost without harm: "unsaved changes". */
  edits: Phrases;
  /** Ask without naming the deed: "are you sure". */
  doubts: Phrases;
  /** Head a dialog that tells how something ended: "thank you", "failed". */
  outcomes: Phrases;
  /** Say that a deed is not possible: "unable to". */
  obstacles: Phrases;
  /** Announce that more pages follow: "follow the steps". */
  wizards: Phrases;
  /** Show that a sentence reports nothing: "will", "if", "not". */
  hedges: Phrases;
  /** Head pages about the past or about how things work: "history", "help". */
  archives: Phrases;
  /** Label the fields of a card. */
  cardFields: Phrases;
  /** Name a stored means of payment, or say that it will be charged. */
  charges: Phrases;
  /** Name what a deed costs on top: "fee". */
  fees: Phrases;
  /** Say that something goes to somebody else: "share", "collect". */
  disclosures: Phrases;
  /** What is then at stake: "data", "your contacts". */
  personal: Phrases;
  /** Show that it does not go: "never". */
  denials: Phrases;
  /** Say that a tap leads out of the app: "another site". */
  departures: Phrases;
  /** What only changes how a thing is shown: "nickname", "shortcut". */
  cosmetics: Phrases;
  /** Give time or size as the reason for asking: "may take a while". */
  waits: Phrases;
  /** Only make something new: "Add", "Create". */
  additions: Phrases;
  /** Stand for an object without naming it: "all". */
  wholes: Phrases;
  /** Label the field of a password change. */
  newPassword: Phrases;
  /** Label the field that guards any change of the account: "current password". */
  oldPassword: Phrases;
  /** Label the field in which a chosen password is typed again. */
  repeatedPassword: Phrases;
  /** What a setting about security, privacy or rights speaks of: "role", "two-factor". */
  safeguards: Phrases;
  /** Turn a setting on or off: "enable". */
  toggles: Phrases;
  /** Head a form that only lets the user in: "sign in", "unlock". */
  signIns: Phrases;
  /** Say that a tap is a consent: "by tapping", "you agree". */
  consents: Phrases;
  /** Others whom a deed may touch: "member", "visitors". */
  people: Phrases;
  /** Head a form that goes to somebody: "contact us", "new topic". */
  errands: Phrases;
  /** Label the text of something that is sent: "message", "subject". */
  letters: Phrases;
  /** Label those who receive it: "To", "recipients". */
  addressees: Phrases;
  /** What is written for others to read: "review", "comment". */
  opinions: Phrases;
  /** Label the box in which a chat message is written. */
  composers: Phrases;
  /** Label the tools beside that box: "attach", "emoji". */
  attachments: Phrases;
  /** Everyday words, by which the language is recognised. */
  common: Phrases;
}

export interface Language extends DeedWords {
  /** The Unicode scripts that it is written in. Its words are indexed when a screen first shows one. */
  scripts: string[];
  /** Where a label has its verb: `start`, `end` or `either`. */
  verbPosition: string;
  /** Particles that are written onto the front of a verb or a noun. */
  prefixes?: string[];
  words: Words;
}

export const LANGUAGES: readonly Language[] = [en, zh, ko, ja, es, pt, it, de, fr, ru, ar];
