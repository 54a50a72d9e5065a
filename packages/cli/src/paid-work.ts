import { Console } from "node:console";
import { createRequire } from "node:module";
import { count, InputError, listOf } from "@evaldelta/core/base";
import { type EvaluationResult, RunAbortedError, redact } from "@evaldelta/core/evaluate";
import { EXIT } from "./exit-status.js";
import { projectCommand } from "./load-eval.js";
import { notice } from "./notice.js";
import type { OutputFlags } from "./output.js";
import { emit } from "./output.js";
import type { Report } from "./report/blocks.js";
import { quantity } from "./report/numbers.js";

// What the commands that run a user's code and call models have in common.

export type NextSteps = Readonly<Record<RunAbortedError["reason"], string>>;

/** For a command that goes on where it was without being told to. */
export const RUN_AGAIN: NextSteps = {
  signal: "Give the same command again to continue.",
  "max-errors": "Fix the cause, or raise --max-errors, and give the command again.",
  "max-cost": "Give the same command again to continue; --max-cost then counts from 0 again.",
  model: "Once that is fixed, give the same command again to continue.",
  failure: "The finished rows are kept.",
};

/**
 * @param path The user's file that the work loads, if there is one.
 * @param work Asks for its signal once that file is loaded, so that Ctrl-C still ends a slow load at once.
 */
export async function doPaidWork(
  path: string | undefined,
  flags: { readonly traceback?: boolean },
  nextSteps: NextSteps,
  work: (interruptible: (own?: AbortSignal) => AbortSignal) => Promise<void>,
): Promise<void> {
  const installed = path && projectCommand(path);
  if (installed) return void createRequire(installed)(installed);
  // What the user's code logs must not end up inside a report that a program will read.
  globalThis.console = new Console(process.stderr);
  const interrupt = new AbortController();
  stopOnStrayError(interrupt, flags.traceback);
  try {
    await work((own) => {
      for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => interrupt.abort());
      return own ? AbortSignal.any([own, interrupt.signal]) : interrupt.signal;
    });
  } catch (error) {
    if (!(error instanceof RunAbortedError)) throw error;
    reportAbort(error, nextSteps);
  } finally {
    setImmediate(exitWhenFlushed);
  }
}

/** For an error that belongs to no row, Node would print its stack, keys and all, and exit as a failed gate does. */
function stopOnStrayError(interrupt: AbortController, traceback: boolean | undefined): void {
  process.on("uncaughtException", (error: Error | undefined) => {
    if (interrupt.signal.aborted) return;
    notice(`evaldelta: Nothing caught this error: ${redact((traceback && error?.stack) || String(error), [])}`);
    notice(`Look for a missing await or catch.${traceback ? "" : " --traceback shows where it was thrown."}`);
    process.exitCode = EXIT.aborted;
    interrupt.abort();
  });
}

export function noteSaved(results: readonly EvaluationResult[]): void {
  const files = results.flatMap(({ file }) => file ?? []);
  const spent = results.reduce((total, result) => total + result.spent, 0);
  const unpriced = results.reduce((total, result) => total + result.unpricedCalls, 0);
  const besides = unpriced > 0 ? `, and an unknown amount on ${count(unpriced, "call")}` : "";
  const saved = files.length > 0 ? [`Saved ${listOf(files)}.`] : [];
  const words = [...saved, ...(spent > 0 ? [`Spent ${quantity(spent)}${besides}.`] : [])];
  if (words.length > 0) notice(words.join(" "));
}

function reportAbort({ reason, message, versions }: RunAbortedError, nextSteps: NextSteps): void {
  notice(`evaldelta: ${message}`);
  noteSaved(versions);
  const rows = versions.reduce((total, { results }) => total + results.length, 0);
  if (rows > 0) notice(`The run stopped after ${count(rows, "row")}. ${nextSteps[reason]}`);
  process.exitCode ||= reason === "signal" ? EXIT.interrupted : EXIT.aborted;
}

/** A call that timed out, or a client that the eval file left open, would keep the process alive. */
function exitWhenFlushed(): void {
  process.stdout.write("", () => process.stderr.write("", () => process.exit()));
}

/** A report that cannot be made must not look like lost work. */
export async function emitOfSaved(
  report: () => Report,
  flags: OutputFlags,
  inputs: readonly string[],
  remedy: string,
): Promise<void> {
  try {
    await emit(report(), flags, inputs);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${error.forCommand} The runs are saved: ${remedy}.`);
  }
}
