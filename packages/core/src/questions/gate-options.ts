import { InputError } from "../base/input-error.js";
import type { Amount } from "../inference/amount.js";
import type { Margins } from "../inference/margins.js";
import type { CompareOptions } from "../inference/options.js";

/** Limits by score or statistic: `{ "p95(latency)": 800 }`, or one or more texts such as "accuracy=90%". */
export type ScoreLimits = Readonly<Record<string, Amount>> | string | readonly string[];

export interface GateOptions extends CompareOptions {
  /** How much worse B may be. */
  readonly margin?: Margins;
  /** B has to be better: on the first score, and on any other that has no margin. */
  readonly requireGain?: boolean;
  /** Fail if a slice of `by` is shown to be worse than the first score's margin. */
  readonly everySlice?: boolean;
  /** What marks the examples that B has to pass: a yes/no field, a tag in `tags`, or "field=value". */
  readonly mustPass?: string | readonly string[];
  /** When a marked example passes, such as "quality >= 4". Pass/fail scores need none. */
  readonly passIf?: string;
  /** B's own interval has to lie at or below these. */
  readonly max?: ScoreLimits;
  /** B's own interval has to lie at or above these. */
  readonly min?: ScoreLimits;
  /** Let a run that stopped before its end pass. */
  readonly allowIncomplete?: boolean;
  /** Let it pass although some examples or repeats are unpaired, unscored or lost. */
  readonly allowMissing?: boolean;
}

export function marksOf({ mustPass = [] }: GateOptions): string[] {
  return [mustPass].flat();
}

/** A condition that checked nothing would pass in silence. */
export function assertConditionsUsable(options: GateOptions): void {
  if (options.everySlice && [options.by ?? []].flat().length === 0) {
    throw new InputError(
      (option) => `${option("everySlice")} needs slices. Name their field, as in ${option("by", "topic")}.`,
    );
  }
  if (marksOf(options).some((mark) => typeof mark !== "string" || mark.trim() === "")) {
    throw new InputError(
      (option) =>
        `Give ${option("mustPass")} the field or tag that marks examples, as in ${option("mustPass", "critical")}.`,
    );
  }
  if (options.passIf !== undefined && marksOf(options).length === 0) {
    throw new InputError(
      (option) => `${option("passIf")} is about marked examples. Say what marks them with ${option("mustPass")}.`,
    );
  }
}
