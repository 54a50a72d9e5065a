import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { InputError } from "../base/input-error.js";
import { IN_MEMORY_BYTES, MAX_ROW_BYTES, rowTooLarge } from "./limits.js";

/** Bytes that can be read at any offset. Plain data, so that a worker thread can share it. */
export type Source = { readonly name: string; readonly size: number } & (
  | { readonly bytes: Buffer }
  | { readonly fd: number; readonly modified: number }
);

const NEWLINE = 0x0a;
const RETURN = 0x0d;

// A run reads its rows again on demand, so its file stays open for as long as the run is reachable.
const openFiles = new FinalizationRegistry<number>(closeSync);

export function fileSource(name: string, fd: number): Source {
  const { size, mtimeMs } = fstatSync(fd);
  const source = { name, size, fd, modified: mtimeMs };
  openFiles.register(source, fd);
  return source;
}

/** Opens a file, a pipe or standard input ("-"), unpacking gzip. */
export async function openSource(path: string): Promise<Source> {
  const name = path === "-" ? "standard input" : path;
  const fd = path === "-" ? 0 : openSync(path, "r");
  const stats = fstatSync(fd);
  let source: Source;
  if (fd === 0 || !stats.isFile()) {
    source = await (await import("./spool.js")).spoolPipe(name, fd);
  } else if (stats.size > IN_MEMORY_BYTES) {
    source = fileSource(name, fd);
  } else {
    const bytes = readFileSync(fd);
    closeSync(fd);
    source = { name, size: bytes.length, bytes };
  }
  const magic = readBytes(source, 0, 2);
  return magic[0] === 0x1f && magic[1] === 0x8b ? (await import("./spool.js")).spoolGzip(source) : source;
}

export function readBytes(source: Source, start: number, end: number): Buffer {
  if ("bytes" in source) return source.bytes.subarray(start, end);
  const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(end, source.size) - start));
  if (readSync(source.fd, bytes, 0, bytes.length, start) < bytes.length) throw changed(source);
  return bytes;
}

export function* chunksOf(source: Source, start = 0, end = source.size, size = IN_MEMORY_BYTES): Generator<Buffer> {
  for (let at = start; at < end; at += size) yield readBytes(source, at, Math.min(end, at + size));
}

/** Rows fetched from a rewritten file would not be those that were scored. Appending is harmless. */
export function assertUnchanged(source: Source): void {
  if ("bytes" in source) return;
  const { size, mtimeMs } = fstatSync(source.fd);
  if (mtimeMs !== source.modified && size <= source.size) throw changed(source);
}

function changed(source: Source): InputError {
  return new InputError(`${source.name} was rewritten after it was opened. Read it again once it is finished.`);
}

/** Whole lines from `start`: about `length` bytes, or more if one line needs it. */
export function readWholeLines(source: Source, start: number, length: number): Buffer {
  for (let window = length; ; window *= 4) {
    const bytes = readBytes(source, start, start + Math.min(window, MAX_ROW_BYTES));
    if (start + bytes.length >= source.size) return bytes;
    const end = bytes.lastIndexOf(NEWLINE) + 1 || bytes.lastIndexOf(RETURN, -2) + 1;
    if (end > 0) return bytes.subarray(0, end);
    if (window >= MAX_ROW_BYTES) throw rowTooLarge(`${source.name}, line ${lineAt(source, start)}`);
  }
}

/** The 1-based line that holds a byte. It reads up to there, so it is for messages only. */
export function lineAt(source: Source, offset: number): number {
  let line = 1;
  for (const bytes of chunksOf(source, 0, offset)) line += countLines(bytes);
  return line;
}

export function countLines(bytes: Buffer): number {
  let lines = 0;
  for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) lines++;
  return lines;
}

const utf8 = new TextDecoder("utf-8", { fatal: true });

export function decode(bytes: Uint8Array, name: string): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new InputError(
      `${name} is not UTF-8 text, or is cut off inside a character. Save it as UTF-8 JSON, JSONL, CSV or TSV.`,
    );
  }
}
