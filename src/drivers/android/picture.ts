const SHORTER_SIDE = 720;
const QUALITY = 75;

/** A phone's screenshot as recordings keep it. */
export async function toJpeg(image: Uint8Array): Promise<Uint8Array> {
  const { default: sharp } = await import('sharp');
  const small = sharp(image).resize(SHORTER_SIDE, SHORTER_SIDE, { fit: 'outside', withoutEnlargement: true });
  return small.jpeg({ quality: QUALITY }).toBuffer();
}
