import type { Interval } from '../../../drift/statistics.js';
import { type Totals, totalsOf } from '../../../drift/totals.js';
import { shortened } from '../../../screen/shortened.js';
import { useApp } from '../data/context.js';
import { at } from '../data/route.js';
import { amount, decimal } from '../parts/words.js';
import { Plot } from './plot.js';
import { inRuns, type ScoredRow } from './totals.js';

const NARROWEST_BAR = 5;
const LABEL_WIDTH = 116;
const LABEL_LENGTH = 17;

/** Where turns outnumber the room, a bar is the mean of several, and leads to the worst of them. */
export function TurnChart({ scored }: { scored: ScoredRow[] }) {
  const { lab, link } = useApp();
  const highest = scored.reduce((most, { drift, copyDrift }) => Math.max(most, drift, copyDrift), 0);
  const keys = scored.some(({ failed }) => failed) && <span>× a failed prediction</span>;
  return (
    <Plot
      label={`Drift of each of ${amount(scored.length, 'turn')}. The Turns view lists them.`}
      highest={highest}
      keys={keys}
    >
      {({ width, y }) => {
        const runs = inRuns(scored, Math.floor(width / NARROWEST_BAR));
        const step = Math.min(width / runs.length, 72);
        const bar = (value: number, share: number) => ({
          x: (step * (1 - share)) / 2,
          width: step * share,
          y: y(value),
          height: y(0) - y(value),
        });
        let labelled = -Infinity;
        return runs.map((run, position) => {
          const { drift, copyDrift } = totalsOf(run) as Record<keyof Totals, number>;
          const worst = run.reduce((one, other) => (other.drift > one.drift ? other : one));
          const { row } = run[0] as ScoredRow;
          const name = lab.recordings.get(row.recording)?.name ?? '';
          const isStart = runs[position - 1]?.[0]?.recording !== row.recording;
          const isLabelled =
            isStart &&
            position * step - labelled >= LABEL_WIDTH &&
            position * step + Math.min(name.length * 6.5, LABEL_WIDTH) <= width;
          if (isLabelled) labelled = position * step;
          const what =
            run.length > 1
              ? `${run.length} turns from turn ${row.turn} of ${name}`
              : `Turn ${row.turn} of ${name}: ${row.action}`;
          return (
            <g key={position} transform={`translate(${position * step})`}>
              {isLabelled && <line class="grid" y1={0} y2={y(0) + 18} />}
              {isLabelled && (
                <text x={5} y={y(0) + 16}>
                  {shortened(name, LABEL_LENGTH)}
                </text>
              )}
              <Column
                href={link(at(worst.row))}
                title={`${what}\nDrift ${decimal(drift)}, copy ${decimal(copyDrift)}`}
                x={0}
                width={step}
                height={y(0)}
              />
              <rect class="copy" {...bar(copyDrift, 0.84)} />
              <rect class="own" {...bar(drift, 0.46)} />
              {worst.failed && (
                <text class="failed" x={step / 2} y={y(drift) - 3} text-anchor="middle">
                  ×
                </text>
              )}
            </g>
          );
        });
      }}
    </Plot>
  );
}

export interface Point extends Pick<Totals, 'drift' | 'copyDrift'> {
  label: string;
  title: string;
  interval?: Interval | null;
  href?: string;
}

export function LineChart({ name, points }: { name: string; points: Point[] }) {
  const highest = Math.max(
    ...points.flatMap(({ drift, copyDrift, interval }) => [drift ?? 0, copyDrift ?? 0, interval?.[1] ?? 0]),
  );
  const told = points.map(
    ({ title, drift, copyDrift }) => `${title}: drift ${decimal(drift)}, copy ${decimal(copyDrift)}`,
  );
  return (
    <Plot label={`${name}. ${told.join('. ')}`} highest={highest} isLine>
      {({ width, y }) => {
        const step = width / points.length;
        const x = (position: number): number => (position + 0.5) * step;
        const line = (key: 'drift' | 'copyDrift'): string =>
          points.map((point, position) => `${x(position)},${y(point[key] ?? 0)}`).join(' ');
        const every = Math.ceil(((points[0]?.label.length ?? 0) * 7 + 16) / step);
        return (
          <>
            <polyline class="copy" points={line('copyDrift')} />
            <polyline class="own" points={line('drift')} />
            {points.map(({ label, drift, copyDrift, interval, href }, position) => (
              <g key={position} transform={`translate(${x(position)})`}>
                <Column href={href} title={told[position]} x={-step / 2} width={step} height={y(0)} />
                {interval && <line class="whisker" y1={y(interval[0])} y2={y(interval[1])} />}
                <rect class="copy dot" x={-3} y={y(copyDrift ?? 0) - 3} width={6} height={6} />
                <circle class="own" cy={y(drift ?? 0)} r={3.5} />
                {position % every === Math.floor(every / 2) && position + every / 2 < points.length && (
                  <text y={y(0) + 17} text-anchor="middle">
                    {label}
                  </text>
                )}
              </g>
            ))}
          </>
        );
      }}
    </Plot>
  );
}

/** For the pointer. The lists and tables lead to the same places by keyboard. */
function Column({ href, title, ...box }: { href?: string; title?: string; x: number; width: number; height: number }) {
  return (
    <rect
      class={href ? 'column leads' : 'column'}
      {...box}
      onPointerUp={({ button }) => href && button === 0 && location.assign(href)}
    >
      <title>{title}</title>
    </rect>
  );
}
