import { readBytes, type Source } from "./source.js";

export type Container = "parquet" | "office" | "zip" | "binary" | "text";

// The first member of an Office or OpenDocument file, whichever program saved it.
const OFFICE_MEMBER = /^(\[Content_Types\]\.xml|_rels\/|docProps\/|xl\/|mimetype)/;
const ZIP_NAME_AT = 30;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what sets binary data apart from text
const BINARY = /^%PDF-|^(?!\xff\xfe|\xfe\xff).*?[\0-\x08\x0e-\x19]/s;

/** What a file's first bytes show it to be. */
export function containerOf(source: Source): Container {
  const opening = readBytes(source, 0, 1024).toString("latin1");
  if (opening.startsWith("PK\x03\x04")) return OFFICE_MEMBER.test(opening.slice(ZIP_NAME_AT)) ? "office" : "zip";
  if (!BINARY.test(opening)) return "text";
  return opening.startsWith("PAR1") ? "parquet" : "binary";
}
