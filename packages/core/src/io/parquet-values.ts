import { isUtf8 } from "node:buffer";
import type { ParquetParsers, SchemaElement } from "hyparquet";
import { DEFAULT_PARSERS } from "./parquet-library.js";

// Parquet's values as JSON would hold them, so that a file pairs with its own JSON export.

/** Texts are left as bytes until `jsonValues` can tell them from other data. */
export const PARSERS: ParquetParsers = { ...DEFAULT_PARSERS, stringFromBytes: (bytes) => bytes };

export function jsonValues(values: ArrayLike<unknown>, start: number, end: number, column: SchemaElement): unknown[] {
  if (end > values.length) throw new RangeError("a page lacks some of its values");
  if (values instanceof BigInt64Array) return wholeNumbers(values, start, end);
  const converted = new Array<unknown>(end - start);
  const isSingle = column.type === "FLOAT";
  let page: Buffer | undefined;
  for (let at = start; at < end; at++) {
    let value = values[at];
    if (value === undefined) throw new RangeError("a page lacks some of its values");
    if (typeof value === "bigint") value = Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
    else if (typeof value === "number") value = isSingle ? shortest(value) : value;
    else if (value instanceof Date) value = value.toJSON();
    else if (ArrayBuffer.isView(value)) {
      const { byteOffset, byteLength } = value;
      if (page?.buffer !== value.buffer) page = Buffer.from(value.buffer);
      // Older writers do not mark their texts, so only the bytes tell one from an image.
      const isText = column.converted_type === "UTF8" || isUtf8(value as Uint8Array);
      value = page.toString(isText ? "utf8" : "base64", byteOffset, byteOffset + byteLength);
    }
    converted[at - start] = value;
  }
  return converted;
}

/** Read as halves, since making a BigInt of each is slow. */
function wholeNumbers(values: BigInt64Array, start: number, end: number): unknown[] {
  const view = new DataView(values.buffer, values.byteOffset, values.byteLength);
  const converted = new Array<unknown>(end - start);
  for (let at = start; at < end; at++) {
    const value = view.getInt32(8 * at + 4, true) * 2 ** 32 + view.getUint32(8 * at, true);
    converted[at - start] = Number.isSafeInteger(value) ? value : String(values[at]);
  }
  return converted;
}

/** A 32-bit 0.1 would otherwise be 0.10000000149, and no longer tie with the other run's 0.1. */
function shortest(single: number): number {
  const short = Number.isInteger(single) ? single : Number(single.toPrecision(7));
  return Math.fround(short) === single ? short : single;
}
