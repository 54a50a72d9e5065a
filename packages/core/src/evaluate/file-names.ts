import { extname, join } from "node:path";
import { InputError } from "../base/input-error.js";
import { quote } from "../base/wording.js";
import type { Shard } from "../run/meta.js";
import { shortHash } from "./code.js";

/** File systems allow 255, of which the history and the lock take some. */
const LONGEST_NAME_BYTES = 200;

/** A version may be called "openai/gpt-4o", and its file must still lie in the folder asked for. */
function fileNameOf(version: string): string {
  const name = version.replace(/^[.-]|[^\p{L}\p{N}_.+@=-]|^$/gu, "_");
  // Another tool may call a version by its whole prompt.
  return Buffer.byteLength(name) > LONGEST_NAME_BYTES
    ? `${[...name].slice(0, 40).join("")}-${shortHash(version)}`
    : name;
}

export function runFilePath(folder: string, version: string, shard?: Shard): string {
  return join(folder, `${fileNameOf(version)}${shard ? `.shard-${shard.index}-of-${shard.count}` : ""}.jsonl`);
}

/** "results.csv" becomes "results.a.csv". */
export function pathForVersion(path: string, version: string): string {
  const extension = extname(path);
  return `${path.slice(0, path.length - extension.length)}.${fileNameOf(version)}${extension}`;
}

/** Some file systems ignore case. */
export function checkFileNames(versions: readonly string[]): void {
  const names = versions.map((version) => fileNameOf(version).toLowerCase());
  const second = names.findIndex((name, index) => names.indexOf(name) < index);
  if (second < 0) return;
  const first = versions[names.indexOf(names[second]!)];
  throw new InputError(`The versions ${quote(first)} and ${quote(versions[second])} would share a file. Rename one.`);
}
