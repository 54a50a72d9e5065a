import { asFlags, InputError, quote } from "@evaldelta/core/base";
import type { Run } from "@evaldelta/core/formats";
import { type GateOptions, gateRuns } from "@evaldelta/core/questions";
import type { Command } from "commander";
import { EXIT } from "../exit-status.js";
import { collect } from "../flag-values.js";
import { emit } from "../output.js";
import { inputsOf, withLabels } from "../read-labels.js";
import { readPair } from "../read-pair.js";
import { reportOf } from "../report/report-of.js";
import { addComparisonFlags, addUsageExamples, type LabelFlags, type SharedFlags } from "../shared-flags.js";

type Flags = SharedFlags & LabelFlags & Omit<GateOptions, "labels">;

const STATUS = { pass: 0, fail: EXIT.gateFailed, inconclusive: EXIT.gateInconclusive } as const;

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
    .option("--min <score=limit>", "a floor on B itself, such as accuracy=90% (may be repeated)", collect)
    .option("--allow-incomplete", "let a run that stopped before its end pass")
    .option("--allow-missing", "let it pass although some examples or repeats are unpaired, unscored or lost");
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
    if (a.meta.opened?.firstBy === "rows") throw askBaseline(a, b);
    const answer = gateRuns(a, b, await withLabels(flags));
    await emit(reportOf(answer), flags, inputsOf(command.args, flags));
    process.exitCode = STATUS[answer.result.outcome];
  });
}

/** The order of a table's rows is chance, and with the versions swapped a regression would pass. */
function askBaseline(a: Run, b: Run): InputError {
  const paths = [a, b].map(({ label }) => asFlags.argument(label)).join(" ");
  return new InputError(
    `Nothing says whether ${quote(a.meta.name)} or ${quote(b.meta.name)} is the baseline. Name both, baseline first, as in: ${paths}`,
  );
}
