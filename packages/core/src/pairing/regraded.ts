import { rowsWhere } from "../run/groups.js";
import { jsonOf } from "../run/json-value.js";
import type { RunMeta } from "../run/meta.js";
import { metricPart } from "../run/meta.js";
import type { RequestPart } from "../run/request-parts.js";
import { differingParts, partOf } from "../run/request-parts.js";
import type { SourceRow } from "../run/table-builder.js";
import type { Paired, PairedSide } from "./pair.js";

/** Of the examples whose scores differ, and of the others, no more than this many are read. */
const MOST_READ = 1000;
/** Enough to see whether a judge is told the same on every example. */
const JUDGED_ROWS_READ = 20;

export function hasOtherMetricCode(a: Partial<RunMeta>, b: Partial<RunMeta>, score: string): boolean {
  const metric = metricOf(a, score);
  const [first, second] = [a, b].map(({ code }) => metric && code?.[metricPart(metric)]);
  return Boolean(first && second && first !== second);
}

/** The metric that gave a score, which may be one of its parts. */
function metricOf({ metrics = [] }: Partial<RunMeta>, score: string): string | undefined {
  return metrics.includes(score) ? score : metrics.find((name) => metrics.length === 1 || score.startsWith(`${name}_`));
}

/** Whether two runs' scores may have come from different metrics, going by their code and what their judges were told. */
export function isGradedDifferently({ n }: Paired, a: PairedSide, b: PairedSide): boolean {
  const scores = a.rowScores.columns.flatMap(({ name, role, computedFrom }) =>
    role === "measure" || computedFrom ? [] : name,
  );
  const metrics = scores.flatMap((score) => metricOf(a.run.meta, score) ?? []);
  if (metrics.length === 0 || !b.run.meta.metrics) return false;
  const rowsOf = (pairs: ArrayLike<number>): RowPair[] => Array.from(pairs, (pair) => [rowOf(a, pair), rowOf(b, pair)]);
  // Runs that were made together had one judge, whatever its requests look like.
  const hasJudges = a.run.meta.date !== b.run.meta.date && [a, b].every(({ fields }) => fields.measures.judgeCalls);
  const judged = hasJudges ? rowsOf([...Array(Math.min(n, JUDGED_ROWS_READ)).keys()]) : [];
  if (metrics.some((metric) => isToldOtherwise(judged, metric))) return true;
  // A judge's model is part of its metric's code, and has a warning of its own.
  const hasOtherModel = (score: string): boolean => {
    const [first, second] = [a, b].map(({ run }) => run.meta.scales?.[score]?.judge);
    return Boolean(first && second && first !== second);
  };
  const hasOtherCode = (score: string): boolean => hasOtherMetricCode(a.run.meta, b.run.meta, score);
  if (!scores.some((score) => hasOtherCode(score) && !hasOtherModel(score))) return false;

  // Code may change without its scores doing so. That is believed if most outputs are the same, and all score the same.
  const withSameOutput = (pairs: Uint32Array): RowPair[] => rowsOf(pairs.subarray(0, MOST_READ)).filter(hasSameOutput);
  const isRescored = ([first, second]: RowPair): boolean =>
    scores.some((score) => first.scores?.[score] !== second.scores?.[score]);
  if (withSameOutput(rowsWhere(n, (pair) => a.scores[pair] !== b.scores[pair])).some(isRescored)) return true;
  const unchanged = rowsWhere(n, (pair) => a.scores[pair] === b.scores[pair]);
  return 2 * withSameOutput(unchanged).length * Math.max(1, unchanged.length / MOST_READ) < n;
}

type RowPair = readonly [SourceRow, SourceRow];

const rowOf = ({ run, rows }: PairedSide, pair: number): SourceRow => run.store.get(rows[pair]!);

function hasSameOutput([first, second]: RowPair): boolean {
  return !first.error && !second.error && jsonOf(first.prediction) === jsonOf(second.prediction);
}

/** A rubric may come from a file or an option, where no hash of the code sees it. */
function isToldOtherwise(rows: readonly RowPair[], metric: string): boolean {
  const asked = rows.flatMap((pair) => {
    const [first, second] = pair.map(({ judgeSteps }) => judgeSteps?.find((step) => step.metric === metric)?.request);
    return first && second ? { pair, first, second } : [];
  });
  const differsThroughout = (part: RequestPart): boolean => {
    const [ofA, ofB] = (["first", "second"] as const).map(
      (side) => new Set(asked.map((each) => partOf(each[side], part))),
    );
    return asked.length > 1 && ofA!.size === 1 && ofB!.size === 1 && !ofB!.has([...ofA!][0]!);
  };
  // A rubric in the message itself shows only where all else in it is the same.
  const alike = asked.filter(
    ({ pair }) => hasSameOutput(pair) && pair.every(({ steps }) => !steps?.some(({ toolCalls }) => toolCalls)),
  );
  const hasOtherMessages =
    alike.length > 1 && alike.every(({ first, second }) => differingParts(first, second).includes("input"));
  return differsThroughout("instructions") || differsThroughout("settings") || hasOtherMessages;
}
