import { InputError } from "../base/input-error.js";
import { checkOptionNames } from "../base/known-options.js";
import { count, listOf, quote } from "../base/wording.js";
import { openInput } from "../io/input.js";
import { createRun } from "../run/create-run.js";
import type { RunMeta } from "../run/meta.js";
import { type Row, slotKey } from "../run/row.js";
import type { Run } from "../run/run.js";
import { mismatch, readStoredRun, type StoredRun } from "../store/stored-run.js";
import { keptRowsWarning } from "./changed-since.js";
import { shardDifferences } from "./shard-differences.js";
import { servedModelsOf } from "./steps.js";

export interface MergeOptions {
  /** Join shards although their versions or metrics differed. Reports say so. */
  readonly keepRows?: boolean;
}

/** Joins shard files into one run for each version among them, baseline first. Every shard must be there, once. */
export async function mergeShards(paths: readonly string[], options: MergeOptions = {}): Promise<Run[]> {
  checkOptionNames("mergeShards", options, ["keepRows"]);
  const byVersion = new Map<string | undefined, StoredRun[]>();
  for (const path of paths) {
    const stored = await readStoredRun(await openInput(path));
    const { name, shard } = stored.meta;
    if (!shard) throw new InputError(`${path} is a whole run, not a shard. Leave it out.`);
    if (!shard.finished) {
      throw new InputError(
        `${path} is incomplete. Finish it with "evaldelta run EVAL_FILE --shard ${shard.index}/${shard.count} --resume".`,
      );
    }
    byVersion.set(name, [...(byVersion.get(name) ?? []), stored]);
  }
  const place = ({ meta }: Run): number => meta.versions?.indexOf(meta.name) ?? 0;
  const runs = [...byVersion.values()].map((shards) => joinShards(shards, options)).sort((a, b) => place(a) - place(b));
  const foreign = runs.find(({ meta }) => meta.devset?.fingerprint !== runs[0]!.meta.devset?.fingerprint);
  if (!foreign) return runs;
  throw new InputError(
    `The shards of ${quote(foreign.meta.name)} and ${quote(runs[0]!.meta.name)} come from different devsets. Merge each run by itself.`,
  );
}

function joinShards(given: readonly StoredRun[], { keepRows }: MergeOptions): Run {
  const shards = given.toSorted((a, b) => a.meta.shard!.index - b.meta.shard!.index);
  checkShards(shards);
  const differences = shardDifferences(shards);
  if (differences && !keepRows) {
    const { first, second, changes } = differences;
    throw new InputError(
      (option) =>
        `${second} does not belong with ${first}: it was run with ${listOf(changes, 5, String)}. Run all the shards alike or, if that cannot change the results, pass ${option("keepRows", true)}.`,
    );
  }
  const { shard: _, requests: _requests, ...meta } = shards[0]!.meta as RunMeta;
  const rows = new Map<string, Row>();
  for (const shard of shards) {
    for (const { attempt: _attempt, ...row } of shard.rows) rows.set(slotKey(row), row);
  }
  const expected = (meta.devset?.size ?? 0) * (meta.repeats ?? 1);
  if (rows.size !== expected) {
    throw new InputError(
      `The shards of ${quote(meta.name)} hold ${count(rows.size, "row")} where the run has ${expected}. One has been edited: run it again.`,
    );
  }
  const stated = [
    ...shards.flatMap((shard) => shard.meta.warnings ?? []),
    ...(differences ? [keptRowsWarning(differences.changes)] : []),
  ];
  const warnings = [...new Map(stated.map((warning) => [warning.message, warning])).values()];
  const joined = {
    model: shards.find(({ meta }) => meta.model)?.meta.model,
    servedModels: servedModelsOf([...rows.values()]),
    warnings: warnings.length > 0 ? warnings : undefined,
  };
  return createRun({ ...meta, ...joined, format: "evaldelta", complete: true }, [...rows.values()]);
}

function checkShards(shards: readonly StoredRun[]): void {
  const first = shards[0]!;
  shards.forEach(({ path, meta }, place) => {
    const problem = mismatch(meta, first.meta);
    if (problem) {
      throw new InputError(
        `${path} does not belong with ${first.path}: it was run with ${problem}. Run all the shards alike.`,
      );
    }
    const before = shards[place - 1];
    if (before && before.meta.shard!.index === meta.shard!.index) {
      throw new InputError(`${before.path} and ${path} are both shard ${meta.shard!.index}. Leave one out.`);
    }
  });
  const total = first.meta.shard!.count;
  const present = new Set(shards.map(({ meta }) => meta.shard!.index));
  const missing = Array.from({ length: total }, (_, index) => index + 1).filter((index) => !present.has(index));
  if (missing.length === 0) return;
  throw new InputError(
    `${quote(first.meta.name)} lacks ${missing.length > 1 ? "shards" : "shard"} ${listOf(missing.map(String))} of ${total}. Add the files, or make them, as with "evaldelta run EVAL_FILE --shard ${missing[0]}/${total}".`,
  );
}
