/** Markup that is safe to send. Any other value in an `html` template is escaped. */
export class Html {
  constructor(readonly source: string) {}
}

type Content = Html | Html[] | string | number | false | undefined;

export function html(literals: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(String.raw({ raw: literals }, ...contents.map(toSource)));
}

function toSource(content: Content): string {
  if (content === false || content === undefined) return '';
  if (content instanceof Html) return content.source;
  if (Array.isArray(content)) return content.map(toSource).join('');
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
