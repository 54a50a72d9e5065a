import type { Command } from "commander";
import { collect } from "./flag-values.js";
import { addAllowanceFlags } from "./shared-flags.js";

/** The conditions of a gate, and what it may overlook. */
export function addGateFlags(command: Command): Command {
  command
    .optionsGroup("The gate:")
    .option("--margin <amount>", "how much worse B may be, such as 2%; for one score of several, latency=50", collect)
    .option("--require-gain", "B has to be better: on the first score, and on any other without a margin")
    .option("--every-slice", "fail if a slice of --by is shown to be worse than the margin")
    .option("--must-pass <field>", "fail if a marked example fails: a yes/no field, a tag, or field=value", collect)
    .option("--pass-if <rule>", 'when a marked example passes, if the score is graded: "quality >= 4"')
    .option("--max <score=limit>", 'a ceiling on B itself, such as "p95(latency)=800" (may be repeated)', collect)
    .option("--min <score=limit>", "a floor on B itself, such as accuracy=90% (may be repeated)", collect);
  return addAllowanceFlags(command);
}
