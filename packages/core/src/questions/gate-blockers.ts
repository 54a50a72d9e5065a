import { count } from "../base/wording.js";
import { outcomeOf } from "../inference/gate-outcome.js";
import { testPairs } from "../inference/test-pairs.js";
import { doubtfulRows } from "../pairing/cut-off.js";
import type { Paired, PairedSide } from "../pairing/pair.js";
import type { Comparison } from "../results/comparison.js";
import type { ComparedRun, Limits } from "../results/parts.js";
import type { Warning } from "../run/meta.js";
import type { GateOptions } from "./gate.js";

/** Warnings that hold a pass back as they stand. */
const BLOCKING = [
  "labels-not-random",
  "other-judge",
  "other-metric",
  "assumed-direction",
  "placeholder-score",
  "unspaced-text",
  "stale-cache",
];

/** Why there is no pass although the interval clears the margin. */
export function blockersOf(paired: Paired, comparison: Comparison, margin: number, options: GateOptions): Warning[] {
  const { a, b, n, withoutErrors, lowerIsBetter, warnings } = comparison;
  const passes = (interval: Limits): boolean => outcomeOf(interval, margin, lowerIsBetter === true) === "pass";
  const blockers: Warning[] = [];
  const block = (code: string, message: string): void => void blockers.push({ code, message });
  if (!options.allowIncomplete && !(a.complete && b.complete)) {
    const which = a.complete ? "B is" : b.complete ? "A is" : "Both runs are";
    block("incomplete", `${which} incomplete. Finish the run, or pass --allow-incomplete.`);
  }
  if (!options.allowMissing) {
    if (a.unpaired + b.unpaired + a.unscored + b.unscored > 0) {
      block(
        "missing-examples",
        "Some examples are unpaired or unscored, and they may be the ones that B gets wrong. Score them in both runs, or pass --allow-missing.",
      );
    } else if (lacksRows(a) || lacksRows(b)) {
      block(
        "missing-rows",
        "Some rows are missing, unscored or crashed, and they may be the ones that B gets wrong. Run them again, or pass --allow-missing.",
      );
    } else if (b.rowCounts.erroredAsFailure > 0 && !passesWhateverCrashesHid(paired, options, passes)) {
      block(
        "crashed-rows",
        `B crashed on ${count(b.rowCounts.erroredAsFailure, "row")}, and the pass rests on the score that stands in for a crash. Run those again, or pass --allow-missing.`,
      );
    }
  }
  const { kind, remedy } = doubtfulRows([a, b]);
  // A limit on tokens may be meant, as an error never is.
  const mayBeMeant = kind === "cut-off";
  if (withoutErrors && !passes(withoutErrors.interval) && !(mayBeMeant && options.allowMissing)) {
    block(
      "depends-on-errors",
      `The pass rests on ${kind === "errored" ? "rows with errors" : `${kind} rows`}: without the ${count(n - withoutErrors.n, `${kind} pair`)} there is none. ${remedy}${mayBeMeant ? ", or pass --allow-missing" : ""}.`,
    );
  }
  return [...blockers, ...warnings.filter(({ code }) => BLOCKING.includes(code))];
}

/** What an incomplete run has not reached yet is a matter of its being incomplete. */
function lacksRows({ rowCounts, complete }: ComparedRun): boolean {
  const { unscored, erroredLeftOut, missingRepeats, missing } = rowCounts;
  return unscored + erroredLeftOut + missingRepeats + (complete ? missing : 0) > 0;
}

/**
 * A crash counts as the worst score, which seems cautious. But without a range nothing is the worst, and a crash that
 * hides an outlier narrows the interval. So the pass has to hold at the other end of the range too.
 */
function passesWhateverCrashesHid(
  paired: Paired,
  options: GateOptions,
  passes: (interval: Limits) => boolean,
): boolean {
  const { range } = paired.scale;
  const [a, b] = paired.sides as [PairedSide, PairedSide];
  // An example's mean hides how many of its repeats crashed, and a statistic has no best score for one row.
  if (!range || paired.statistic || b.rowCount > paired.n) return false;
  // Labels correct the difference, and they say what a crashed row was worth.
  if (options.labels) return true;
  const scores = b.scores.map((score, pair) => (b.errored[pair] ? range[1] : score));
  return passes(testPairs({ ...paired, sides: [a, { ...b, scores }] }, options).difference.interval);
}
