import type { ScoreDefinition } from "@evaldelta/core/evaluate";
import { scoreDefinition, setUp, withOverrides } from "@evaldelta/core/evaluate";
import type { Command } from "commander";
import { collect } from "../flag-values.js";
import { loadEvalFile } from "../load-eval.js";
import { doPaidWork, emitOfSaved, noteSaved, RUN_AGAIN } from "../paid-work.js";
import type { Report } from "../report/blocks.js";
import { versionsReport } from "../report/versions.js";
import { checkReportPaths } from "../report-paths.js";
import type { RunFlags } from "../run-flags.js";
import { addCallFlags, addReportFlags, callOptions, DEFAULT_OUT, statedDirection } from "../run-flags.js";
import { addUsageExamples } from "../shared-flags.js";

export function define(command: Command): void {
  command
    .description("Apply new or changed metrics and corrected labels to stored outputs, without running the programs")
    .argument("<eval-file>", "the file with the metrics and the devset")
    .argument("[files...]", "run files or other tools' files that hold outputs (default: each version's latest run)")
    .optionsGroup("Run files:")
    .option("--out <folder>", `where the runs are, and where other files' scores go (default: ${DEFAULT_OUT})`)
    .option("--only <version>", "score only this version (may be repeated)", collect)
    .option("--retry-errors", "apply the metrics that failed again")
    .option("--overwrite", "keep no copy of the earlier scores");
  addReportFlags(addCallFlags(command));
  addUsageExamples(
    command,
    "score prompts.eval.ts",
    "score prompts.eval.ts runs/short.jsonl@1",
    "score judge.eval.ts a.csv b.csv",
  );
  command.action((path: string, files: string[], flags: RunFlags) =>
    doPaidWork(path, flags, RUN_AGAIN, async (interruptible) => {
      const { definition, occasion, code } = await setUp(flags.maxCost, () =>
        loadEvalFile<ScoreDefinition>(path, ["metric", "metrics"]),
      );
      const { out = definition.out ?? DEFAULT_OUT, only, retryErrors, overwrite = false, output = [] } = flags;
      checkReportPaths(output, [path, ...files], (file) => code.mentions(file));
      const stated = withOverrides(definition, {
        ...callOptions(flags, definition.displayProgress),
        files,
        out,
        only,
        retryErrors,
        overwrite,
        predicted: [flags.predicted].flat()[0],
        lowerIsBetter: statedDirection(flags),
        signal: interruptible(definition.signal),
      });
      const results = await scoreDefinition(stated, occasion, flags.out !== undefined);
      noteSaved(results);
      const runs = results.map(({ run }) => run);
      const report = (): Report => versionsReport(runs, { ...flags, predicted: undefined, repeats: undefined });
      await emitOfSaved(report, flags, [path, ...runs.map(({ label }) => label)], "compare those that belong together");
    }),
  );
}
