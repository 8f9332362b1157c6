import { type Element, type Screen, withoutQuery } from '../screen/screen.js';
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
    const caption = before?.editable ? undefined : (before?.name ?? before?.text);
    return secretKindOf(field, caption && caption.length <= CAPTION_LIMIT ? caption : undefined);
  }

  wasTypedInto(screen: Screen, field: Element): boolean {
    return this.typedInto.has(keyOf(screen, field));
  }

  /** Typing a code may fill a row of boxes, so each field that changed counts. Other text takes a secret's place. */
  noteTyping(before: Screen, after: Screen, typed: { isSecret: boolean; replaces: boolean }): void {
    const earlier = new Map(before.elements.filter(({ editable }) => editable).map(({ ref, text }) => [ref, text]));
    for (const field of after.elements) {
      if (
        !field.editable ||
        !earlier.has(field.ref) ||
        earlier.get(field.ref) === field.text ||
        withoutQuery(before.url) !== withoutQuery(after.url)
      )
        continue;
      if (typed.isSecret) this.typedInto.add(keyOf(after, field));
      else if (typed.replaces || !earlier.get(field.ref)) this.typedInto.delete(keyOf(after, field));
      this.version++;
    }
  }
}

function keyOf(screen: Screen, { ref, fieldName, id }: Element): string {
  return `${withoutQuery(screen.url)} ${ref} ${fieldName} ${id}`;
}
