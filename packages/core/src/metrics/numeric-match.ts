import { checkOptionNames } from "../base/known-options.js";
import { named } from "./declaration.js";
import { answerPair, FIELD_OPTIONS, type FieldOptions } from "./fields.js";
import type { MetricScore } from "./metric.js";
import type { NameOption } from "./score.js";

export interface NumericOptions extends FieldOptions, NameOption {
  /** The largest difference that still matches. Default 0. */
  readonly tolerance?: number;
  /** The same, as a share of the right answer. The larger of the two applies. */
  readonly relativeTolerance?: number;
  /** Which number to take from text that holds different ones. By default such text is a miss. */
  readonly pick?: "only" | "first" | "last";
}

const NUMBER =
  /(?<![\w.])(-?)\p{Sc}?((?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+)(e[+-]?\d+)?(?:\/(\d+(?:\.\d+)?))?/giu;

/** Whole numbers too long for a float are kept exact. */
function numbersIn(value: unknown): (number | bigint)[] {
  if (typeof value === "number") return Number.isFinite(value) ? [value] : [];
  if (typeof value !== "string" && typeof value !== "bigint") return [];
  const text = String(value).replace(/[\u2013\u2212]/g, "-");
  return [...text.matchAll(NUMBER)].map(([, sign, digits, exponent = "", divisor]) => {
    const literal = `${sign}${digits!.replaceAll(",", "")}${exponent}`;
    return !divisor && /^-?\d{16,}$/.test(literal) ? BigInt(literal) : Number(literal) / Number(divisor ?? 1);
  });
}

function isWithin(given: number | bigint, answer: number | bigint, allowed: number): boolean {
  if (Number.isInteger(Number(given)) && Number.isInteger(Number(answer))) {
    return Math.abs(Number(BigInt(given) - BigInt(answer))) <= allowed;
  }
  // Decimals are stored inexactly: 1.1 − 1 is a little over 0.1.
  const rounding = 4 * Number.EPSILON * Math.max(Math.abs(Number(answer)), allowed);
  return Math.abs(Number(given) - Number(answer)) <= allowed + rounding;
}

/** Whether the number given is within tolerance of a right answer. Reads numbers out of text such as "about $1,200". */
export function numericMatch(
  options: NumericOptions = {},
): (example: object, prediction: unknown, trace?: unknown) => boolean | MetricScore {
  checkOptionNames("numericMatch", options, [...FIELD_OPTIONS, "tolerance", "relativeTolerance", "pick", "name"]);
  const { tolerance = 0, relativeTolerance = 0, pick = "only", name = "numeric_match" } = options;
  if (!(tolerance >= 0 && relativeTolerance >= 0)) {
    throw new RangeError(`Tolerances must be 0 or more, got ${tolerance} and ${relativeTolerance}`);
  }
  if (!["only", "first", "last"].includes(pick)) throw new RangeError(`pick must be only, first or last, got ${pick}`);

  return named(name, ["numericMatch", options], (example, prediction) => {
    const { label, answers, given } = answerPair(example, prediction, options);
    const expected = answers.map((answer) => {
      const numbers = numbersIn(answer);
      if (numbers.length === 1) return numbers[0]!;
      throw new TypeError(`The example's "${label}" must hold one number, got ${JSON.stringify(answer)}`);
    });
    const found = numbersIn(given);
    if (found.length === 0) return { score: false, feedback: "The prediction holds no number." };
    if (pick === "only" && new Set(found).size > 1) {
      return { score: false, feedback: 'The prediction holds several numbers; pick: "last" would take the last.' };
    }
    const number = found.at(pick === "last" ? -1 : 0)!;
    return expected.some((answer) =>
      isWithin(number, answer, Math.max(tolerance, relativeTolerance * Math.abs(Number(answer)))),
    );
  });
}
