import { Decompress } from "fzstd";
import { MAX_ROW_BYTES } from "./limits.js";

// A few bytes can stand for a whole block, so small pieces keep what one of them unpacks to within bounds.
const PIECE_BYTES = 4096;

export function* zstandardChunks(packed: Iterable<Uint8Array>): Generator<Buffer> {
  const ready: Uint8Array[] = [];
  const decoder = new Decompress((chunk) => void ready.push(chunk));
  let isFirst = true;
  for (const bytes of packed) {
    if (isFirst) assertModestWindow(bytes);
    isFirst = false;
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      decoder.push(bytes.subarray(at, at + PIECE_BYTES));
      for (const { buffer, byteOffset, length } of ready.splice(0)) yield Buffer.from(buffer, byteOffset, length);
    }
  }
}

/** Throws as soon as the data outgrows its stated size. */
export function unpackZstandard(packed: Uint8Array, size: number): Buffer {
  assertModestWindow(packed);
  const bytes = Buffer.allocUnsafeSlow(size);
  let filled = 0;
  new Decompress((chunk) => {
    bytes.set(chunk, filled);
    filled += chunk.length;
  }).push(packed, true);
  return bytes.subarray(0, filled);
}

/** The decoder moves its whole window for each block, so a damaged window size would stall it. */
function assertModestWindow(packed: Uint8Array): void {
  const statesWindow = (packed[4]! & 0x20) === 0;
  if (statesWindow && 2 ** (10 + (packed[5]! >> 3)) > MAX_ROW_BYTES) throw new RangeError("window too large");
}
