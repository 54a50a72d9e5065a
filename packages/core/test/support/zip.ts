import { crc32, deflateRawSync } from "node:zlib";

function littleEndian(...fields) {
  return Buffer.concat(
    fields.map(([size, value]) => {
      const bytes = Buffer.alloc(size);
      bytes.writeUIntLE(value, 0, size);
      return bytes;
    }),
  );
}

/** Zstandard in several frames, each a single raw block (RFC 8878, 3.1.1). */
function zstdFrames(bytes) {
  const frame = (part) => [littleEndian([4, 0xfd2fb528], [1, 0], [1, 0x38], [3, (part.length << 3) | 1]), part];
  const frames = frame(bytes.subarray(0, 9));
  for (let at = 9; at < bytes.length; at += 2 ** 17) frames.push(...frame(bytes.subarray(at, at + 2 ** 17)));
  return Buffer.concat(frames);
}

/** A zip file of [name, bytes or JSON value, overrides]. Overrides may state another `size`, or give the `packed` bytes. */
export function zip(members, compression = "deflate") {
  const method = { deflate: 8, zstd: 93 }[compression];
  const bodies = [];
  const directory = [];
  let offset = 0;
  for (const [path, value, overrides = {}] of members) {
    const name = Buffer.from(path);
    const bytes = Buffer.isBuffer(value) ? value : Buffer.from(JSON.stringify(value));
    const { size = bytes.length, packed = method === 8 ? deflateRawSync(bytes) : zstdFrames(bytes) } = overrides;
    const sizes = littleEndian([4, crc32(bytes)], [4, packed.length], [4, size], [2, name.length], [2, 0]);
    const shared = Buffer.concat([littleEndian([2, 20], [2, 0], [2, method], [4, 0]), sizes]);
    const body = Buffer.concat([littleEndian([4, 0x04034b50]), shared, name, packed]);
    directory.push(littleEndian([4, 0x02014b50], [2, 20]), shared, littleEndian([6, 0], [4, 0], [4, offset]), name);
    bodies.push(body);
    offset += body.length;
  }
  const listing = Buffer.concat(directory);
  const counts = littleEndian([2, members.length], [2, members.length], [4, listing.length], [4, offset], [2, 0]);
  return Buffer.concat([...bodies, listing, littleEndian([4, 0x06054b50], [4, 0]), counts]);
}
