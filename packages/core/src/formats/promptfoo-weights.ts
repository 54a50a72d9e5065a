import type { StatedFigure } from "../run/meta.js";
import { arrayOf, numberOf, objectOf } from "./values.js";

const SINCE = "weights each test by its assertions of that name";

/** promptfoo's own figure for a named score is a mean over assertions, not over tests. */
export class WeightedScores {
  readonly #sums = new Map<string, { total: number; weight: number; plain: number; rows: number }>();

  add(namedScores: unknown, grading: unknown): void {
    const scores = objectOf(namedScores);
    for (const name in scores) {
      const value = numberOf(scores[name]);
      if (value === undefined) continue;
      const { namedScoreWeights, componentResults } = objectOf(grading);
      const stated = numberOf(objectOf(namedScoreWeights)[name]);
      const isNamed = (result: unknown): boolean => objectOf(objectOf(result).assertion).metric === name;
      if (!this.#sums.has(name)) this.#sums.set(name, { total: 0, weight: 0, plain: 0, rows: 0 });
      const sums = this.#sums.get(name)!;
      // Versions that state no weights take a row's score for the sum of its assertions'.
      sums.total += value * (stated ?? 1);
      sums.weight += stated ?? (arrayOf(componentResults).filter(isNamed).length || 1);
      sums.plain += value;
      sums.rows++;
    }
  }

  /** Only those that the weights make a difference to. */
  figures(): Record<string, StatedFigure> {
    const differing = [...this.#sums].filter(
      ([, { total, weight, plain, rows }]) => Math.abs(total / weight - plain / rows) > 1e-9,
    );
    return Object.fromEntries(
      differing.map(([name, { total, weight }]) => [name, { value: total / weight, since: SINCE }]),
    );
  }
}
