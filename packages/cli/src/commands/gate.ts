import { type GateOptions, gateRuns } from "@evaldelta/core/questions";
import type { Command } from "commander";
import { GATE_STATUS } from "../exit-status.js";
import { addGateFlags } from "../gate-flags.js";
import { emit } from "../output.js";
import { inputsOf, withLabels } from "../read-labels.js";
import { assertBaselineKnown, readPair } from "../read-pair.js";
import { reportOf } from "../report/report-of.js";
import { addComparisonFlags, addUsageExamples, type LabelFlags, type SharedFlags } from "../shared-flags.js";

type Flags = SharedFlags & LabelFlags & Omit<GateOptions, "labels">;

export function define(command: Command): void {
  command.description("May B replace A? For CI: exits with 0 (pass), 1 (fail) or 3 (inconclusive)");
  addGateFlags(command);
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
