import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { InputError } from "../base/input-error.js";
import type { Spelling } from "../base/spelling.js";
import { count, listOf, quote } from "../base/wording.js";
import { git } from "../io/git.js";
import type { RunMeta } from "../run/meta.js";
import { earlierRuns } from "./history-files.js";
import { readRunFileEnds } from "./run-file-ends.js";

/** A run of one version. */
interface Candidate extends Partial<RunMeta> {
  readonly path: string;
  readonly back: number;
}

const DATE = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d)?)?$/;
const COMMIT = /^[\da-f]{4,}$/i;
const SHORT_COMMIT_LENGTH = 7;

/** The file that `FILE@1`, `FILE@DATE` or `FILE@COMMIT` stands for. Any other name stands for itself. */
export async function resolveEarlierRun(written: string): Promise<string> {
  if (existsSync(written)) return written;
  const file = [...written.matchAll(/@/g)]
    .map(({ index }) => written.slice(0, index))
    .findLast((name) => statSync(name, { throwIfNoEntry: false })?.isFile() || earlierRuns(name).length > 0);
  if (file === undefined) return written;
  const wanted = written.slice(file.length + 1);
  const paths = [file, ...earlierRuns(file)];
  const refuse = (problem: string): never => {
    const remedy = (option: Spelling): string => `"evaldelta history ${option.argument(file)}" lists the runs.`;
    throw new InputError((option) => `${written}: ${problem} ${remedy(option)}`);
  };
  if (/^\d+$/.test(wanted) && wanted.length < SHORT_COMMIT_LENGTH) {
    return paths[Number(wanted)] ?? refuse(`${file} has ${count(paths.length - 1, "earlier run")}.`);
  }
  const runs: Candidate[] = [];
  for (const [back, path] of paths.entries()) {
    if (existsSync(path)) runs.push({ ...(await readRunFileEnds(path)), path, back });
  }
  if (!DATE.test(wanted)) return runAtCommit(runs, wanted, dirname(file), refuse).path;
  const byThen = runs.filter(({ date }) => date !== undefined && date.slice(0, wanted.length) <= wanted);
  return byThen[0]?.path ?? refuse(`no run of ${file} is that old.`);
}

function runAtCommit(
  runs: readonly Candidate[],
  wanted: string,
  folder: string,
  refuse: (problem: string) => never,
): Candidate {
  const hash = COMMIT.test(wanted)
    ? wanted.toLowerCase()
    : git(folder, "rev-parse", "--verify", "--end-of-options", `${wanted}^{commit}`)?.trim();
  if (!hash) refuse(`${quote(wanted)} is not a number of runs back, a date such as 2026-12-01, or a commit.`);
  const found = runs.filter(({ commit }) => commit?.startsWith(hash!));
  if (found.length === 0) refuse("no run was made at that commit.");
  if (found.some(({ commit }) => commit !== found[0]!.commit)) refuse("several commits start so. Give more digits.");
  // Trying out an edit leaves runs at the same commit that are not of its code.
  const clean = found.filter(({ dirty }) => !dirty);
  if (clean.length > 0 || found.length === 1) return clean.find(({ limit }) => !limit) ?? clean[0] ?? found[0]!;
  const choices = listOf(found.map(({ back }) => `@${back}`));
  return refuse(`every run at that commit had uncommitted changes. Pick one of ${choices}.`);
}
