import { existsSync, realpathSync } from "node:fs";
import { dirname, resolve, sep } from "node:path";
import { opensLikeRunFile } from "../formats/run-file-ends.js";
import { git } from "../io/git.js";
import type { RunMeta } from "../run/meta.js";

/**
 * The commit that is checked out, and whether a tracked file has changed since or the code is not tracked at all. Other
 * untracked files, such as reports, do not count.
 * @param code The user's own files that the run rests on, the eval file first.
 * @param runFiles These and what is kept of them do not count either.
 */
export function gitState(code: readonly string[], runFiles: readonly string[]): Pick<RunMeta, "commit" | "dirty"> {
  const folder = code[0] === undefined ? "." : dirname(code[0]);
  const [root, commit] = git(folder, "rev-parse", "--show-toplevel", "HEAD")?.split("\n") ?? [];
  if (!root || !commit) return {};
  const listed = (...args: string[]): string[] => (git(root, ...args) ?? "").split("\0").filter(Boolean);
  const outFolders = runFiles
    .map(dirname)
    .filter(existsSync)
    .map((each) => realpathSync(each) + sep);
  const isResult = (path: string): boolean =>
    path.endsWith(".jsonl") && outFolders.some((out) => path.startsWith(out)) && isRunFileOrGone(path);
  const changed = listed("diff", "--name-only", "-z", "HEAD", "--").map((path) => resolve(root, path));
  const inside = code.filter((path) => path.startsWith(resolve(root) + sep));
  const isUntracked =
    inside.length > 0 &&
    listed("--literal-pathspecs", "ls-files", "-z", "--others", "--exclude-standard", "--", ...inside).length > 0;
  return { commit, dirty: isUntracked || !changed.every(isResult) };
}

const isRunFileOrGone = (path: string): boolean => !existsSync(path) || opensLikeRunFile(path);
