import { logBetaCdf } from "./numeric/beta.js";
import { normalCritical } from "./numeric/normal.js";
import { solve } from "./numeric/solve.js";
import type { Interval } from "./types.js";

/** The exact interval for a rate of `passes` in `n` (Clopper and Pearson 1934). */
export function clopperPearson(passes: number, n: number, alpha: number): Interval {
  return [lowerLimit(passes, n, alpha / 2), 1 - lowerLimit(n - passes, n, alpha / 2)];
}

function lowerLimit(passes: number, n: number, tail: number): number {
  if (passes === 0) return 0;
  const fails = n - passes + 1;
  const mean = passes / (n + 1);
  // The normal limit, or where that falls below 0, the first term of the tail's series.
  const normal = mean - normalCritical(tail) * Math.sqrt((mean * (1 - mean)) / n);
  const guess = Math.max(normal, (mean * tail ** (1 / passes)) / Math.E);
  const scale = Math.min(guess / passes ** 0.5, Math.sqrt((passes * fails) / n) / n) / 2;
  return solve((rate) => logBetaCdf(rate, passes, fails) - Math.log(tail), [0, 1], guess, scale);
}
