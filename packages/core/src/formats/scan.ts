import { InputError } from "../base/input-error.js";
import { type Findings, findingsOf } from "../io/findings.js";
import { CONTAINERS, type Input, refusalOf } from "../io/input.js";
import { MAX_ROWS } from "../io/limits.js";
import { indexRows, type RowIndex } from "../run/index-rows.js";
import type { RunMeta } from "../run/meta.js";
import { asFrame } from "./data-frame.js";
import type { FileRows } from "./format.js";
import { DOCUMENT_FORMATS, formatsFor, TABLE_FORMATS } from "./registry.js";

/** The outcome of the one full pass over a file. Plain data, so that a worker thread can make it. */
export interface Scan {
  readonly index: RowIndex;
  readonly findings: Findings | undefined;
  /** `system` is undefined for a file that holds a single version. */
  readonly versions: readonly { system: string | undefined; meta: Partial<RunMeta> }[];
}

export interface Recognised {
  readonly format: string;
  readonly fileRows: FileRows;
}

/** Undefined if no format claims the input. */
export async function findFormat(opened: Input): Promise<Recognised | undefined> {
  const input = opened.columnar ? (await import("./stored-rows.js")).withStoredRows(opened) : opened;
  return (await firstToRead(input, DOCUMENT_FORMATS)) ?? firstToRead(asFrame(input), TABLE_FORMATS);
}

async function firstToRead(input: Input, formats: typeof TABLE_FORMATS): Promise<Recognised | undefined> {
  for (const load of formatsFor(input, formats)) {
    const format = await load();
    const fileRows = await format.read(input);
    if (fileRows) return { format: format.name, fileRows };
  }
  return undefined;
}

export async function recognise(input: Input): Promise<Recognised> {
  const found = await findFormat(input);
  if (found) return found;
  throw (
    refusalOf(input) ??
    new InputError(`${input.name}: found no result rows in it. Give a ${CONTAINERS} file with a row for each example.`)
  );
}

export function scan(input: Input, fileRows: FileRows): Scan {
  const index = indexRows(input.name, fileRows, MAX_ROWS);
  const order = fileRows.systemOrder?.() ?? [];
  const systems = index.systems.toSorted((a, b) => order.indexOf(a) - order.indexOf(b));
  const versions = (systems.length > 0 ? systems : [undefined]).map((system) => ({
    system,
    meta: fileRows.meta?.(system) ?? {},
  }));
  return { index, findings: input.source && findingsOf(input.source), versions };
}
