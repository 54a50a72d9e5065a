import { looksLikeScore } from "./table.js";

// What a sheet's XML says of its cells, and the library that reads their values leaves out.

const MERGED_RANGE = /<(?:\w+:)?mergeCell\s[^<>]*?\bref=["']([A-Z]+)(\d+):[A-Z]+(\d+)/g;
const FORMULA_CELL =
  /<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]+)(\d+)[^<>]*><(?:\w+:)?f\b[^<>]*>(?:[^<]*<\/(?:\w+:)?f>)?<(?:\w+:)?v>([^<]+)/g;

/** From 1. */
export function columnNumber(letters: string): number {
  return [...letters].reduce((number, letter) => 26 * number + letter.charCodeAt(0) - 64, 0);
}

/**
 * Gives each row the value of a cell that is merged down over it, as pandas writes an index of several levels.
 * A merged score was given once, so to the right of the index it stays in its first row.
 */
export function fillMergedCells(rows: string[][], xml: string): void {
  const ranges = [...xml.matchAll(MERGED_RANGE)]
    .map(([, letters, top, bottom]) => ({
      column: columnNumber(letters!) - 1,
      top: Number(top) - 1,
      end: Math.min(Number(bottom), rows.length),
    }))
    .filter(({ top, end }) => end > top + 1)
    .sort((a, b) => a.column - b.column || a.top - b.top);
  const merged = new Set(ranges.map(({ column }) => column));
  let indexEnd = 0;
  while (indexEnd < (rows[0]?.length ?? 0) && (merged.has(indexEnd) || rows.every((row) => !row[indexEnd]))) indexEnd++;
  let filled = { column: -1, end: 0 };
  for (const { column, top, end } of ranges) {
    const value = rows[top]?.[column];
    const overlaps = column === filled.column && top < filled.end;
    if (!value || overlaps || (column >= indexEnd && looksLikeScore(value))) continue;
    for (let row = top + 1; row < end; row++) rows[row]![column] = value;
    filled = { column, end };
  }
}

/** A program that writes formulas without working them out, as XlsxWriter does, saves 0 for each of them. */
export function blankUncalculated(rows: string[][], xml: string): void {
  for (const [, , , value] of xml.matchAll(FORMULA_CELL)) if (value !== "0") return;
  for (const [, letters, row] of xml.matchAll(FORMULA_CELL)) {
    const [cells, column] = [rows[Number(row) - 1], columnNumber(letters!) - 1];
    if (cells?.[column]) cells[column] = "";
  }
}
