import type { Placing, Warning } from "../run/meta.js";
import type { Comparison } from "./comparison.js";
import type { Verdict } from "./parts.js";
import type { Summary } from "./summary.js";

/** It has no score, since those of a race are no fair sample. */
export interface RacedVersion extends Omit<Placing, "winner" | "confirmation"> {
  readonly name: string;
  /** It was taken out before the examples of the race ran out. */
  readonly dropped: boolean;
}

/** Which version a race picked, what that took, and what the examples set aside say of the pick. */
export interface Race {
  readonly kind: "race";
  readonly schemaVersion: 1;
  /** The pick. Only `verdict` says whether it beats the baseline. */
  readonly winner: string;
  readonly baseline: string;
  /** Of the pick against the baseline. Null if no examples were set aside, or if the baseline is the pick. */
  readonly verdict: Verdict | null;
  readonly metric: string;
  readonly lowerIsBetter: boolean;
  readonly seed: number;
  /** The examples that the race could use, and those that it could not. */
  readonly examples: number;
  readonly setAside: number;
  /** Calls of the programs, confirmation included, and what every version on every example would take. */
  readonly calls: number;
  readonly fullCalls: number;
  /** The pick first, then the others by how long they stayed in. */
  readonly versions: readonly RacedVersion[];
  /** The baseline as A and the pick as B, on the examples set aside. Null where `verdict` is. */
  readonly comparison: Comparison | null;
  /** The pick's own score on the examples set aside, if there are any. */
  readonly summary: Summary | null;
  readonly warnings: readonly Warning[];
}
