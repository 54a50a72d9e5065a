import type { HistoryOptions } from "@evaldelta/core/questions";
import { history } from "@evaldelta/core/questions";
import type { Command } from "commander";
import { positiveWholeNumber } from "../flag-values.js";
import type { OutputFlags } from "../output.js";
import { emit } from "../output.js";
import { reportOf } from "../report/report-of.js";
import { DEFAULT_OUT } from "../run-flags.js";
import { addFigureFlags, addOutputFlags, addUsageExamples } from "../shared-flags.js";

export function define(command: Command): void {
  command
    .description("List the runs of each version, with the trend of its score")
    .argument("[path]", "the folder of the runs, or one version's run file", DEFAULT_OUT)
    .option("--last <count>", "how many of each version's latest runs to score (default: 20)", positiveWholeNumber);
  addOutputFlags(addFigureFlags(command));
  addUsageExamples(command, "history", "history runs/short.jsonl --score latency --last 50");
  command.action(async (path: string, flags: HistoryOptions & OutputFlags & { higherIsBetter?: boolean }) => {
    const { format: _format, output: _output, higherIsBetter: _higherIsBetter, ...options } = flags;
    await emit(reportOf({ result: await history(path, options) }), flags, [path]);
  });
}
