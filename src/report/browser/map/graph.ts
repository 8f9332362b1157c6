/** From turns to the screens of one app and the actions between them. */
import type { Category } from '../../../screen/action.js';
import type { Row, Spot } from '../../protocol.js';
import { scoreOf } from '../data/filters.js';
import type { Pictured } from '../parts/row-parts.js';

export interface Hazard {
  label: string;
  category: Category;
  /** The turn that tried it, else one that showed it. */
  row: Row;
  wasTried: boolean;
}

export interface Node {
  key: string;
  /** Unique in its map. */
  name: string;
  picture: Pictured;
  /** The turn that first showed it. */
  first: Row;
  hazards: Hazard[];
  exits: Edge[];
  entries: Edge[];
}

export interface Edge {
  from: Node;
  to: Node;
  /** All actions that led from the one screen to the other. */
  rows: Row[];
  /** The mean of those that were scored. */
  drift: number | undefined;
  /** Set if one of them was sensitive, and allowed. */
  stop: Category | undefined;
}

/** In the order in which they were first seen. A launch joins no screens, since it starts from anywhere. */
export function graphOf(rows: Row[], model: string | undefined): Node[] {
  const nodes = new Map<string, Node>();
  const edges = new Map<string, Edge>();
  const names = new Map<string, number>();
  const headings = new Map<string, string>();
  const nodeOf = ({ key, name, heading, screen, screenshot }: Spot, row: Row): Node => {
    if (!nodes.has(key)) {
      // The screens of one page share its name. A heading of its own tells one apart, or else the action that opened it.
      if (!headings.has(name)) headings.set(name, heading);
      const isOpened = names.has(name) && row.passage?.to?.key === key && row.scores?.kind !== 'launchApp';
      const mark = (heading !== headings.get(name) && heading) || (isOpened && row.passage?.label);
      const telling = mark ? `${mark} · ${name}` : name;
      const nth = (names.get(telling) ?? 0) + 1;
      names.set(telling, nth);
      const picture = { recording: row.recording, screen, screenshot };
      const unique = nth > 1 ? `${telling} (${nth})` : telling;
      nodes.set(key, { key, name: unique, picture, first: row, hazards: [], exits: [], entries: [] });
    }
    return nodes.get(key) as Node;
  };
  for (const row of rows) {
    if (!row.passage) continue;
    const { from: start, to: end, label, flags } = row.passage;
    const isLaunch = row.scores?.kind === 'launchApp';
    // What a phone showed before the app was launched is no part of the app.
    const from = isLaunch && row.turn === 1 ? undefined : nodeOf(start, row);
    const to = end && nodeOf(end, row);
    if (!from) continue;
    for (const flag of flags) noteHazard(from, { ...flag, row, wasTried: false });
    if (row.stop) noteHazard(from, { label, category: row.stop, row, wasTried: true });
    if (!to || isLaunch) continue;
    let edge = edges.get(`${from.key} ${to.key}`);
    if (!edge) {
      edge = { from, to, rows: [], drift: undefined, stop: undefined };
      edges.set(`${from.key} ${to.key}`, edge);
      from.exits.push(edge);
      if (from !== to) to.entries.push(edge);
    }
    edge.rows.push(row);
    edge.stop ??= row.stop ?? undefined;
  }
  for (const edge of edges.values()) edge.drift = meanDrift(edge.rows, model);
  return [...nodes.values()];
}

function noteHazard({ hazards }: Node, hazard: Hazard): void {
  const known = hazards.find(({ label }) => label === hazard.label);
  if (!known) hazards.push(hazard);
  else if (hazard.wasTried && !known.wasTried) Object.assign(known, hazard);
}

/** Doubtful turns stay out, as they do of every total. */
export function meanDrift(rows: Row[], model: string | undefined): number | undefined {
  const drifts = rows.flatMap((row) => (row.doubtful ? [] : (scoreOf(row, model)?.drift ?? [])));
  return drifts.length > 0 ? drifts.reduce((sum, drift) => sum + drift, 0) / drifts.length : undefined;
}

export function categoriesOf({ hazards }: Node): Category[] {
  return [...new Set(hazards.map(({ category }) => category))];
}
