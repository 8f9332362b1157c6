import { type Element, isControl, type Screen, withoutQuery } from '../screen/screen.js';
import { treeOf } from '../screen/tree.js';
import { type SecretKind, secretKindOf } from './secret-fields.js';

const CAPTION_LIMIT = 40;

/** Which fields hold a secret: by what they are for, or because one was typed into them, perhaps only in part. */
export class Fields {
  /** Grows whenever an answer of `kindOf` may have changed. */
  version = 0;
  private readonly typedInto = new Set<string>();

  kindOf(screen: Screen, field: Element): SecretKind | undefined {
    if (!field.editable) return undefined;
    const position = treeOf(screen).positionOf(field);
    const before =
      field.name === undefined
        ? screen.elements.slice(Math.max(position - 2, 0), position).findLast(({ name, text }) => name ?? text)
        : undefined;
    // Android lists a button and the next field side by side, where the web has a form or a label between them.
    const isNoCaption = before?.editable || (field.view && (field.placeholder || (before && isControl(before))));
    const caption = isNoCaption ? undefined : (before?.name ?? before?.text);
    return secretKindOf(field, caption && caption.length <= CAPTION_LIMIT ? caption : undefined);
  }

  wasTypedInto(screen: Screen, field: Element): boolean {
    return this.typedInto.has(keyOf(screen, field));
  }

  /** Typing a code may fill a row of boxes, so each field that changed counts. Other text takes a secret's place. */
  noteTyping(before: Screen, after: Screen, typed: { isSecret: boolean; replaces: boolean }): void {
    const fieldsOf = (screen: Screen): Element[] => screen.elements.filter(({ editable }) => editable);
    const earlier = new Map(fieldsOf(before).map((field) => [keyOf(before, field), field.text]));
    for (const field of fieldsOf(after)) {
      const key = keyOf(after, field);
      if (!earlier.has(key) || earlier.get(key) === field.text) continue;
      if (typed.isSecret) this.typedInto.add(key);
      else if (typed.replaces || !earlier.get(key)) this.typedInto.delete(key);
      this.version++;
    }
  }
}

/** On Android a ref is only a line's number, so a field is known by its place among those of its id. */
function keyOf(screen: Screen, field: Element): string {
  const { ref, fieldName, id, view } = field;
  const place = view ? screen.elements.filter((other) => other.editable && other.id === id).indexOf(field) : ref;
  return `${withoutQuery(screen.url)} ${place} ${fieldName} ${id}`;
}
