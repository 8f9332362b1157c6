/** One screen: its screenshot where there is one, and a wireframe of the rest of the page, which can be scrolled to. */
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Box } from '../../../screen/screen.js';
import { useSize } from '../parts/hooks.js';
import { amount } from '../parts/words.js';
import { bottom } from '../wireframe/geometry.js';
import { placed, Wireframe } from '../wireframe/wireframe.js';
import type { Drawing, Mark, Side } from './comparison.js';
import { Marks } from './marks.js';

export interface Scrolling {
  extent: [top: number, bottom: number];
  /** The page's row at the top of the frame. At 0 it shows the viewport. */
  at: number;
  onScroll(at: number): void;
}

export interface Marking {
  marks: Mark[];
  chosen?: number;
  onChoose(number: number): void;
}

interface Props extends Scrolling, Partial<Marking> {
  label: string;
  drawing: Drawing;
  picture?: string;
  side?: Side;
  /** Drawn over the screen, and under the marks. */
  overlay?(scale: number, from: number, to: number): ComponentChildren;
}

export function ScreenView({ label, drawing, picture, extent, at, onScroll, side = 'truth', ...rest }: Props) {
  const { size, shapes } = drawing;
  const [top, end] = extent;
  const [ref, { width }] = useSize<HTMLElement>();
  const [broken, setBroken] = useState<string | undefined>(undefined);
  const scale = width / size.width;
  const position = (at - top) * scale;
  useLayoutEffect(() => {
    if (ref.current && Math.abs(ref.current.scrollTop - position) > 1) ref.current.scrollTop = position;
  });

  const [from, to] = [at - size.height, at + 2 * size.height];
  const marks = rest.marks?.filter(({ boxes }) => boxes[side]) ?? [];
  const boxOf = ({ boxes }: Mark): Box => boxes[side] as Box;
  const above = marks.filter((mark) => bottom(boxOf(mark)) <= at && at > top);
  const below = marks.filter((mark) => boxOf(mark).y >= at + size.height);
  const jump = (hidden: Mark[], direction: 1 | -1): void => {
    const nearest = hidden.map((mark) => boxOf(mark).y).sort((a, b) => (a - b) * direction)[0];
    const wanted = nearest === undefined ? at + direction * size.height * 0.8 : nearest - size.height / 3;
    onScroll(Math.min(Math.max(wanted, top), end - size.height));
  };
  const slack = size.height / 10;
  const hasPicture = picture !== undefined && picture !== broken;

  return (
    <div class="screen" style={{ aspectRatio: `${size.width} / ${size.height}` }}>
      <section
        ref={ref}
        class="scroller"
        aria-label={label}
        tabIndex={end - top > size.height ? 0 : undefined}
        onScroll={({ currentTarget: { scrollTop } }) =>
          Math.abs(scrollTop - position) > 1 && onScroll(top + scrollTop / scale)
        }
      >
        <div class="sheet" style={{ height: `${(end - top) * scale}px` }}>
          {scale > 0 && (
            <div class="origin" style={{ top: `${-top * scale}px` }}>
              <Wireframe
                shapes={hasPicture ? shapes.filter(({ box }) => box.y < 0 || bottom(box) > size.height) : shapes}
                scale={scale}
                from={from}
                to={to}
              />
              {hasPicture && (
                <img
                  src={picture}
                  alt={label}
                  style={placed({ x: 0, y: 0, ...size }, scale)}
                  onError={() => setBroken(picture)}
                />
              )}
              {rest.overlay?.(scale, from, to)}
              <Marks
                {...{ marks, shapes, side, scale }}
                view={{ x: 0, y: at, ...size }}
                chosen={rest.chosen}
                onChoose={rest.onChoose}
              />
            </div>
          )}
        </div>
      </section>
      {(above.length > 0 || at - top > slack) && (
        <More where="above" count={above.length} onClick={() => jump(above, -1)} />
      )}
      {(below.length > 0 || end - at - size.height > slack) && (
        <More where="below" count={below.length} onClick={() => jump(below, 1)} />
      )}
    </div>
  );
}

function More({ where, count, onClick }: { where: 'above' | 'below'; count: number; onClick(): void }) {
  return (
    <button type="button" class={`more ${where}${count ? ' has-marks' : ''}`} onClick={onClick}>
      <span aria-hidden="true">{where === 'above' ? '↑' : '↓'}</span> {count ? amount(count, 'difference') : 'More'}{' '}
      {where}
    </button>
  );
}
