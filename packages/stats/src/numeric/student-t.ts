import { logBetaCdf } from "./beta.js";
import { normalCritical } from "./normal.js";
import { solve } from "./solve.js";

/** ln P(T > t) for t ≥ 0. */
export function logStudentTail(t: number, df: number): number {
  const ratio = (t * t) / df;
  return logBetaCdf(1 / (1 + ratio), df / 2, 0.5, 1 / (1 + 1 / ratio)) - Math.LN2;
}

/** The t with P(T > t) = tail, for tail < ½. */
export function studentCritical(tail: number, df: number): number {
  const logTail = Math.log(tail);
  const guess = Math.sqrt(df * Math.expm1(normalCritical(tail) ** 2 / df));
  const start = guess > 0 && guess < Infinity ? guess : 2;
  return solve((t) => logTail - logStudentTail(t, df), [0, Infinity], start, start / df + 1 / (1 + start));
}
