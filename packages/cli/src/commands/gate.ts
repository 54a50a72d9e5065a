import { type GateOptions, gateRuns } from "@evaldelta/core/questions";
import type { Command } from "commander";
import { GATE_STATUS } from "../exit-status.js";
import { collect } from "../flag-values.js";
import { emit } from "../output.js";
import { inputsOf, withLabels } from "../read-labels.js";
import { assertBaselineKnown, readPair } from "../read-pair.js";
import { reportOf } from "../report/report-of.js";
import {
  addAllowanceFlags,
  addComparisonFlags,
  addUsageExamples,
  type LabelFlags,
  type SharedFlags,
} from "../shared-flags.js";

type Flags = SharedFlags & LabelFlags & Omit<GateOptions, "labels">;

export function define(command: Command): void {
  command
    .description("May B replace A? For CI: exits with 0 (pass), 1 (fail) or 3 (inconclusive)")
    .optionsGroup("The gate:")
    .option("--margin <amount>", "how much worse B may be, such as 2%; for one score of several, latency=50", collect)
    .option("--require-gain", "B has to be better: on the first score, and on any other without a margin")
    .option("--every-slice", "fail if a slice of --by is shown to be worse than the margin")
    .option("--must-pass <field>", "fail if a marked example fails: a yes/no field, a tag, or field=value", collect)
    .option("--pass-if <rule>", 'when a marked example passes, if the score is graded: "quality >= 4"')
    .option("--max <score=limit>", 'a ceiling on B itself, such as "p95(latency)=800" (may be repeated)', collect)
    .option("--min <score=limit>", "a floor on B itself, such as accuracy=90% (may be repeated)", collect);
  addAllowanceFlags(command);
  addComparisonFlags(command);
  addUsageExamples(
    command,
    "gate main.jsonl branch.jsonl --margin 2%",
    "gate main.jsonl branch.jsonl --score correct --margin 2% --score latency --margin 50",
    "gate main.jsonl branch.jsonl --margin 2% --by topic --every-slice --must-pass critical",
    'gate main.jsonl branch.jsonl --min correct=90% --max "p95(latency)=800"',
  );
  command.action(async (_a: string, _b: string | undefined, flags: Flags) => {
    const [a, b] = await readPair(command.args, flags);
    assertBaselineKnown(a, b);
    const answer = gateRuns(a, b, await withLabels(flags));
    await emit(reportOf(answer), flags, inputsOf(command.args, flags));
    process.exitCode = GATE_STATUS[answer.result.outcome];
  });
}
