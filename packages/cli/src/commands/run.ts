import { Console } from "node:console";
import { createRequire } from "node:module";
import { count, InputError, listOf, withCommas } from "@evaldelta/core/base";
import {
  type EvaluationResult,
  estimateRun,
  filesWrittenBy,
  RunAbortedError,
  redact,
  runDefinition,
  setUp,
} from "@evaldelta/core/evaluate";
import type { EarlyStopping } from "@evaldelta/core/results";
import type { Command } from "commander";
import { EXIT } from "../exit-status.js";
import { loadEvalFile, projectCommand } from "../load-eval.js";
import { notice } from "../notice.js";
import { emit } from "../output.js";
import { estimateReport } from "../report/estimate.js";
import { percentage, quantity } from "../report/numbers.js";
import { shardReport, versionsReport } from "../report/versions.js";
import { checkReportPaths } from "../report-paths.js";
import { addReportFlags, addRunFlags, applyFlags, type RunFlags } from "../run-flags.js";
import { addUsageExamples } from "../shared-flags.js";

const IF_EXISTS =
  "Pass --resume to continue that run, --out FOLDER to keep it and start another, or --overwrite to replace it.";

export function define(command: Command): void {
  command
    .description("Evaluate each version in an eval file, save the runs and compare them")
    .argument("<eval-file>", "a .ts, .js or .mjs file that exports defineEval({ devset, metric, versions })");
  addReportFlags(addRunFlags(command));
  addUsageExamples(
    command,
    "run prompts.eval.ts",
    "run prompts.eval.ts --resume",
    "run prompts.eval.ts --stop-early --gain 3%",
  );
  command.action(async (path: string, flags: RunFlags) => {
    const installed = projectCommand(path);
    if (installed) return void createRequire(installed)(installed);
    // What the user's code logs must not end up inside a report that a program will read.
    globalThis.console = new Console(process.stderr);
    try {
      await run(path, flags);
    } catch (error) {
      if (!(error instanceof RunAbortedError)) throw error;
      reportAbort(error);
    } finally {
      setImmediate(exitWhenFlushed);
    }
  });
}

async function run(path: string, flags: RunFlags): Promise<void> {
  const interrupt = new AbortController();
  stopOnStrayError(interrupt, flags);
  const { definition: stated, source, code } = await setUp(flags.maxCost, () => loadEvalFile(path));
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => interrupt.abort());
  const signal = stated.signal ? AbortSignal.any([stated.signal, interrupt.signal]) : interrupt.signal;
  const definition = { ...applyFlags(stated, flags), signal };
  if (flags.output)
    checkReportPaths(flags.output, [path, ...filesWrittenBy(definition)], (file) => code.mentions(file));
  if (flags.dryRun) return emit(estimateReport(await estimateRun(definition)), flags, [path]);

  let alpha = flags.alpha;
  const results = await runDefinition(definition, {
    source,
    code: Object.fromEntries(Object.keys(definition.versions).map((name) => [name, code.of(name)])),
    ifExists: IF_EXISTS,
    onStart(stored, earlyStopping): void {
      if (stored.length > 0) notice(`Resuming ${listOf(stored.map((run) => run.path))}.`);
      if (earlyStopping) noteDesign(earlyStopping);
      alpha ??= earlyStopping?.design.alpha;
    },
    onRecompute(version, rows, changes): void {
      notice(
        `Recomputed ${count(rows, "row")} of ${version} at no cost, as it was run with ${listOf(changes, 5, String)}.`,
      );
    },
  });
  noteSaved(results);
  const files = results.map(({ file }) => file!);
  try {
    const runs = (): EvaluationResult["run"][] => results.map((result) => result.run);
    const options = { ...flags, alpha, repeats: undefined };
    const report =
      definition.shard && definition.shard.count > 1
        ? shardReport(definition.shard, files)
        : versionsReport(runs(), options);
    await emit(report, flags, [path, ...files]);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      `${error.forCommand} The runs are saved: add --resume to get the report without running them again.`,
    );
  }
}

/** For an error that belongs to no row, Node would print its stack, keys and all, and exit as a failed gate does. */
function stopOnStrayError(interrupt: AbortController, { traceback }: RunFlags): void {
  process.on("uncaughtException", (error: Error | undefined) => {
    if (interrupt.signal.aborted) return;
    notice(`evaldelta: Nothing caught this error: ${redact((traceback && error?.stack) || String(error), [])}`);
    notice(`Look for a missing await or catch.${traceback ? "" : " --traceback shows where it was thrown."}`);
    process.exitCode = EXIT.aborted;
    interrupt.abort();
  });
}

function noteDesign({ design: { cap, fixedSize, power } }: EarlyStopping): void {
  const limit =
    cap < fixedSize
      ? ` That is all the devset has: a run without early stopping would need ${withCommas(fixedSize)}.`
      : "";
  notice(
    `Early stopping: up to ${count(cap, "example")}, enough to detect the gain ${percentage(power)} of the time.${limit}`,
  );
}

function noteSaved(results: readonly EvaluationResult[]): void {
  const files = results.flatMap(({ file }) => file ?? []);
  const spent = results.reduce((total, result) => total + result.spent, 0);
  const unpriced = results.reduce((total, result) => total + result.unpricedCalls, 0);
  const besides = unpriced > 0 ? `, and an unknown amount on ${count(unpriced, "call")}` : "";
  const saved = files.length > 0 ? [`Saved ${listOf(files)}.`] : [];
  const words = [...saved, ...(spent > 0 ? [`Spent ${quantity(spent)}${besides}.`] : [])];
  if (words.length > 0) notice(words.join(" "));
}

const NEXT_STEPS: Record<RunAbortedError["reason"], string> = {
  signal: "Add --resume to continue.",
  "max-errors": "Fix the cause and add --retry-errors, or raise --max-errors and add --resume.",
  "max-cost": "Add --resume to continue; --max-cost then counts from 0 again.",
  model: "Once that is fixed, add --resume to continue.",
  failure: "The finished rows are kept.",
};

function reportAbort({ reason, message, versions }: RunAbortedError): void {
  notice(`evaldelta: ${message}`);
  noteSaved(versions);
  const rows = versions.reduce((total, { results }) => total + results.length, 0);
  if (rows > 0) notice(`The run stopped after ${count(rows, "row")}. ${NEXT_STEPS[reason]}`);
  process.exitCode ||= reason === "signal" ? EXIT.interrupted : EXIT.aborted;
}

/** A call that timed out, or a client that the eval file left open, would keep the process alive. */
function exitWhenFlushed(): void {
  process.stdout.write("", () => process.stderr.write("", () => process.exit()));
}
