import { sumUsage } from "../lm/call-scope.js";
import type { RowError, Usage } from "../run/row.js";
import { sampleOf, shardOf } from "./devset-parts.js";
import { RunAbortedError } from "./result.js";
import { type AnyDefinition, settleDefinition } from "./run-eval.js";
import { Schedule } from "./schedule.js";
import { mayHideCalls } from "./steps.js";
import { Supervisor } from "./supervisor.js";
import { VersionRun } from "./version-run.js";

const SAMPLE_SIZE = 5;

/** Figures for the whole run, judges included. Null where the sample could not tell. */
export interface VersionEstimate {
  readonly name: string;
  readonly calls: number;
  readonly tokens: number | null;
  readonly cost: number | null;
  /** It seems to call a model in a way that evaldelta cannot count, so its cost is unknown. */
  readonly untracked: boolean;
  /** The errors in the sample. */
  readonly errors: number;
  readonly lastError: RowError | null;
}

export interface Estimate {
  readonly kind: "estimate";
  readonly schemaVersion: 1;
  /** With early stopping, the most that the run would use. */
  readonly examples: number;
  readonly stopsEarly: boolean;
  readonly repeats: number;
  readonly concurrency: number;
  readonly sampled: number;
  /** What the sample itself cost. */
  readonly spent: number;
  readonly versions: readonly VersionEstimate[];
  readonly calls: number;
  readonly cost: number | null;
  readonly ms: number | null;
}

/** Runs a few examples chosen at random, saving nothing, and scales up what they took. */
export async function estimateRun(definition: AnyDefinition): Promise<Estimate> {
  const { versions, settings, earlyStopping } = settleDefinition(definition);
  const { repeats, concurrency } = settings;
  const all = shardOf(settings.devset, settings.shard);
  const sample = sampleOf(all, SAMPLE_SIZE, earlyStopping?.seed ?? settings.seed ?? 0);
  const once = { ...settings, repeats: 1, maxErrors: Infinity };
  const runs = versions.map(({ name, program }) => new VersionRun(name, program, sample, once));
  const start = performance.now();
  const halt = await new Schedule(runs, once, new Supervisor(runs, once)).run();
  const elapsed = performance.now() - start;
  if (halt) throw new RunAbortedError(halt, []);

  const examples = earlyStopping?.design.cap ?? all.size;
  const scale = (examples * repeats) / sample.size;
  const usages = runs.map(totalUsage);
  const estimates = runs.map(({ name, errors, lastError = null, results, sentUnseen }, index): VersionEstimate => {
    const rows = results.filter((row) => row !== undefined);
    const untracked = mayHideCalls(rows) || sentUnseen;
    const { calls = 0 } = usages[index] ?? {};
    const { inputTokens, outputTokens, cost } = (!untracked && usages[index]) || {};
    const tokens =
      inputTokens === undefined || outputTokens === undefined ? null : Math.round(scale * (inputTokens + outputTokens));
    return {
      name,
      calls: Math.round(scale * calls),
      tokens,
      cost: cost === undefined ? null : scale * cost,
      untracked,
      errors,
      lastError,
    };
  });
  const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
  const calling = estimates.filter(({ calls, untracked }) => calls > 0 || untracked);
  const busyMs = sum(runs.map((run) => run.busyMs));
  // Under a rate limit, the pace at which the sample's rows got through sets the time, whatever the concurrency.
  const rows = sample.size * runs.length;
  const pacedMs = runs.some(({ waitedMs }) => waitedMs > 0)
    ? ((elapsed - busyMs / rows) * rows) / Math.max(1, rows - 1)
    : 0;
  return {
    kind: "estimate",
    schemaVersion: 1,
    examples,
    stopsEarly: earlyStopping !== undefined,
    repeats,
    concurrency,
    sampled: sample.size,
    spent: sum(runs.map(({ spent }) => spent)),
    versions: estimates,
    calls: sum(estimates.map(({ calls }) => calls)),
    cost:
      calling.length > 0 && calling.every(({ cost }) => cost !== null) ? sum(calling.map(({ cost }) => cost!)) : null,
    ms: usages.some((usage) => usage?.cachedCalls)
      ? null
      : scale * Math.max(busyMs / Math.min(concurrency, scale * rows), pacedMs),
  };
}

function totalUsage({ results }: VersionRun): Usage | undefined {
  return results
    .flatMap((row) => [row?.usage ?? [], row?.judgeUsage ?? []].flat())
    .reduce<Usage | undefined>(sumUsage, undefined);
}
