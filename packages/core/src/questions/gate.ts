import { sampleSizeForGate } from "@evaldelta/stats/gate-sample-size";
import { noiseFromPairs } from "@evaldelta/stats/noise";
import { InputError } from "../base/input-error.js";
import { quote } from "../base/wording.js";
import { assertTwoRuns, type RunLike, toRun } from "../formats/run-like.js";
import { outcomeOf } from "../inference/gate-outcome.js";
import { assignMargins, type Margins, marginAmount } from "../inference/margins.js";
import type { CompareOptions } from "../inference/options.js";
import { statsOptions, testPairs } from "../inference/test-pairs.js";
import { askDirection } from "../pairing/direction.js";
import type { Paired } from "../pairing/pair.js";
import { pairEachScore } from "../pairing/pair.js";
import type { Comparison } from "../results/comparison.js";
import type { Gate, GateCheck } from "../results/gate.js";
import type { Answer } from "./answer.js";
import { comparePairs } from "./compare.js";
import { blockersOf } from "./gate-blockers.js";

export interface GateOptions extends CompareOptions {
  /** How much worse B may be. */
  readonly margin?: Margins;
  /** B has to be better: on the first score, and on any other that has no margin. */
  readonly requireGain?: boolean;
  /** Let a run that stopped before its end pass. */
  readonly allowIncomplete?: boolean;
  /** Let it pass although some examples or repeats are unpaired, unscored or lost. */
  readonly allowMissing?: boolean;
}

export function gateRuns(a: RunLike, b: RunLike, options: GateOptions): Answer<Gate> {
  const runs = [toRun(a, "A"), toRun(b, "B")] as const;
  assertTwoRuns(...runs);
  const pairings = pairEachScore(runs, options);
  const [first] = pairings;
  const undirected = pairings.find(({ scale }) => scale.lowerIsBetter === null);
  if (undirected) throw askDirection(undirected.scale.metric, pairings.length > 1);
  const written = assignMargins(pairings, options.margin, options.requireGain);
  const margins = pairings.map((paired, index) => {
    const margin = written[index];
    if (options.requireGain && (index === 0 || margin === undefined)) return 0;
    if (margin !== undefined) return marginAmount(margin, paired);
    throw new InputError(
      (option) =>
        `Say what ${quote(paired.scale.metric)} must do to pass: ${option("margin")} with how much worse B may be, such as 2%, or ${option("requireGain")}.`,
    );
  });
  // All must pass, so no correction is needed for their number. Labels and slices are about the first score.
  const checks = pairings.map((paired, index) => {
    const own = { ...options, ...(index > 0 && { by: [], labels: undefined }) };
    return checkScore(paired, comparePairs([paired], own), margins[index]!, own);
  });
  const outcomes = checks.map(({ outcome }) => outcome);
  const unused = options.requireGain && written[0] !== undefined;
  const message = `--require-gain asks for any improvement in ${quote(first.scale.metric)}, so its --margin was not used. Leave one of them out.`;
  const outcome = outcomes.includes("fail") ? "fail" : outcomes.includes("inconclusive") ? "inconclusive" : "pass";
  return {
    result: {
      kind: "gate",
      schemaVersion: 1,
      outcome,
      checks,
      warnings: unused ? [{ code: "margin-unused", message }] : [],
    },
    origin: { paired: pairings[outcomes.indexOf(outcome)]!, options },
  };
}

function checkScore(paired: Paired, comparison: Comparison, margin: number, options: GateOptions): GateCheck {
  const shown = outcomeOf(comparison.difference.interval, margin, comparison.lowerIsBetter === true);
  const blockers = shown === "pass" ? blockersOf(paired, comparison, margin, options) : [];
  const open = shown === "inconclusive";
  const heldBack = open && !comparison.judge && !paired.statistic ? heldBackFrom(paired, margin, options) : null;
  return {
    metric: comparison.metric,
    outcome: blockers.length > 0 ? "inconclusive" : shown,
    margin,
    blockers,
    examplesNeeded: heldBack?.examplesNeeded ?? (open ? examplesNeeded(paired, comparison, margin, options) : null),
    heldBack,
    comparison,
  };
}

function heldBackFrom(paired: Paired, margin: number, options: CompareOptions): GateCheck["heldBack"] {
  const sign = paired.scale.lowerIsBetter ? -1 : 1;
  const { heldBack, difference } = testPairs(paired, options, -sign * margin);
  return heldBack && { ...heldBack, outcome: sign * difference.value > -margin ? "pass" : "fail" };
}

function examplesNeeded(
  paired: Paired,
  comparison: Comparison,
  margin: number,
  options: CompareOptions,
): number | null {
  const { n, difference, lowerIsBetter, alpha, judge } = comparison;
  if (comparison.test.method === "none") return null;
  if (judge) return examplesByWidth(comparison, judge.labelled, margin);
  if (paired.statistic) return examplesByWidth(comparison, n, margin);
  const [a, b] = paired.sides.map(({ scores }) => scores) as [Float64Array, Float64Array];
  const needed = sampleSizeForGate({
    ...noiseFromPairs(a, b, statsOptions(paired, options)).estimate,
    difference: lowerIsBetter ? -difference.value : difference.value,
    margin,
    alpha,
  });
  const byWidth = examplesByWidth(comparison, n, margin);
  // The formula is for the default test. A stricter one needs more, which the width of its interval shows.
  return needed !== null && (options.strict || needed <= n) ? Math.max(needed, byWidth ?? 0, n + 1) : needed;
}

/** With 80% power at alpha 0.05, the distance to the margin must be this many times that to the interval's limit. */
const HEADROOM = 1.43;

/** Supposes that the interval narrows with the square root of the number of examples. */
function examplesByWidth({ difference, lowerIsBetter }: Comparison, n: number, margin: number): number | null {
  const threshold = lowerIsBetter ? margin : -margin;
  const limit = difference.interval[difference.value > threshold ? 0 : 1];
  const needed = Math.ceil(
    n * ((HEADROOM * ((limit ?? Infinity) - difference.value)) / (threshold - difference.value)) ** 2,
  );
  return needed < 1e10 ? needed : null;
}
