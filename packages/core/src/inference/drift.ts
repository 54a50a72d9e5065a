import type { Paired, PairedSide } from "../pairing/pair.js";
import type { CompareOptions } from "./options.js";
import type { Tested } from "./test-pairs.js";
import { testPairs } from "./test-pairs.js";

/**
 * Tests whether a score drifts over a pairing's runs, oldest first. Each example's later scores are set against its
 * earlier ones, weighted by their distance from the middle, which is its least-squares slope in the score's own range.
 * A statistic has no score for one example, so its last run is set against its first.
 */
export function testDrift(paired: Paired, options: CompareOptions): Tested {
  const { sides, n } = paired;
  const [first, last] = [sides[0]!, sides.at(-1)!];
  if (paired.statistic) return testPairs({ ...paired, sides: [first, last] }, options);
  const middle = (sides.length - 1) / 2;
  const weighted = (side: PairedSide, sign: 1 | -1): PairedSide => {
    const weights = sides.map((_, place) => Math.max(0, sign * (place - middle)));
    const total = weights.reduce((sum, weight) => sum + weight);
    const scores = new Float64Array(n);
    for (const [place, weight] of weights.entries()) {
      for (let pair = 0; pair < n; pair++) scores[pair]! += weight * sides[place]!.scores[pair]!;
    }
    const [low, high] = paired.scale.range ?? [-Infinity, Infinity];
    // Rounding must not take a score out of its range.
    return { ...side, scores: scores.map((sum) => Math.min(high, Math.max(low, sum / total))) };
  };
  return testPairs({ ...paired, sides: [weighted(first, -1), weighted(last, 1)] }, options);
}
