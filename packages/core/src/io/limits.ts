import { InputError } from "../base/input-error.js";
import { withCommas } from "../base/wording.js";

const MEGABYTE = 2 ** 20;

/** Input up to this size is held in memory; anything larger is read a batch at a time. */
export const IN_MEMORY_BYTES: number = 4 * MEGABYTE;
/** Small enough that a batch's garbage dies young and one row is cheap to fetch again. */
export const BATCH_BYTES: number = 64 * 1024;

export const MAX_ROW_BYTES: number = 256 * MEGABYTE;
export const MAX_UNPACKED_BYTES: number = 16 * 1024 * MEGABYTE;
export const MAX_ROWS = 10_000_000;
/** Of unpacked or piped text, where a few bytes may stand for millions. Cells may span lines, and lines be blank. */
export const MAX_LINES: number = 5 * MAX_ROWS;
/** Excel's own limit. */
export const MAX_SHEET_ROWS: number = 2 ** 20;
export const MAX_SHEET_CELLS = 20_000_000;
export const MAX_WORKBOOK_BYTES: number = 256 * MEGABYTE;
export const MAX_NESTING = 500;
export const MAX_FIELDS = 2000;

export function rowTooLarge(place: string): InputError {
  return new InputError(
    `${place}: a row is larger than the limit of ${MAX_ROW_BYTES / MEGABYTE} MB. ` +
      "Check for an unclosed quote or bracket, or export the results without their largest fields.",
  );
}

export function tooManyRows(name: string, limit = MAX_ROWS): InputError {
  return new InputError(
    `${name} has more than the limit of ${withCommas(limit)} rows. Keep each run in its own file, or compare a random sample of the examples.`,
  );
}

export function tooManyLines(name: string): InputError {
  return new InputError(
    `${name} has more than ${withCommas(MAX_LINES)} lines, and the limit is ${withCommas(MAX_ROWS)} rows. ` +
      "If it has fewer rows than that, save it as a plain file first.",
  );
}

export function unpacksTooLarge(name: string): InputError {
  return new InputError(
    `${name}: unpacks to more than the limit of ${MAX_UNPACKED_BYTES / 1024 / MEGABYTE} GB. ` +
      "Unpack it to a plain file first, or export the results without transcripts.",
  );
}

export const TOO_DEEP: string = `values are nested more than ${MAX_NESTING} levels deep. Flatten or remove that field.`;
