const NAMED: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
const REFERENCE = /&(?:(amp|lt|gt|quot|apos)|#(\d{1,7})|#[xX]([\da-fA-F]{1,6}));/g;
const LAST_CODE_POINT = 0x10ffff;

/** Android writes an emoji as two references, one for each surrogate. XML forbids that, so parsers drop them. */
export function decodeEntities(value: string): string {
  return value.replace(REFERENCE, (whole, name?: string, decimal?: string, hex?: string) => {
    if (name) return NAMED[name] as string;
    const code = decimal ? Number(decimal) : Number.parseInt(hex as string, 16);
    return code > LAST_CODE_POINT ? whole : String.fromCodePoint(code);
  });
}

/** For an attribute in double quotes. */
export function encodeEntities(text: string): string {
  return text.replace(/[&<>"\n\r\t]/g, (character) => `&#${character.charCodeAt(0)};`);
}
