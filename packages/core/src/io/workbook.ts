import { readSheet } from "read-excel-file/universal";
import { InputError } from "../base/input-error.js";
import { clip, quote, withCommas } from "../base/wording.js";
import { type Input, tableInput } from "./input.js";
import { MAX_SHEET_CELLS, MAX_SHEET_ROWS, MAX_WORKBOOK_BYTES, tooManyRows } from "./limits.js";
import { readBytes, type Source } from "./source.js";
import { type Table, tableOfCells } from "./table.js";
import { readXml } from "./xml.js";
import { openZip, type Zip } from "./zip.js";

/** The sheet that a path names. */
export interface Sheet {
  /** Undefined for a workbook's only sheet, which goes by the file's name. */
  readonly title: string | undefined;
  readonly all: readonly string[];
  /** What is left of the selector, to pick a version in the sheet. */
  readonly selector: string | undefined;
  open(): Promise<Input>;
}

const CELL_ADDRESS = /<(?:\w+:)?(?:c|row)\s[^<>]*?\br=["']([A-Z]*)(\d+)/g;

/** The sheet that the selector starts with, or else the first that is not hidden. */
export async function pickSheet(source: Source, selector: string | undefined): Promise<Sheet> {
  const zip = await openZip(source);
  const contents = zip.get("xl/workbook.xml");
  if (!contents) {
    await (await import("./binary-kinds.js")).refuseKnownKind(source);
    throw damaged(source.name, "it lists no sheets");
  }
  const [shown, hidden]: [string[], string[]] = [[], []];
  readXml(contents.open(), ({ name, attributes }) => {
    if (name === "sheet") (/hidden/i.test(attributes.state ?? "") ? hidden : shown).push(attributes.name ?? "");
    return true;
  });
  const all = [...shown, ...hidden];
  // Excel itself tells no sheets apart by letter case.
  const isNamed = (sheet: string): boolean => `${selector ?? ""}#`.toLowerCase().startsWith(`${sheet.toLowerCase()}#`);
  const [named] = all.filter(isNamed).sort((a, b) => b.length - a.length);
  const sheet = named ?? all[0] ?? "";
  const name = all.length > 1 ? `${source.name}#${sheet}` : source.name;
  return {
    title: all.length > 1 ? sheet : undefined,
    all,
    selector: named === undefined ? selector : selector?.slice(named.length + 1) || undefined,
    async open(): Promise<Input> {
      assertWithinLimits(source, zip);
      return tableInput(source, await readTable(source, sheet, name), name);
    },
  };
}

/** The library checks no checksums, and holds every sheet's text and a full grid of one sheet's cells. */
function assertWithinLimits({ name, size }: Source, zip: Zip): void {
  const parts = [...zip.namesLike(/\.(xml|rels)$/)];
  const unpacked = parts.reduce((total, part) => total + zip.get(part)!.size, 0);
  const tooLarge = (problem: string): InputError => new InputError(`${name}: ${problem}. Save the sheet as CSV.`);
  if (Math.max(size, unpacked) > MAX_WORKBOOK_BYTES) {
    throw tooLarge(`the workbook unpacks to more than the limit of ${MAX_WORKBOOK_BYTES / 2 ** 20} MB`);
  }
  for (const part of parts) {
    const member = zip.get(part)!.open();
    let [rows, lastColumn] = [0, ""];
    for (const [, column = "", row] of readBytes(member, 0, member.size).toString("latin1").matchAll(CELL_ADDRESS)) {
      rows = Math.max(rows, Number(row));
      if (column.length > lastColumn.length || (column.length === lastColumn.length && column > lastColumn)) {
        lastColumn = column;
      }
    }
    const columns = [...lastColumn].reduce((number, letter) => 26 * number + letter.charCodeAt(0) - 64, 0);
    if (rows > MAX_SHEET_ROWS) throw tooManyRows(name, MAX_SHEET_ROWS);
    if (rows * columns > MAX_SHEET_CELLS) {
      throw tooLarge(`a sheet reaches ${lastColumn}${rows}, past the limit of ${withCommas(MAX_SHEET_CELLS)} cells`);
    }
  }
}

async function readTable(source: Source, sheet: string, name: string): Promise<Table> {
  const bytes = new Uint8Array(readBytes(source, 0, source.size));
  const cells = await readSheet(bytes.buffer, sheet).catch(({ message }: Error) => {
    throw damaged(name, String(message));
  });
  if (cells.length === 0)
    throw new InputError(`${name}: the sheet ${quote(sheet)} is empty. Name another, as in FILE#SHEET.`);
  const textOf = (cell: unknown): string => (cell instanceof Date ? (cell.toJSON() ?? "") : String(cell ?? ""));
  return tableOfCells(
    name,
    cells.map((row) => row.map(textOf)),
  );
}

function damaged(name: string, reason: string): InputError {
  return new InputError(`${name}: the workbook is damaged (${clip(reason, 80)}). Save it again as xlsx or CSV.`);
}
