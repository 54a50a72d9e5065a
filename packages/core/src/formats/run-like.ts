import { InputError } from "../base/input-error.js";
import { asFlags } from "../base/spelling.js";
import { arrayRecords } from "../io/records.js";
import { runFromSource } from "../run/create-run.js";
import { Run } from "../run/run.js";
import { withMetricsAsColumns } from "./metric-rows.js";
import { plainMeta, plainRow } from "./plain-rows.js";

/** A run, the result of `evaluate`, a list of result objects, or a list of bare scores. */
export type RunLike = Run | { readonly run: Run } | ArrayLike<number | boolean | string | null | object>;

export function toRun(value: RunLike, name: string): Run {
  if (value instanceof Run) return value;
  if (typeof value === "object" && value !== null) {
    if ("run" in value && value.run instanceof Run) return value.run;
    if ("length" in value) {
      if (value.length === 0) throw new InputError(`${name} has no result rows.`);
      const records = arrayRecords<unknown>(Array.isArray(value) ? value : Array.from(value));
      const meta = { name, format: "plain rows", complete: true, ...plainMeta(value[0]) };
      return withMetricsAsColumns(runFromSource(meta, { records, rows: plainRow }));
    }
  }
  throw new InputError(
    `${name} must be a run, a result of evaluate() or a list of rows. Use "await readRun(path)" to read a file.`,
  );
}

/** Names to tell runs apart by: their own or, where two share one, their paths. */
export function distinctNames(runs: readonly Run[]): string[] {
  const clashes = (run: Run): boolean => runs.some((other) => other !== run && other.meta.name === run.meta.name);
  return runs.map((run) => (clashes(run) ? run.label : run.meta.name));
}

/** A file always passes against itself, so that slip in a script would let anything through. */
export function assertTwoRuns(first: Run, second: Run): void {
  const [{ meta: a, label }, { meta: b }] = [first, second];
  if (a.opened?.identity === undefined || a.opened.identity !== b.opened?.identity) return;
  if (a.name !== b.name && (label.includes("#") || b.file?.includes("#"))) return;
  throw new InputError(`${label} is both the baseline and the candidate. Name a different file for each.`);
}

/** Those of the runs that are in files, as a command would name them. */
export function storedFiles(runs: readonly Run[]): string {
  return runs.flatMap(({ meta }) => (meta.file ? asFlags.argument(meta.file) : [])).join(" ");
}
