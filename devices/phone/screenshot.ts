import sharp from 'sharp';
import type { App } from './app.js';
import { flatten, isField, isKeyboard, parseWindows, type ScreenNode } from './screen.js';
import { type Bounds, escapeXml } from './views.js';

const COLOR = { ink: '#1b1c22', faint: '#74777f', accent: '#3555c8', tint: '#e6eafa', paper: '#fff', dim: '#8d8f98' };
const CACHE_SIZE = 64;
const cache = new Map<string, Promise<Buffer>>();

/** A half-size PNG sketch of a hierarchy. */
export function drawScreen(xml: string, { width, height }: App['size']): Promise<Buffer> {
  const key = `${width}x${height}${xml}`;
  const known = cache.get(key);
  if (known) return known;

  const windows = parseWindows(xml);
  const toast = windows.find((root) => root.attributes.class === 'android.widget.Toast');
  const toastBox: Bounds = [width * 0.25, height * 0.86, width * 0.75, height * 0.91];
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width >> 1}" height="${height >> 1}"
      viewBox="0 0 ${width} ${height}" font-family="Roboto, Liberation Sans, Arial, sans-serif">
    ${box([0, 0, width, height], COLOR.dim, 0)}
    ${windows.toReversed().map((root) => drawWindow(root, width))}
    ${toast ? box(toastBox, COLOR.ink, 60) + label(toast.attributes.text ?? '', toastBox, COLOR.paper, 'middle') : ''}
  </svg>`;
  const png = sharp(Buffer.from(svg)).png().toBuffer();
  if (cache.size >= CACHE_SIZE) cache.clear();
  cache.set(key, png);
  return png;
}

function drawWindow(root: ScreenNode, screenWidth: number): string {
  const floats = root.bounds[2] - root.bounds[0] < screenWidth;
  const keyboard = isKeyboard(root);
  const background = box(root.bounds, keyboard ? COLOR.tint : COLOR.paper, floats ? 48 : 0);
  const views = flatten([root]).map(keyboard ? drawKey : drawView);
  return background + views.join('');
}

function drawKey({ attributes, bounds }: ScreenNode): string {
  const name = attributes['content-desc'] || attributes.text;
  return name ? box(bounds, COLOR.paper, 16) + label(name, bounds, COLOR.ink, 'middle') : '';
}

function drawView(node: ScreenNode): string {
  const { class: kind = '', text = '', checked, clickable, enabled, heading } = node.attributes;
  const [left, top, right, bottom] = node.bounds;
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  if (right <= left || bottom <= top) return '';

  if (isField(node)) {
    const outline = node.attributes.focused === 'true' ? COLOR.accent : COLOR.dim;
    const ink = node.attributes['showing-hint'] === 'true' ? COLOR.faint : COLOR.ink;
    return box(node.bounds, 'none', 20, outline) + label(text, [left + 36, top, right - 36, bottom], ink);
  }
  if (node.attributes.checkable === 'true') {
    const on = checked === 'true';
    const track = box([right - 130, y - 36, right, y + 36], on ? COLOR.accent : COLOR.dim, 36);
    return label(text, node.bounds, COLOR.ink) + track + dot(right - (on ? 36 : 94), y, 26, COLOR.paper);
  }
  if (kind.endsWith('ProgressBar')) {
    return `<circle cx="${x}" cy="${y}" r="${Math.min(right - x, bottom - y)}" fill="none"
      stroke="${COLOR.accent}" stroke-width="12" stroke-dasharray="280 120"/>`;
  }
  if (kind.endsWith('ImageButton')) return [-22, 0, 22].map((dy) => dot(x, y + dy, 7, COLOR.ink)).join('');
  if (kind.endsWith('Button')) {
    const fill = enabled === 'false' ? COLOR.dim : COLOR.accent;
    return box(node.bounds, fill, Math.min(y - top, 70)) + label(text, node.bounds, COLOR.paper, 'middle');
  }
  if (/CardView|ImageView/.test(kind)) return box(node.bounds, COLOR.tint, 40);
  if (clickable === 'true' && node.children.length) return box([left, bottom - 2, right, bottom], COLOR.tint, 0);
  return label(text, node.bounds, COLOR.ink, 'start', heading === 'true');
}

function box([left, top, right, bottom]: Bounds, fill: string, radius: number, stroke = 'none'): string {
  return `<rect x="${left}" y="${top}" width="${right - left}" height="${bottom - top}" rx="${radius}"
    fill="${fill}" stroke="${stroke}" stroke-width="4"/>`;
}

function dot(x: number, y: number, radius: number, fill: string): string {
  return `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}"/>`;
}

/** The XML gives no font size, so the text is as large as its box suggests, wrapped and cut to fit. */
function label(text: string, [left, top, right, bottom]: Bounds, fill: string, anchor = 'start', bold = false): string {
  const size = Math.min(bold ? 110 : 46, (bottom - top) * 0.7);
  const lineHeight = size * 1.25;
  const columns = Math.max(1, Math.floor((right - left) / (size * 0.5)));
  const wrapped = text.match(new RegExp(`\\S.{0,${columns - 1}}(?=\\s|$)|\\S{1,${columns}}`, 'gu')) ?? [];
  const lines = wrapped.slice(0, Math.floor((bottom - top) / lineHeight));
  const x = anchor === 'middle' ? (left + right) / 2 : left;
  const baseline = (top + bottom - (lines.length - 1) * lineHeight) / 2 + size * 0.35;
  const style = `font-size="${size}" font-weight="${bold ? 700 : 400}" fill="${fill}" text-anchor="${anchor}"`;
  return lines
    .map((line, i) => `<text x="${x}" y="${baseline + i * lineHeight}" ${style}>${escapeXml(line)}</text>`)
    .join('');
}
