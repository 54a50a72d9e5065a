import { mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { InputError } from "../base/input-error.js";
import type { Spelling } from "../base/spelling.js";
import { pathToKeep } from "../formats/history-files.js";
import { readRunFileEnds } from "../formats/run-file-ends.js";
import type { RunMeta } from "../run/meta.js";

/** What becomes of a file that another takes the place of: an earlier run, a draft of the same run, or nothing. */
export type Keeping = "run" | "draft" | "nothing";

/** Where to keep a run file, in a folder that now exists. */
export function placeToKeep(path: string, { date = "" }: Partial<RunMeta>, keeping: Keeping): string {
  const time = Number.isNaN(Date.parse(date)) ? statSync(path).mtime : new Date(date);
  const kept = pathToKeep(path, time, keeping === "draft");
  mkdirSync(dirname(kept), { recursive: true });
  return kept;
}

/**
 * The finished run that a new one at this path would follow, if there is one. Anything else there is refused.
 * @param toGoOn How to continue an unfinished run, if that can be done.
 */
export async function finishedRunAt(
  path: string,
  toGoOn?: (option: Spelling) => string,
): Promise<Partial<RunMeta> | undefined> {
  if (!statSync(path, { throwIfNoEntry: false })?.size) return undefined;
  const meta = await readRunFileEnds(path);
  if (meta?.shard?.finished ?? meta?.complete) return meta;
  throw new InputError((option) => {
    const [what, remedy] = meta
      ? ["holds an unfinished run", toGoOn?.(option) ?? "Write elsewhere"]
      : ["is no run file", "Write elsewhere"];
    return `${path} already exists, and ${what}. ${remedy}, or pass ${option("overwrite", true)} to replace it.`;
  });
}
