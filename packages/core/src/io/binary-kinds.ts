import { fileTypeFromBuffer } from "file-type/core";
import { InputError } from "../base/input-error.js";
import { readBytes, type Source } from "./source.js";

const OPENING_BYTES = 64 * 1024;
const EXPORT = "Export its rows as JSON, JSONL, CSV, Parquet or xlsx.";
const UNPACK = "Unpack it, and name the result file or folder inside.";

/** Where data is often kept, by the extension that file-type gives it. Other kinds go by their media type. */
const KINDS: Readonly<Record<string, readonly [kind: string, remedy?: string]>> = {
  cfb: ["an old Excel (.xls) or other Office file, or a workbook with a password", "Save it as xlsx or CSV."],
  ods: ["an OpenDocument spreadsheet", "Save it as xlsx or CSV."],
  docx: ["a Word document"],
  pdf: ["a PDF document"],
  sqlite: ["an SQLite database"],
  arrow: ["an Arrow or Feather file"],
  avro: ["an Avro file"],
  zip: ["a zip archive", UNPACK],
  tar: ["a tar archive", UNPACK],
  "7z": ["a 7-Zip archive", UNPACK],
  zst: ["a Zstandard archive", UNPACK],
  bz2: ["a bzip2 archive", UNPACK],
  xz: ["an xz archive", UNPACK],
};
/** Containers of data that file-type does not know, by their first bytes in hexadecimal. */
const SIGNATURES: readonly (readonly [RegExp, string])[] = [
  [/^800[2-5]/, "a Python pickle"],
  [/^934e554d5059/, "a NumPy array"],
  [/^894844460d0a/, "an HDF5 file"],
  [/^4f5243/, "an ORC file"],
  [/^ffffffff/, "an Arrow stream"],
  [/^.{16}4455434b/, "a DuckDB database"],
];

/** Refuses a file that is known to be of a kind that cannot be read. */
export async function refuseKnownKind(source: Source): Promise<void> {
  const opening = readBytes(source, 0, OPENING_BYTES);
  const [, signed] = SIGNATURES.find(([signature]) => signature.test(opening.toString("hex", 0, 16))) ?? [];
  const type = signed ? undefined : await fileTypeFromBuffer(new Uint8Array(opening)).catch(() => undefined);
  const [kind = signed, remedy = EXPORT] = type
    ? (KINDS[type.ext] ?? [`a ${type.ext.toUpperCase()} file (${type.mime})`])
    : [];
  if (kind) throw new InputError(`${source.name} is ${kind}, which evaldelta does not read. ${remedy}`);
}
