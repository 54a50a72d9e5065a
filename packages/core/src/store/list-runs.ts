import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../base/input-error.js";
import { keptFiles } from "../formats/history-files.js";
import { readRunFileEnds } from "../formats/run-file-ends.js";
import { filesUnder } from "../io/folder.js";
import type { RunMeta } from "../run/meta.js";

export interface ListedRun {
  readonly path: string;
  readonly reference: string;
  readonly back: number;
  /** What the file's first and last lines say. */
  readonly meta: Partial<RunMeta>;
}

export interface ListedVersion {
  readonly name: string;
  /** Newest first. */
  readonly runs: readonly ListedRun[];
  /** What runs held before they were rescored or added to. */
  readonly drafts: readonly Partial<RunMeta>[];
}

/** Every run of each version in a folder, or of one run file, baseline first. No row is read. */
export async function listRuns(place: string): Promise<ListedVersion[]> {
  const isFolder = statSync(place, { throwIfNoEntry: false })?.isDirectory() === true;
  const folder = isFolder ? place : dirname(place);
  const kept = keptFiles(folder);
  const inFolder = isFolder ? filesUnder(folder, 0).filter((name) => name.endsWith(".jsonl")) : [];
  const files = isFolder
    ? [...inFolder.map((name) => join(folder, name)), ...kept.map(({ latest }) => latest)]
    : [join(place)];
  const versions: ListedVersion[] = [];
  for (const file of new Set(files)) {
    const own = kept.filter(({ latest }) => latest === file);
    const [runs, drafts]: [ListedRun[], Partial<RunMeta>[]] = [[], []];
    for (const [back, path] of [file, ...own.flatMap((each) => (each.isDraft ? [] : each.path))].entries()) {
      const meta = existsSync(path) ? await readRunFileEnds(path) : undefined;
      if (meta) runs.push({ path, back, reference: back > 0 ? `${file}@${back}` : file, meta });
    }
    for (const { path } of own.filter(({ isDraft }) => isDraft)) drafts.push((await readRunFileEnds(path)) ?? {});
    const [latest] = runs;
    if (latest && (!isFolder || (latest.meta.shard?.count ?? 1) === 1)) {
      versions.push({ name: latest.meta.name ?? basename(file, ".jsonl"), runs, drafts });
    }
  }
  if (versions.length === 0) {
    throw new InputError(
      `${place} holds no runs. Name the folder that "evaldelta run" writes to, or a run file in it.`,
    );
  }
  const placeOf = ({ name, runs }: ListedVersion): number => runs[0]!.meta.versions?.indexOf(name) ?? 0;
  return versions.sort((a, b) => placeOf(a) - placeOf(b));
}
