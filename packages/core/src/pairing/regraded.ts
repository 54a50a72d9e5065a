import { rowsWhere } from "../run/groups.js";
import { jsonOf } from "../run/json-value.js";
import type { RunMeta } from "../run/meta.js";
import { metricPart } from "../run/meta.js";
import type { SourceRow } from "../run/table-builder.js";
import type { Paired, PairedSide } from "./pair.js";

/** Whether two runs' scores came from one metric. */
export type Grading = "alike" | "perhaps differently" | "differently";

/** Of the examples whose scores differ, and of the others, no more than this many are read. */
const MOST_READ = 1000;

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
  const changed = rowsWhere(n, (pair) => a.scores[pair] !== b.scores[pair]);
  const unchanged = rowsWhere(n, (pair) => a.scores[pair] === b.scores[pair]);
  const withSameOutput = (pairs: Uint32Array): [SourceRow, SourceRow][] =>
    Array.from(pairs.subarray(0, MOST_READ), (pair): [SourceRow, SourceRow] => [rowOf(a, pair), rowOf(b, pair)]).filter(
      ([first, second]) => !first.error && !second.error && jsonOf(first.prediction) === jsonOf(second.prediction),
    );
  const isRescored = ([first, second]: [SourceRow, SourceRow]): boolean =>
    scores.some((score) => first.scores?.[score] !== second.scores?.[score]);
  if (withSameOutput(changed).some(isRescored)) return "differently";
  const alike = withSameOutput(unchanged).length * Math.max(1, unchanged.length / MOST_READ);
  return 2 * alike >= n ? "alike" : "perhaps differently";
}

const rowOf = ({ run, rows }: PairedSide, pair: number): SourceRow => run.store.get(rows[pair]!);
