import type { Interval } from "@evaldelta/stats/types";
import type { Reading, Scale } from "../pairing/reading.js";
import type { RowCounts } from "../pairing/row-counts.js";
import type { RunMeta } from "../run/meta.js";
import type { RowError } from "../run/row.js";

/** Always about B. It is "higher" or "lower" where nothing says which way is better. */
export type Verdict = "better" | "worse" | "higher" | "lower" | "inconclusive";

/** Lower and upper limit; null where there is none. */
export type Limits = readonly [number | null, number | null];

/** A run's figure, or the difference between two. */
export interface Value {
  readonly value: number;
  /** The same number. It is there only if the statistic is a mean, as pass@k is too. */
  readonly mean: number;
}

/** What is compared, and how examples were recognised. */
export interface Subject extends Scale {
  readonly schemaVersion: 1;
  /** What the runs were taken to mean, with the source of each part. */
  readonly reading: Reading;
  /** For a score that the files do not hold, the fields that it was computed from. */
  readonly computedFrom: { readonly expected: readonly string[]; readonly predicted: readonly string[] } | null;
  /** The other names that `score` accepts. */
  readonly otherScores: readonly string[];
  readonly n: number;
  readonly alpha: number;
  /** The fields that identify an example; empty if rows were taken by position. */
  readonly pairedBy: readonly string[];
  /** The number of independent groups of examples, if they are not all independent. */
  readonly clusters: number | null;
}

/** When and from what a run was made, as far as it records that. */
export interface Provenance {
  readonly date: string | null;
  readonly commit: string | null;
  /** The code had changes that the commit lacks. */
  readonly dirty: boolean;
  readonly note: string | null;
}

export function provenanceOf({ date, commit, dirty, note }: Partial<RunMeta>): Provenance {
  return { date: date ?? null, commit: commit ?? null, dirty: dirty === true, note: note ?? null };
}

/** One run's score over the examples in question. */
export interface ScoreSummary extends Value, Provenance {
  readonly name: string;
  readonly format: string;
  /** The devset split, such as "val", if the run records it. */
  readonly split: string | null;
  readonly complete: boolean;
  /** Null for a single example, and for a percentile. */
  readonly standardError: number | null;
  readonly interval: Limits;
  readonly intervalMethod: string;
  /** How many examples passed, if every score is 0 or 1. */
  readonly passes: number | null;
  /** Examples with an error in some row. `rowCounts` says what became of those rows. */
  readonly errors: number;
  /** Examples left out for want of a score. */
  readonly unscored: number;
  /** Rows behind the value: more than there are examples if they were repeated. */
  readonly rows: number;
  readonly rowCounts: RowCounts;
}

export interface ComparedRun extends ScoreSummary {
  /** Examples left out because only this run has them. */
  readonly unpaired: number;
}

export interface Outcome {
  readonly score: number;
  readonly output: string | null;
  readonly feedback: string | null;
  readonly error: Pick<RowError, "kind" | "message"> | null;
  /** Present if a reply reached its token limit. */
  readonly cutOff?: true;
  /** A numbered line for each model call, if there were several or any called a tool. */
  readonly steps?: string;
}

export interface ExampleText {
  readonly id: string | null;
  readonly input: string | null;
  readonly expected: string | null;
}

export interface SampleSize {
  readonly gain: number;
  /** Examples needed in total. */
  readonly n: number;
  /** The same if the noise is at the upper limit of what this sample allows. */
  readonly cautiousN: number;
}

export function limitsOf([low, high]: Interval): Limits {
  return [Number.isFinite(low) ? low : null, Number.isFinite(high) ? high : null];
}
