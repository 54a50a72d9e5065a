import type { RunMeta } from "../run/meta.js";
import type { StoredRun } from "../store/stored-run.js";
import { Calls } from "./calls.js";
import { ChangedSince, keptRowsWarning } from "./changed-since.js";
import { asChange, changedCode } from "./code.js";
import { interruption } from "./halt.js";
import { type Replayed, replayRow, UNTRACKED } from "./replay.js";
import { RunAbortedError } from "./result.js";
import type { ExampleResult } from "./run-example.js";
import { allSteps, mayHideCalls } from "./steps.js";
import { type InTurn, untangled } from "./untangle.js";
import type { VersionRun } from "./version-run.js";

/** Code can take its prompt or model from anywhere, so even with no sign of a change, this many rows are checked. */
const ROWS_TO_PROBE = 20;
/** A replay runs the tools again, and they may be slow. */
const ROWS_TO_PROBE_WITH_TOOLS = 3;

/** What a resumed file must be told before new rows follow. */
export interface Revision {
  /** Recomputed rows that differ from the stored ones, by slot. */
  readonly rows: ReadonlyMap<number, ExampleResult>;
  readonly changes: readonly string[];
}

/**
 * Makes sure that a version's stored rows are those that it would give now. Rows in doubt are recomputed if that is
 * free, and otherwise refused. Undefined if there is nothing to record.
 */
export async function reviseRows(
  version: VersionRun,
  { path, meta: stored }: StoredRun,
  wanted: RunMeta,
): Promise<Revision | undefined> {
  const rowAt = (slot: number): ExampleResult => version.results[slot]!;
  const kept = [...version.restored].filter((slot) => !version.needs(slot));
  const sound = kept.filter((slot) => !rowAt(slot).error);
  const hidesCalls = mayHideCalls(sound.map(rowAt).filter(({ usage }) => !usage));
  const isFree = (row: ExampleResult): boolean =>
    (row.usage !== undefined || !hidesCalls) && allSteps(row).every(({ request }) => request);

  const changes = [...changedCode(stored, wanted).map(asChange), ...changedJudges(stored, wanted)];
  const calling = sound.filter((slot) => isFree(rowAt(slot)) && (rowAt(slot).usage ?? rowAt(slot).judgeUsage));
  const usesTools = calling.some((slot) => rowAt(slot).steps?.some(({ toolCalls }) => toolCalls));
  // Of a run whose older rows were kept on request, only the newest speaks for today's code.
  const wasKept = stored.warnings?.some(({ code }) => code === "kept-rows");
  const toProbe = wasKept ? 1 : usesTools ? ROWS_TO_PROBE_WITH_TOOLS : ROWS_TO_PROBE;
  const probes = await replayRows(version, calling.slice(-toProbe));
  for (const probe of probes.values()) changes.push(...probe.changes);
  const rows = new Map<number, ExampleResult>();
  if (changes.length === 0) return stored.code ? undefined : { rows, changes };

  if (version.settings.keepRows) {
    if (kept.length > 0) version.warn(keptRowsWarning(changes));
    return { rows, changes };
  }
  if (!sound.every((slot) => isFree(rowAt(slot)))) throw new ChangedSince(path, changes, UNTRACKED);
  for (const [slot, replayed] of await replayRows(version, sound)) {
    if (replayed.obstacle) throw new ChangedSince(path, [...changes, ...replayed.changes], replayed.obstacle);
    if (replayed.row) rows.set(slot, replayed.row);
  }
  // A row that one metric failed on cannot be replayed, and its other scores may be stale.
  for (const slot of kept) if (rowAt(slot).error?.scores) version.drop(slot);
  return { rows, changes: [...new Set(changes)] };
}

function changedJudges({ scales: before = {} }: Partial<RunMeta>, { scales: now = {} }: RunMeta): string[] {
  // A run that was resumed before may list more judges than it has now.
  const isNew = (judge: string, name: string): boolean => before[name]?.judge?.split(", ").includes(judge) === false;
  const hasOther = Object.entries(now).some(([name, { judge }]) =>
    judge?.split(", ").some((each) => isNew(each, name)),
  );
  return hasOther ? ["another judge"] : [];
}

/** Stops at the first row that cannot be finished. */
async function replayRows(version: VersionRun, slots: readonly number[]): Promise<Map<number, Replayed>> {
  const { timeoutMs, model, concurrency, signal } = version.settings;
  const calls = new Calls(timeoutMs, model);
  const cancel = (): void => calls.cancelAll();
  const pass = async (inTurn: InTurn): Promise<Map<number, Replayed>> => {
    const replayed = new Map<number, Replayed>();
    let isBlocked = false;
    const replay = (slot: number): Promise<void> =>
      inTurn(async (calls) => {
        if (isBlocked || signal?.aborted) return;
        const outcome = await replayRow(version, version.results[slot]!, calls);
        isBlocked ||= outcome.obstacle !== undefined;
        if (outcome.row || outcome.obstacle || outcome.changes.length > 0) replayed.set(slot, outcome);
      });
    // One goes alone, in case the program has taken to a client that a replay cannot hold back.
    if (slots.length > 0) await replay(slots.at(-1)!);
    await Promise.all(slots.slice(0, -1).map(replay));
    return replayed;
  };
  signal?.addEventListener("abort", cancel);
  const replayed = await untangled(calls, concurrency, pass).finally(() =>
    signal?.removeEventListener("abort", cancel),
  );
  if (signal?.aborted) throw new RunAbortedError(interruption(signal), []);
  return replayed;
}
