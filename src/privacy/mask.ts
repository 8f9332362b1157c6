import type { Box, Size } from '../screen/screen.js';

const MARGIN = 2;
const QUALITY = 75;

/** Paints over boxes, which are in the viewport's units. */
export async function maskScreenshot(jpeg: Uint8Array, viewport: Size, boxes: Box[]): Promise<Uint8Array> {
  const inView = boxes.filter(
    ({ x, y, width, height }) => x < viewport.width && y < viewport.height && x + width > 0 && y + height > 0,
  );
  if (inView.length === 0) return jpeg;
  const { default: sharp } = await import('sharp');
  const { data, info } = await sharp(jpeg).raw().toBuffer({ resolveWithObject: true });
  const scale = info.width / viewport.width;
  const within = (value: number, limit: number): number => Math.min(Math.max(Math.round(value * scale), 0), limit);
  for (const { x, y, width, height } of inView) {
    const [left, right] = [within(x - MARGIN, info.width), within(x + width + MARGIN, info.width)];
    for (let row = within(y - MARGIN, info.height); row < within(y + height + MARGIN, info.height); row++) {
      data.fill(0, (row * info.width + left) * info.channels, (row * info.width + right) * info.channels);
    }
  }
  return sharp(data, { raw: info }).jpeg({ quality: QUALITY }).toBuffer();
}
