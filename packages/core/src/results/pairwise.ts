import type { Comparison } from "./comparison.js";
import type { Gate } from "./gate.js";
import type { Verdict } from "./parts.js";

/** What a pairwise judge made of two runs' outputs, as plain data. The counts are of pairs of outputs, and about B. */
export interface PairwiseComparison {
  readonly kind: "pairwise";
  readonly schemaVersion: 1;
  readonly verdict: Verdict;
  readonly wins: number;
  readonly ties: number;
  readonly losses: number;
  /** The ties in which the outputs were the same, so that the judge was not asked. */
  readonly identical: number;
  /** The ties in which the judge changed its mind when the outputs changed places. */
  readonly orderDisagreements: number;
  /** Pairs on which the judge failed. They are left out. */
  readonly unjudged: number;
  /** The test. Each run scores 1 where it was preferred, so the difference is B's share of wins less that of losses. */
  readonly comparison: Comparison;
  /** Null unless a margin or a gain was asked for. */
  readonly gate: Gate | null;
}
