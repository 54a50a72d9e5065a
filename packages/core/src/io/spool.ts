import { createReadStream, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { InputError } from "../base/input-error.js";
import {
  IN_MEMORY_BYTES,
  MAX_LINES,
  MAX_ROW_BYTES,
  MAX_UNPACKED_BYTES,
  rowTooLarge,
  tooManyLines,
  unpacksTooLarge,
} from "./limits.js";
import { chunksOf, countLines, fileSource, type Source } from "./source.js";

const INDENTED_JSON = /^\W{0,3}[[{]\r?\n/;

export function spoolPipe(name: string, fd: number): Promise<Source> {
  return spool(name, fd === 0 ? process.stdin : createReadStream("", { fd }));
}

export async function spoolGzip(packed: Source): Promise<Source> {
  const unpacked = Readable.from(chunksOf(packed), { highWaterMark: 1 }).pipe(createGunzip({ chunkSize: 2 ** 20 }));
  try {
    return await spool(packed.name, unpacked);
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.startsWith("Z_")) throw error;
    throw new InputError(
      `${packed.name}: the gzip data is damaged or cut off (${(error as Error).message}). Copy or compress it again.`,
    );
  }
}

/** Makes a stream readable at any offset: in memory if small, else in a nameless temporary file. */
export async function spool(name: string, stream: AsyncIterable<Buffer>): Promise<Source> {
  const held: Buffer[] = [];
  let fd: number | undefined;
  let size = 0;
  let lastSeparator = 0;
  let lines = 0;
  let countsLines: boolean | undefined;
  for await (const chunk of stream) {
    countsLines ??= !INDENTED_JSON.test(chunk.toString("latin1", 0, 64));
    if (countsLines) lines += countLines(chunk);
    if (lines > MAX_LINES) throw tooManyLines(name);
    size += chunk.length;
    if (size > MAX_UNPACKED_BYTES) throw unpacksTooLarge(name);
    if (chunk.includes(",") || chunk.includes("\n")) lastSeparator = size;
    if (size - lastSeparator > MAX_ROW_BYTES) throw rowTooLarge(name);
    held.push(chunk);
    if (size <= IN_MEMORY_BYTES) continue;
    fd ??= openNamelessFile();
    for (const part of held.splice(0)) writeFileSync(fd, part);
  }
  return fd === undefined ? { name, size, bytes: Buffer.concat(held) } : fileSource(name, fd);
}

function openNamelessFile(): number {
  const folder = mkdtempSync(join(tmpdir(), "evaldelta-"));
  const fd = openSync(join(folder, "input"), "w+");
  // Removed while open, so that not even a killed process leaves users' data behind.
  rmSync(folder, { recursive: true });
  return fd;
}
