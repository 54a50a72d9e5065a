import { InputError } from "../base/input-error.js";
import { checkOptionNames } from "../base/known-options.js";
import type { DeclaredScale } from "../run/meta.js";
import { directionOfName } from "../run/name-direction.js";
import type { Metric } from "./metric.js";
import type { NameOption } from "./score.js";

/** What a metric says of its score, and of its parts by their names. The name "*" stands for every part. */
export interface Declaration extends DeclaredScale {
  /** It scores the user's own criterion, which is a merit unless the score's name suggests a fault. */
  readonly byCriterion?: boolean;
  readonly parts?: Readonly<Record<string, DeclaredScale>>;
}

export interface MetricOptions extends NameOption, DeclaredScale {}

/** A score from 0 to 1 that is better when higher. */
export const SHARE: DeclaredScale = { lowerIsBetter: false, range: [0, 1] };

/** @param madeFrom What decides its scores, such as its maker's name and options. */
export function named<Scorer extends object>(
  name: string,
  madeFrom: readonly unknown[],
  metric: Scorer,
  declaration: Declaration = SHARE,
): Scorer {
  const properties = { name: { value: name }, madeFrom: { value: madeFrom }, declaration: { value: declaration } };
  return Object.defineProperties(metric, properties);
}

/** A text that changes when a metric does. A built-in metric's own text would hide its options, and change with each release. */
export function recipeOf(metric: object): string {
  const { madeFrom } = metric as { madeFrom?: unknown };
  if (!madeFrom) return String(metric);
  return JSON.stringify(madeFrom, (key, value: unknown) => {
    if (typeof value === "function") return recipeOf(value);
    if (value instanceof RegExp || typeof value === "bigint") return String(value);
    return key === "name" ? undefined : ((value as { modelId?: string } | null)?.modelId ?? value);
  });
}

export function declarationOf(metric: object): Declaration {
  return (metric as { declaration?: Declaration }).declaration ?? {};
}

/** The scale of a metric's score under this name, and those of its parts with this prefix. */
export function scalesUnder(name: string, metric: object, prefix: string): [string, DeclaredScale][] {
  const { parts = {}, byCriterion, ...own } = declarationOf(metric);
  const scale = byCriterion && own.lowerIsBetter === undefined ? { ...own, lowerIsBetter: presumedLower(name) } : own;
  return [
    ...Object.entries(parts).map(([part, ofPart]): [string, DeclaredScale] => [prefix + part, ofPart]),
    [name, scale],
  ];
}

/** For a score that rises by convention: false, or null if its name gives reason to doubt that. */
export function presumedLower(name: string): false | null {
  return ["higher", "silent"].includes(directionOfName(name)) ? false : null;
}

/** Which way a metric's score is better, by its declaration or a plain name. Null if neither says. */
export function isLowerBetter(name: string, { lowerIsBetter }: DeclaredScale): boolean | null {
  return lowerIsBetter === undefined
    ? { lower: true, higher: false, doubt: null, silent: null }[directionOfName(name)]
    : lowerIsBetter;
}

/**
 * The metric, with what its score means. Runs record that, so that no report has to go by the score's name.
 *
 * @example defineMetric((example, prediction) => countTypos(prediction), { name: "typos", lowerIsBetter: true })
 */
export function defineMetric<Scorer extends Metric<Untyped, Untyped>>(metric: Scorer, options: MetricOptions): Scorer {
  checkOptionNames("defineMetric", options, ["name", "lowerIsBetter", "range", "unit", "judge"]);
  const { name = metric?.name, ...scale } = options;
  const { lowerIsBetter, range, unit = "", judge = "" } = scale;
  if (typeof metric !== "function") throw new InputError("defineMetric takes a function, then its options.");
  if (typeof (lowerIsBetter ?? true) !== "boolean") throw new InputError('"lowerIsBetter" must be true or false.');
  if (typeof unit !== "string" || typeof judge !== "string") throw new InputError('"unit" and "judge" must be texts.');
  if (range !== undefined && !(range.length === 2 && range.every(Number.isFinite) && range[0] < range[1])) {
    throw new InputError('"range" must be the lowest and highest possible score, such as [1, 5].');
  }
  const stated = Object.fromEntries(Object.entries(scale).filter(([, value]) => value !== undefined));
  return named(name, [metric], metric.bind(undefined) as Scorer, { ...declarationOf(metric), ...stated });
}

// biome-ignore lint/suspicious/noExplicitAny: a metric of any example and prediction must fit
type Untyped = any;
