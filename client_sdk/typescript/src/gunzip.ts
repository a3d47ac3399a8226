/** Of a pack, unzipped. */
export const MOST_PACK_BYTES = 256 << 20;

/** The most that deflate can reach. */
const HIGHEST_RATIO = 1032;

/** Bytes that are not a pack. The message says what is wrong, as in "it is not in gzip". */
export class Damaged extends Error {}

/** Unzips one gzip member, and never holds more than its trailer promises. Throws `Damaged`. */
export async function gunzip(zipped: Uint8Array): Promise<Uint8Array> {
  if (zipped.length < 4 || zipped[0] !== 0x1f || zipped[1] !== 0x8b) {
    throw new Damaged("it is not in gzip");
  }
  const size = new DataView(zipped.buffer, zipped.byteOffset).getUint32(zipped.length - 4, true);
  if (size > Math.min(MOST_PACK_BYTES, zipped.length * HIGHEST_RATIO)) {
    throw new Damaged("it is cut short, or too large");
  }

  const source = new ReadableStream({
    start(controller) {
      controller.enqueue(zipped);
      controller.close();
    },
  });
  const reader = source.pipeThrough<Uint8Array>(new DecompressionStream("gzip")).getReader();
  const bytes = new Uint8Array(size);
  let filled = 0;
  try {
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      bytes.set(piece.value, filled); // throws past the promised size
      filled += piece.value.length;
    }
    if (filled === size) return bytes;
  } catch {
    reader.cancel().catch(() => {}); // a stream that has failed refuses even this
  }
  throw new Damaged("it is cut short, or fails its checksum");
}
