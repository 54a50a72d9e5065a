import type { HeldBack } from "@evaldelta/stats/held-back";
import type { Warning } from "../run/meta.js";
import type { ErrorAnalysis } from "./error-analysis.js";
import type { ComparedRun, ExampleText, Limits, Outcome, SampleSize, Subject, Value, Verdict } from "./parts.js";
import type { ComparedClass, ComparedSlice, FurtherScore, JudgeCorrection, MeasureMeans, Repeats } from "./sections.js";

export interface ComparedExample extends ExampleText {
  readonly a: Outcome;
  readonly b: Outcome;
  /** Present if one run passed on every repeat and the other failed on every repeat. */
  readonly everyRepeat?: true;
}

/** Plain data. Figures are on the score's scale and over the paired examples; differences are B − A. */
export interface Comparison extends Subject {
  readonly kind: "comparison";
  readonly a: ComparedRun;
  readonly b: ComparedRun;
  readonly difference: Value & {
    readonly standardError: number | null;
    /** Excludes 0 exactly when the test rejects. */
    readonly interval: Limits;
    /** A second opinion, which never decides the verdict. */
    readonly bootstrap: Limits | null;
    readonly bootstrapMethod: string | null;
  };
  readonly counts: { readonly aHigher: number; readonly bHigher: number; readonly ties: number };
  readonly test: { readonly method: string; readonly p: number; readonly log10P: number };
  readonly verdict: Verdict;
  /** Null unless only the allowance for failures that the examples missed keeps the verdict inconclusive. */
  readonly heldBack: HeldBack | null;
  /** The result with errored and cut-off pairs left out; null if there are none. */
  readonly withoutErrors: {
    readonly n: number;
    readonly difference: number | null;
    readonly interval: Limits;
    readonly verdict: Verdict;
  } | null;
  /** What a few round gains would take to detect with 80% power. Empty unless a mean is inconclusive. */
  readonly sampleSize: readonly SampleSize[];
  /** The examples that changed most: `fixed` and `broke` or, if the direction is unknown, `higher` and `lower` in B. */
  readonly examples: Readonly<Record<"fixed" | "broke" | "higher" | "lower", readonly ComparedExample[]>>;
  /** Null if no examples were asked for. */
  readonly analysis: ErrorAnalysis | null;
  /** The scores after the first, if several were asked for, with Holm's correction among them. */
  readonly furtherScores: readonly FurtherScore[];
  readonly measures: readonly MeasureMeans[];
  /** The result for each value of the `by` fields, with Benjamini and Hochberg's correction. */
  readonly slices: readonly ComparedSlice[];
  /** For macro-F1 and MCC, each class's figures, losses first, with the same correction. */
  readonly classes: readonly ComparedClass[];
  /** Null unless the figure is the mean of examples that were repeated. */
  readonly repeats: Repeats | null;
  /** Null without `labels`. With them `a`, `b`, `counts`, `examples` and `slices` remain the judge's. */
  readonly judge: JudgeCorrection | null;
  readonly warnings: readonly Warning[];
}
