import type { Fields } from "../base/fields.js";
import { InputError } from "../base/input-error.js";
import { listOf, quote } from "../base/wording.js";
import type { Warning } from "../run/meta.js";
import type { Row, RowError } from "../run/row.js";
import type { RunFile } from "../store/run-file.js";
import type { StoredRun } from "../store/stored-run.js";
import type { CallOutcome } from "./calls.js";
import type { Devset } from "./devset.js";
import type { Program } from "./options.js";
import type { ExampleResult } from "./run-example.js";
import type { Scales } from "./scales.js";
import { resumedScales } from "./scales.js";
import type { Settings } from "./settings.js";

export function rowOf(result: ExampleResult, { devset, repeats }: Settings, attempt?: number): Row {
  const { id, prediction, scores, feedback, error, latencyMs, cached, cacheAgeMs, cutOff } = result;
  const { usage, judgeUsage, steps, judgeSteps } = result;
  const { example, tags } = devset.describe(result.example);
  const repeat = repeats > 1 ? result.repeat : undefined;
  return {
    id,
    repeat,
    attempt,
    example,
    tags,
    prediction,
    scores,
    feedback,
    error,
    latencyMs,
    cached,
    cacheAgeMs,
    cutOff,
    usage,
    judgeUsage,
    steps,
    judgeSteps,
  };
}

/** What a run has learnt as it went. The header cannot know these. */
const LASTING_WARNINGS = ["kept-rows", "provider-warning", "mixed-models"];

/** One version's rows so far. A slot is an example's place in the devset times the repeats, plus the repeat. */
export class VersionRun {
  readonly results: (ExampleResult | undefined)[];
  /** The models that the program used in this process. */
  readonly models = new Set<string>();
  /** Rows and their scores, earlier processes' included. */
  rows = 0;
  total = 0;
  /** The rest counts this process alone. */
  finished = 0;
  errors = 0;
  lastError: RowError | undefined;
  spent = 0;
  unpricedCalls = 0;
  busyMs = 0;
  waitedMs = 0;
  /** Whether a program or metric sent a model call that nobody counted. */
  sentUnseen = false;
  scales: Scales;
  /** The slots that an earlier process filled, the one it filled last at the end. */
  readonly restored = new Set<number>();
  readonly #warnings = new Map<string, Warning>();
  #earlierModel: string | undefined;
  readonly #toRetry = new Set<number>();
  readonly #attempts = new Map<number, number>();

  /** @param examples The part of the devset that this process runs. */
  constructor(
    readonly name: string,
    readonly program: Program<Fields>,
    readonly examples: Devset,
    readonly settings: Settings,
    readonly file?: RunFile,
  ) {
    this.scales = settings.scales;
    this.results = new Array(examples.size * settings.repeats).fill(undefined);
  }

  needs(slot: number): boolean {
    return this.results[slot] === undefined || this.#toRetry.has(slot);
  }

  /** The example's mean score, once all its repeats are in. A row with no score for an error counts as `failure`. */
  scoreOf(example: number, failure: number): number | undefined {
    const { repeats, metrics } = this.settings;
    let total = 0;
    for (let slot = example * repeats; slot < (example + 1) * repeats; slot++) {
      if (this.needs(slot)) return undefined;
      const { score, error } = this.results[slot]!;
      total += error && (error.scores?.includes(metrics[0]!.name) ?? true) ? failure : score;
    }
    return total / repeats;
  }

  account({ scope, ms }: CallOutcome, isProgram: boolean): void {
    this.spent += scope.spent;
    this.unpricedCalls += scope.unpricedCalls;
    this.busyMs += ms;
    this.waitedMs += scope.waitedMs;
    this.sentUnseen ||= scope.unseen !== undefined;
    if (isProgram) for (const model of scope.models) this.models.add(model);
    for (const warning of scope.warnings) {
      const message = `The provider says of ${warning.replace(/\.?$/, ".")} Check that the versions still differ as you meant.`;
      this.warn({ code: "provider-warning", message });
    }
  }

  warn(warning: Warning): void {
    this.#warnings.set(warning.message, warning);
  }

  record(slot: number, result: ExampleResult): void {
    this.file?.append(this.#rowFor(slot, result));
    this.#keep(slot, result);
    this.finished++;
    if (!result.error) return;
    this.errors++;
    this.lastError = result.error;
  }

  /** Puts recomputed rows in place of stored ones, and returns them as the file is to hold them. */
  replace(results: ReadonlyMap<number, ExampleResult>): Row[] {
    return [...results].map(([slot, result]) => {
      this.#keep(slot, result);
      return this.#rowFor(slot, result);
    });
  }

  /** The row no longer counts, and will be run again. */
  drop(slot: number): void {
    this.total -= this.results[slot]!.score;
    this.rows--;
    this.results[slot] = undefined;
    this.#toRetry.add(slot);
  }

  #rowFor(slot: number, result: ExampleResult): Row {
    const replaces = this.#toRetry.delete(slot) || this.restored.has(slot);
    if (replaces) this.#attempts.set(slot, (this.#attempts.get(slot) ?? 0) + 1);
    return rowOf(result, this.settings, replaces ? this.#attempts.get(slot) : undefined);
  }

  restore({ path, meta, rows }: StoredRun): void {
    const { repeats, metrics, retryErrors } = this.settings;
    const places = new Map(this.examples.ids.map((id, index) => [id, index]));
    this.#earlierModel = meta.model;
    this.scales = resumedScales(meta.scales, this.scales);
    for (const warning of meta.warnings ?? []) if (LASTING_WARNINGS.includes(warning.code)) this.warn(warning);
    for (const { id, repeat = 0, attempt = 0, tags: _, ...row } of rows) {
      const index = places.get(String(id));
      const score = row.scores?.[metrics[0]!.name];
      if (index === undefined || repeat >= repeats || typeof score !== "number") {
        throw new InputError(
          `${path}: the row of ${quote(id)} does not belong to this run. Remove it, or start afresh.`,
        );
      }
      const slot = index * repeats + repeat;
      if (attempt < (this.#attempts.get(slot) ?? 0)) continue;
      if (attempt > 0) this.#attempts.set(slot, attempt);
      if (row.error && retryErrors) this.#toRetry.add(slot);
      else this.#toRetry.delete(slot);
      this.restored.delete(slot);
      this.restored.add(slot);
      this.#keep(slot, {
        ...row,
        id: String(id),
        example: this.examples.examples[index]!,
        score,
        repeat,
      } as ExampleResult);
    }
  }

  /** The models behind all the rows, and the run's warnings. Rows of 0.1.0 show a change of model only here. */
  describeModels(): { model: string | undefined; warnings: Warning[] } {
    const model = this.#earlierModel;
    const [before, now] = [model?.split(", ") ?? [], [...this.models]];
    const changed = before.length > 0 && now.length > 0 && !now.some((name) => before.includes(name));
    const message = `${quote(this.name)} began on ${model} and was resumed on ${listOf(now)}, so its score mixes them. Unless that is meant, run it afresh.`;
    if (changed) this.warn({ code: "mixed-models", message });
    return {
      model: [...new Set([...before, ...now])].sort().join(", ") || undefined,
      warnings: [...this.#warnings.values()],
    };
  }

  #keep(slot: number, result: ExampleResult): void {
    const replaced = this.results[slot];
    this.total += result.score - (replaced?.score ?? 0);
    if (!replaced) this.rows++;
    this.results[slot] = result;
  }
}
