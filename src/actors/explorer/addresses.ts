/** Tells from a link's address, before it is followed, how much of it the explorer has been to. */
import { routeOf } from '../../drift/screen-name.js';
import { parametersOf, withoutLastPart } from '../../drift/structure.js';
import { pathOf } from '../../models/memory/address.js';

/**
 * - `new`: its route, or one of its parameters, was never opened.
 * - `mixed`: each was, but not these together.
 * - `alike`: it differs from a visited one only in its values.
 */
export type Novelty = 'new' | 'mixed' | 'alike' | 'visited';

export class Addresses {
  private readonly whole = new Set<string>();
  private readonly routes = new Set<string>();
  private readonly templates = new Set<string>();
  private readonly parts = new Set<string>();

  visit(address: string): void {
    const template = templateOf(address);
    this.whole.add(pathOf(address));
    this.routes.add(routeOf(address));
    this.templates.add(template.join());
    for (const part of template) this.parts.add(part);
  }

  /** The end of a record's address is data. That of a menu's entry names a page. */
  noveltyOf(address: string, isRecord = false): Novelty {
    if (this.whole.has(pathOf(address))) return 'visited';
    if (!isRecord && !this.routes.has(routeOf(address))) return 'new';
    const template = templateOf(address);
    if (this.templates.has(template.join())) return 'alike';
    return template.every((part) => this.parts.has(part)) ? 'mixed' : 'new';
  }
}

/** An address without its data: the route, and each parameter's name. */
function templateOf(address: string): string[] {
  const route = withoutLastPart(routeOf(address));
  return [route, ...[...new Set(parametersOf(address))].sort().map((name) => `${route}?${name}`)];
}
