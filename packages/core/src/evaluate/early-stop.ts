import { planSequential } from "@evaldelta/stats/sequential/design";
import { SequentialMonitor } from "@evaldelta/stats/sequential/monitor";
import { InputError } from "../base/input-error.js";
import { checkOptionNames } from "../base/known-options.js";
import { quote } from "../base/wording.js";
import { amountOn } from "../inference/amount.js";
import { isLowerBetter } from "../metrics/declaration.js";
import { failureValue } from "../pairing/crashes.js";
import { askDirection } from "../pairing/direction.js";
import type { EarlyStopping, Stop } from "../run/meta.js";
import { shuffledOrder } from "./content-hash.js";
import type { StopEarlyOptions } from "./options.js";
import type { Settings } from "./settings.js";
import type { VersionRun } from "./version-run.js";

const USUAL_DISCORDANCE = 0.2;
/** In multiples of the concurrency: how far the run may get ahead of a slow example, paying for rows it may not use. */
const LOOKAHEAD = 4;

export function planEarlyStopping(options: StopEarlyOptions, settings: Settings, versions: number): EarlyStopping {
  checkOptionNames("stopEarly", options, ["gain", "discordance", "sd", "range", "power", "alpha", "seed"]);
  const { discordance, sd, power, alpha, seed = 0 } = options;
  const { devset, metrics, shard, failureScore, scales } = settings;
  if (versions !== 2) throw new InputError(`Early stopping compares two versions, and there are ${versions}.`);
  if (shard) throw new InputError("Early stopping needs all the results in one place, so it cannot run in shards.");
  const metric = metrics[0]!.name;
  const lowerIsBetter = isLowerBetter(metric, scales[metric]!);
  if (lowerIsBetter === null) throw askDirection(metric);
  const range = options.range ?? scales[metric]!.range ?? [0, 1];
  const gain = amountOn({ metric, range }, "gain", options.gain);
  if (failureScore !== 0 && (failureScore < range[0] || failureScore > range[1])) {
    throw new InputError(
      `The failureScore, ${failureScore}, lies outside the range ${range.join(" to ")}. Set one within it.`,
    );
  }
  if (sd !== undefined && discordance !== undefined) throw new InputError("Give either the discordance or the sd.");
  if (sd === undefined && (range[0] !== 0 || range[1] !== 1)) {
    throw new InputError(
      (option) =>
        `Early stopping on scores that are not 0 or 1 needs the expected standard deviation of the differences. Pass ${option("sd")}.`,
    );
  }
  const noise =
    sd === undefined ? { discordance: discordance ?? Math.min(1, Math.max(USUAL_DISCORDANCE, 2 * gain)) } : { sd };
  const design = planSequential({ gain, ...noise, range, power, alpha, maxExamples: devset.size });
  return { design, seed, metric, ...(lowerIsBetter && { lowerIsBetter }) };
}

/** Consumes two versions' results in the shuffled order, however they finish: quick examples are often easy ones. */
export class EarlyStop {
  readonly order: readonly number[];
  #monitor: SequentialMonitor;

  constructor(
    readonly rule: EarlyStopping,
    readonly versions: readonly VersionRun[],
  ) {
    this.order = shuffledOrder(versions[0]!.examples.ids, rule.seed).slice(0, rule.design.cap);
    this.#monitor = new SequentialMonitor(rule.design);
    this.advance();
  }

  /** Takes the results from the start again, since some have been replaced. */
  restart(): void {
    this.#monitor = new SequentialMonitor(this.rule.design);
    this.advance();
  }

  get stopped(): boolean {
    return this.#monitor.state !== "continue";
  }

  get consumed(): readonly number[] {
    return this.order.slice(0, this.#monitor.n);
  }

  get stop(): Stop | undefined {
    const { state } = this.#monitor;
    const { ids } = this.versions[0]!.examples;
    return state === "continue" ? undefined : { state, order: this.consumed.map((example) => ids[example]!) };
  }

  isTooFarAhead(position: number): boolean {
    return position - this.#monitor.n >= LOOKAHEAD * this.versions[0]!.settings.concurrency;
  }

  advance(): void {
    const { design, lowerIsBetter } = this.rule;
    const [low, high] = design.range;
    const failure = lowerIsBetter ? high : failureValue(this.versions[0]!.settings.failureScore, low, high);
    while (!this.stopped) {
      const example = this.order[this.#monitor.n]!;
      const [a, b] = this.versions.map((version) => version.scoreOf(example, failure));
      if (a === undefined || b === undefined) return;
      const stray = [a, b].find((score) => score < low || score > high);
      if (stray !== undefined) {
        throw new InputError(
          (option) =>
            `Example ${quote(this.versions[0]!.examples.ids[example])} scored ${stray}, outside the range ${low} to ${high} that early stopping was planned for. Start afresh with the right ${option("range")}.`,
        );
      }
      this.#monitor.push(lowerIsBetter ? a - b : b - a);
    }
  }
}
