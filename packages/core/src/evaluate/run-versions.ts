import { isDeepStrictEqual } from "node:util";
import type { Fields } from "../base/fields.js";
import { InputError } from "../base/input-error.js";
import { completeness, type EarlyStopping, type RunMeta } from "../run/meta.js";
import { claimPath } from "../store/claim-path.js";
import { RunFile } from "../store/run-file.js";
import { mismatch, type StoredRun } from "../store/stored-run.js";
import { type FileLayout, IF_EXISTS, writeClaimed } from "../store/write-run.js";
import { ChangedSince } from "./changed-since.js";
import { type Code, codeOfFunctions } from "./code.js";
import { describeRun, type RunFacts } from "./describe-run.js";
import { EarlyStop } from "./early-stop.js";
import { pathForVersion } from "./file-names.js";
import type { Halt } from "./halt.js";
import type { Program } from "./options.js";
import { EvaluationResult, RunAbortedError } from "./result.js";
import { resultsTable } from "./results-table.js";
import { Schedule } from "./schedule.js";
import type { Settings } from "./settings.js";
import { shardOf } from "./shard.js";
import { type Revision, reviseRows } from "./stale-rows.js";
import { servedModelsOf } from "./steps.js";
import { Supervisor } from "./supervisor.js";
import { VersionRun } from "./version-run.js";

export interface Version {
  readonly name: string;
  readonly program: Program<Fields>;
  readonly runFile: string | undefined;
}

/** What the caller adds to the options. */
export interface Occasion {
  readonly earlyStopping?: EarlyStopping | undefined;
  /** A hash of the eval file. */
  readonly source?: string;
  /** What each version rests on. By default that is the text of its function and of the metrics. */
  readonly code?: Readonly<Record<string, Code>>;
  /** How to get past a run file that exists, in the caller's terms. */
  readonly ifExists?: string;
  /** Told, before the first call, what earlier processes left. */
  onStart?(stored: readonly StoredRun[], earlyStopping: EarlyStopping | undefined): void;
  /** Told of stored rows whose results changed when they were recomputed. */
  onRecompute?(version: string, rows: number, changes: readonly string[]): void;
}

const IF_RUN_EXISTS = "Set resume: true to continue it or overwrite: true to replace it, or choose another name.";

/** Claims every file first, so that no work is paid for and then found to have nowhere to go. */
export async function runVersions(
  given: readonly Version[],
  settings: Settings,
  occasion: Occasion = {},
): Promise<EvaluationResult[]> {
  const releases: (() => void)[] = [];
  const files: RunFile[] = [];
  const mayExist = settings.resume || settings.overwrite;
  try {
    const examples = shardOf(settings.devset, settings.shard);
    const versions = given.map(({ name, program, runFile }) => {
      if (runFile === undefined) return new VersionRun(name, program, examples, settings);
      const file = new RunFile(runFile, mayExist ? undefined : (occasion.ifExists ?? IF_RUN_EXISTS), files);
      files.push(file);
      releases.push(() => file.close());
      return new VersionRun(name, program, examples, settings, file);
    });
    const copies = savedCopies(given, settings);
    for (const { path } of copies) releases.push(claimPath(path, mayExist ? undefined : IF_EXISTS));

    const facts = await prepare(versions, settings, occasion);
    const { halt, earlyStop } = await workUntilCurrent(versions, settings, facts.earlyStopping);
    const results = versions.map((version) => conclude(version, facts, earlyStop));
    for (const { version, path, layout } of copies) {
      if (results[version]!.results.length > 0) await writeClaimed(results[version]!.run, path, layout);
    }
    if (halt?.cause instanceof ChangedSince) throw halt.cause;
    if (halt) throw new RunAbortedError(halt, results);
    const { displayTable, devset } = settings;
    for (const result of displayTable ? results : []) {
      console.log(
        resultsTable(
          result,
          devset,
          displayTable === true ? Infinity : Number(displayTable),
          process.stdout.columns || 120,
        ),
      );
    }
    return results;
  } finally {
    for (const release of releases) release();
  }
}

export function savedCopies(
  versions: readonly Version[],
  settings: Settings,
): { version: number; path: string; layout: FileLayout }[] {
  const wanted = [
    [settings.saveAsJson, "json"],
    [settings.saveAsCsv, "csv"],
  ] as const;
  return versions.flatMap(({ name }, version) =>
    wanted.flatMap(([path, layout]) =>
      path === undefined ? [] : { version, layout, path: versions.length > 1 ? pathForVersion(path, name) : path },
    ),
  );
}

async function prepare(versions: readonly VersionRun[], settings: Settings, occasion: Occasion): Promise<RunFacts> {
  const stored: (StoredRun | undefined)[] = [];
  for (const { file } of versions) stored.push(settings.resume ? await file?.resume() : undefined);
  const earlier = stored.filter((run) => run !== undefined);
  // A resumed run keeps its stopping rule without being told it again.
  const earlyStopping = occasion.earlyStopping ?? earlier.find(({ meta }) => meta.earlyStopping)?.meta.earlyStopping;
  if (earlyStopping && settings.saveAsCsv) throw (await import("../store/run-table.js")).noTableAfterStopping();
  const names = versions.map(({ name }) => name);
  const codeOf = (name: string): Code =>
    occasion.code?.[name] ?? codeOfFunctions(versions[names.indexOf(name)]!.program, settings.metrics);
  const facts = { versions: names, date: new Date().toISOString(), source: occasion.source, earlyStopping, codeOf };
  const revisions = new Map<VersionRun, Revision>();
  for (const [index, version] of versions.entries()) {
    if (!version.file) continue;
    const meta = describeRun(version.name, version.program.name, settings, facts);
    version.file.begin(meta);
    if (!stored[index]) continue;
    checkResumable(stored[index], meta);
    version.restore(stored[index]);
    const revision = await reviseRows(version, stored[index], meta);
    if (revision) revisions.set(version, revision);
  }
  // Only now, so that a refusal leaves every file as it was.
  occasion.onStart?.(earlier, earlyStopping);
  for (const [version, { rows, changes }] of revisions) {
    version.file!.amend(version.replace(rows), describeVersion(version, facts, completeness(false, settings.shard)));
    if (rows.size > 0) occasion.onRecompute?.(version.name, rows.size, changes);
  }
  return facts;
}

function checkResumable({ path, meta }: StoredRun, wanted: RunMeta): void {
  const sameRule = isDeepStrictEqual(meta.earlyStopping, wanted.earlyStopping);
  const sameRivals = !meta.earlyStopping || isDeepStrictEqual(meta.versions, wanted.versions);
  const problem =
    mismatch(meta, wanted) ??
    (sameRule ? undefined : meta.earlyStopping ? "another rule for early stopping" : "no early stopping") ??
    (sameRivals ? undefined : `early stopping between ${meta.versions?.join(" and ")}`);
  if (problem === undefined) return;
  throw new InputError(
    `Cannot resume ${path}: it was run with ${problem}. Undo the change, or start afresh in another file or folder.`,
  );
}

/** A fresh reply may show that the cache has been answering for a model that is gone. Those rows are then run again. */
async function workUntilCurrent(
  versions: readonly VersionRun[],
  settings: Settings,
  rule: EarlyStopping | undefined,
): Promise<{ halt: Halt | undefined; earlyStop: EarlyStop | undefined }> {
  const supervisor = new Supervisor(versions, settings);
  for (let halt: Halt | undefined; ; ) {
    const earlyStop = rule && new EarlyStop(rule, versions);
    const rowsToDo = settings.displayProgress && !earlyStop?.stopped ? countRowsToDo(versions, settings, earlyStop) : 0;
    if (!halt) {
      const endProgress = rowsToDo > 0 ? (await import("./progress.js")).showProgress(versions, rowsToDo) : undefined;
      halt = await new Schedule(versions, settings, supervisor, earlyStop).run().finally(endProgress);
    }
    if (supervisor.dropOutdatedRows() === 0) return { halt, earlyStop };
  }
}

function countRowsToDo(versions: readonly VersionRun[], { repeats }: Settings, earlyStop?: EarlyStop): number {
  let rows = 0;
  for (const example of earlyStop?.order ?? versions[0]!.examples.ids.keys()) {
    for (let repeat = 0; repeat < repeats; repeat++) {
      for (const version of versions) rows += Number(version.needs(example * repeats + repeat));
    }
  }
  return rows;
}

function describeVersion(version: VersionRun, facts: RunFacts, ending: Partial<RunMeta>): RunMeta {
  const { name, program, settings, scales, results } = version;
  const { model, warnings } = version.describeModels();
  const servedModels = servedModelsOf(results);
  return { ...describeRun(name, program.name, settings, facts, warnings), model, servedModels, scales, ...ending };
}

function conclude(version: VersionRun, facts: RunFacts, earlyStop: EarlyStop | undefined): EvaluationResult {
  const { name, settings, spent, unpricedCalls, file } = version;
  const stop = earlyStop?.stop;
  const consumed = stop && new Set(stop.order);
  const results = version.results.filter((row) => row !== undefined).filter(({ id }) => consumed?.has(id) ?? true);
  const finished = earlyStop ? stop !== undefined : results.length === version.results.length;
  const path = file?.exists ? file.path : undefined;
  // Described on demand, since the devset's fingerprint is of no use to a caller who wants only the score.
  const meta = (): RunMeta =>
    describeVersion(version, facts, { ...completeness(finished, settings.shard), stop, file: path });
  file?.end(meta());
  return new EvaluationResult({ name, spent, unpricedCalls, file: path }, results, meta, settings);
}
