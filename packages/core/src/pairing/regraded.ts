import { jsonOf } from "../run/json-value.js";
import type { RunMeta } from "../run/meta.js";
import { metricPart } from "../run/meta.js";
import type { SourceRow } from "../run/table-builder.js";
import type { Paired, PairedSide } from "./pair.js";

/** Whether two runs' scores came from one metric. */
export type Grading = "alike" | "perhaps differently" | "differently";

/** Outputs that are the same in both runs and scored the same, beyond which no more are read. */
const ENOUGH_ALIKE = 2000;

export function hasOtherMetricCode(a: Partial<RunMeta>, b: Partial<RunMeta>, score: string): boolean {
  const metric =
    a.metrics?.find((name) => name === score) ??
    a.metrics?.find((name) => a.metrics!.length === 1 || score.startsWith(`${name}_`));
  const [first, second] = [a, b].map(({ code }) => metric && code?.[metricPart(metric)]);
  return Boolean(first && second && first !== second);
}

/** A metric's code may change without its scores doing so. Outputs that both runs gave can show which it is. */
export function gradingOf({ n }: Paired, a: PairedSide, b: PairedSide): Grading {
  const isMeasured = a.rowScores.columns.every(({ role, computedFrom }) => role === "measure" || computedFrom);
  const scores = isMeasured ? [] : a.rowScores.columns.map(({ name }) => name);
  if (!scores.some((score) => hasOtherMetricCode(a.run.meta, b.run.meta, score))) return "alike";
  let alike = 0;
  const changedFirst = [...a.scores.keys()].sort(
    (x, y) => Number(a.scores[x] === b.scores[x]) - Number(a.scores[y] === b.scores[y]),
  );
  for (const pair of changedFirst) {
    const [first, second] = [a, b].map(({ run, rows }) => run.store.get(rows[pair]!)) as [SourceRow, SourceRow];
    if (first.error || second.error || jsonOf(first.prediction) !== jsonOf(second.prediction)) continue;
    if (scores.some((score) => first.scores?.[score] !== second.scores?.[score])) return "differently";
    if (++alike === ENOUGH_ALIKE) return "alike";
  }
  return 2 * alike >= n ? "alike" : "perhaps differently";
}
