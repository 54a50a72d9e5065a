import { openAICompatible, type PairwiseJudge, pairwiseJudge } from "@evaldelta/core";
import { InputError } from "@evaldelta/core/base";
import type { PreferOptions } from "@evaldelta/core/evaluate";
import { preferRuns } from "@evaldelta/core/evaluate";
import type { Command } from "commander";
import { GATE_STATUS } from "../exit-status.js";
import { collect } from "../flag-values.js";
import { loadModule } from "../load-eval.js";
import { emit } from "../output.js";
import { doPaidWork, noteSaved, RUN_AGAIN } from "../paid-work.js";
import { assertBaselineKnown, readPair } from "../read-pair.js";
import { reportOf } from "../report/report-of.js";
import { checkReportPaths } from "../report-paths.js";
import type { CallFlags } from "../run-flags.js";
import { addCallFlags, callOptions, DEFAULT_OUT } from "../run-flags.js";
import type { SharedFlags } from "../shared-flags.js";
import {
  addAllowanceFlags,
  addEvidenceFlags,
  addExamplesFlag,
  addOutputFlags,
  addReadingFlags,
  addSliceFlag,
  addUsageExamples,
} from "../shared-flags.js";

interface JudgeFlags {
  readonly judge?: string;
  readonly model?: string;
  readonly baseUrl?: string;
  readonly criterion?: string;
}

type Flags = Omit<PreferOptions, "judge"> & SharedFlags & CallFlags & JudgeFlags;

export function define(command: Command): void {
  command
    .description("Have a judge compare the outputs of two stored runs, with no reference answer")
    .argument("<A>", "the baseline's results, with its outputs")
    .argument("[B]", "the candidate's; not needed if A holds exactly two versions")
    .optionsGroup("The judge:")
    .option("--model <name>", "the judge's model, on an OpenAI-compatible server")
    .option("--base-url <url>", "that server (default: OPENAI_BASE_URL, with OPENAI_API_KEY)")
    .option("--criterion <text>", "what makes one output better (default: it is more correct and more useful)")
    .option("--judge <file>", "instead, a file that exports pairwiseJudge({ model }), for any model and its prices")
    .option("--out <folder>", "where its verdicts are kept, under prefer/", DEFAULT_OUT)
    .optionsGroup("As a gate, which exits with 0 (pass), 1 (fail) or 3 (inconclusive):")
    .option("--margin <amount>", "by how much of the examples B's losses may exceed its wins, such as 5%")
    .option("--require-gain", "B has to be preferred");
  addAllowanceFlags(command)
    .optionsGroup("The test:")
    .option("--predicted <field>", "the field with the output (a second one names B's)", collect);
  for (const add of [addEvidenceFlags, addSliceFlag, addCallFlags, addReadingFlags, addOutputFlags, addExamplesFlag])
    add(command);
  addUsageExamples(
    command,
    "prefer runs/short.jsonl runs/long.jsonl --model gpt-4.1 --criterion 'It is clearer'",
    "prefer runs/short.jsonl@1 runs/short.jsonl --judge judge.ts --margin 5%",
  );
  command.action((_a: string, _b: string | undefined, flags: Flags) =>
    doPaidWork(flags.judge, flags, RUN_AGAIN, async (interruptible) => {
      const inputs = [...command.args, ...(flags.judge ? [flags.judge] : [])];
      checkReportPaths(flags.output ?? [], inputs);
      const [a, b] = await readPair(command.args, flags);
      if (flags.margin !== undefined || flags.requireGain) assertBaselineKnown(a, b);
      const judge = await judgeFrom(flags);
      const answer = await preferRuns(a, b, { ...flags, ...callOptions(flags), judge, signal: interruptible() });
      if (answer.judging) noteSaved([answer.judging]);
      await emit(reportOf(answer), flags, inputs);
      if (answer.result.gate) process.exitCode = GATE_STATUS[answer.result.gate.outcome];
    }),
  );
}

async function judgeFrom({
  judge,
  model,
  baseUrl,
  criterion,
  maxCost,
}: JudgeFlags & CallFlags): Promise<PairwiseJudge> {
  if (judge === undefined) {
    if (maxCost !== undefined) {
      throw new InputError("--max-cost needs the model's prices. Give them to its judge in a file, and pass --judge.");
    }
    const baseURL = baseUrl ?? process.env.OPENAI_BASE_URL;
    if (model && baseURL) return pairwiseJudge({ model: openAICompatible({ model, baseURL }), criterion });
    throw new InputError(
      model
        ? "Say where the judge's model is: pass --base-url, such as https://api.openai.com/v1, or set OPENAI_BASE_URL."
        : "Name the judge: pass --model with a model's name, or --judge with a file that exports one.",
    );
  }
  if ((model ?? baseUrl ?? criterion) !== undefined) {
    throw new InputError(`With --judge, the model and the criterion are those in ${judge}. Leave the other flags out.`);
  }
  const { exported } = await loadModule(judge);
  if (typeof (exported as PairwiseJudge | undefined)?.prefer === "function") return exported as PairwiseJudge;
  throw new InputError(`${judge} must end with "export default pairwiseJudge({ model })".`);
}
