import { normalCdf } from "./numeric/normal.js";
import { studentCritical } from "./numeric/student-t.js";

/** From here on the normal form of the noncentral t is within 1e-6, and far cheaper. */
const NORMAL_FROM_DF = 500;

/** The fewest pairs on which a sign-flip test can reject. */
export function fewestPairs(alpha: number): number {
  return Math.max(2, Math.ceil(1 - Math.log2(alpha)));
}

/** The probability that the paired t test rejects in the direction of a gain of `effect` standard deviations. */
export function tPower(n: number, effect: number, alpha: number): number {
  if (n < fewestPairs(alpha)) return 0;
  const df = n - 1;
  const critical = studentCritical(alpha / 2, Math.min(df, 1e8));
  const shift = effect * Math.sqrt(n);
  const normal = normalCdf((shift - critical * (1 - 1 / (4 * df))) / Math.sqrt(1 + critical ** 2 / (2 * df)));
  return df >= NORMAL_FROM_DF ? normal : noncentralTail(critical, df, shift);
}

/**
 * P(Z + shift > t·S), where df·S² is chi-squared. It averages over ln S by the trapezoid rule, whose error falls
 * exponentially on a smooth bell such as this.
 */
function noncentralTail(t: number, df: number, shift: number): number {
  const spread = 1 / Math.sqrt(2 * df);
  const step = Math.min(spread, 1 / Math.min(50, Math.max(3, shift))) / 2;
  let [weights, total] = [0, 0];
  for (let logS = -25 / df - 7 * spread; logS < 7 * spread; logS += step) {
    const weight = Math.exp(df * (logS - Math.expm1(2 * logS) / 2));
    weights += weight;
    total += weight * normalCdf(shift - t * Math.exp(logS));
  }
  return total / weights;
}
