import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { filesUnder } from "../io/folder.js";

// Before runs/a.jsonl came runs/history/a.20261201T093000.000Z.jsonl, named for the time at which that run began.
// The same name with ".before-1" is a draft: what the run held before it was rescored or added to.

const FOLDER = "history";
const KEPT_NAME = /^(.+)\.(\d{8}T\d{6}\.\d{3}Z)(?:_(\d+))?(\.before-\d+)?(\.[^.]*)$/;

export interface KeptFile {
  readonly path: string;
  /** The path of the version's latest run, which need not exist. */
  readonly latest: string;
  readonly isDraft: boolean;
}

/** What is kept for the run files of a folder, newest first. */
export function keptFiles(folder: string): KeptFile[] {
  const history = join(folder, FOLDER);
  const found = (existsSync(history) ? filesUnder(history, 0) : []).flatMap((name) => {
    const [, stem, time, twin = "1", draft, extension] = KEPT_NAME.exec(name) ?? [];
    if (!time) return [];
    const file = { path: join(history, name), latest: join(folder, stem! + extension), isDraft: draft !== undefined };
    return { file, order: time + twin.padStart(9, "0") };
  });
  return found.sort((a, b) => (a.order < b.order ? 1 : -1)).map(({ file }) => file);
}

/** The earlier runs of one run file, newest first. */
export function earlierRuns(path: string): string[] {
  return keptFiles(dirname(path)).flatMap((kept) => (kept.latest === join(path) && !kept.isDraft ? kept.path : []));
}

/** An unused path at which to keep a run file. */
export function pathToKeep(path: string, date: Date, isDraft: boolean): string {
  const isKept = basename(dirname(path)) === FOLDER && KEPT_NAME.test(basename(path));
  const [, stem, extension = ".jsonl"] = /^(.+?)(\.[^.]*)?$/.exec(basename(path))!;
  const time = date.toISOString().replace(/[-:]/g, "");
  const start = isKept ? join(dirname(path), stem!) : join(dirname(path), FOLDER, `${stem}.${time}`);
  for (let number = 1; ; number++) {
    const candidate = start + (isDraft ? `.before-${number}` : number > 1 ? `_${number}` : "") + extension;
    if (!existsSync(candidate)) return candidate;
  }
}
