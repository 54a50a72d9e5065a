import { closeSync, fstatSync, openSync } from "node:fs";
import { openingOf, orUnreadable } from "../io/folder.js";
import { arrayRecords } from "../io/records.js";
import { readBytes, type Source } from "../io/source.js";
import type { RunMeta } from "../run/meta.js";
import { evaldelta } from "./evaldelta.js";

const USUAL_LINE_BYTES = 4096;

/** What a run file's first and last lines say, at no cost for its rows. Undefined for any other file. */
export async function readRunFileEnds(path: string): Promise<Partial<RunMeta> | undefined> {
  const [header, last] = orUnreadable(path, () => {
    const fd = openSync(path, "r");
    try {
      const source = { name: path, size: fstatSync(fd).size, fd, modified: 0 };
      return [outerLine(source, "first"), outerLine(source, "last")].map(parsed);
    } finally {
      closeSync(fd);
    }
  });
  const file = await evaldelta.read({ name: path, kind: "lines", head: [header], records: arrayRecords([]) });
  if (last && "end" in last) file?.rows(last);
  return file?.meta?.(undefined);
}

function outerLine(source: Source, which: "first" | "last"): string {
  const { size } = source;
  for (let length = USUAL_LINE_BYTES; ; length *= 8) {
    const start = which === "first" ? 0 : Math.max(0, size - length);
    const lines = String(readBytes(source, start, start + length))
      .trim()
      .split("\n");
    if (lines.length > 1 || length >= size) return lines.at(which === "first" ? 0 : -1)!;
  }
}

/** A killed writer may have left half a line. */
function parsed(line: string): object | undefined {
  try {
    return Object(JSON.parse(line));
  } catch {
    return undefined;
  }
}

export const opensLikeRunFile = (path: string): boolean => /^\{\s*"evaldelta":/.test(openingOf(path));
