import type { Input } from "../io/input.js";
import { deepeval } from "./deepeval.js";
import { dspy } from "./dspy.js";
import { evaldelta } from "./evaldelta.js";
import type { Format } from "./format.js";
import { helm } from "./helm.js";
import { openaiEvals } from "./openai-evals.js";
import { plainRows } from "./plain-rows.js";
import { promptfoo } from "./promptfoo.js";
import { promptfooCsv } from "./promptfoo-csv.js";
import { sweBench } from "./swe-bench.js";
import { objectOf } from "./values.js";

/** A format that is loaded only for an input that may be of it, so that each new one does not slow every start. */
interface OnDemand {
  /** Kinds of input in angle brackets, and parts of the names of a document's or a first row's fields. One will do. */
  readonly hints: readonly string[];
  load(): Promise<Format>;
}

/** Tried first, in order. */
export const DOCUMENT_FORMATS: readonly (Format | OnDemand)[] = [
  evaldelta,
  promptfoo,
  promptfooCsv,
  { hints: ["<zip>", "eval"], load: async () => (await import("./inspect.js")).inspect },
  { hints: ["<folder>", "doc_id", "n-shot"], load: async () => (await import("./lm-eval.js")).lmEval },
  { hints: ["run"], load: async () => (await import("./evalite.js")).evalite },
  openaiEvals,
  helm,
  { hints: ["eval"], load: async () => (await import("./evalplus.js")).evalplus },
  { hints: ["preference"], load: async () => (await import("./alpaca-eval.js")).alpacaEval },
  deepeval,
  {
    hints: ["<folder>", "model_response", "full_prompt", "config_tasks"],
    load: async () => (await import("./lighteval.js")).lighteval,
  },
  { hints: ["results"], load: async () => (await import("./terminal-bench.js")).terminalBench },
  { hints: ["n_total_trials"], load: async () => (await import("./harbor.js")).harbor },
  { hints: ["traj", "tasks"], load: async () => (await import("./tau-bench.js")).tauBench },
  { hints: ["<folder>", "correct_count"], load: async () => (await import("./bfcl.js")).bfcl },
  { hints: ["judgment", "g1_winner"], load: async () => (await import("./mt-bench.js")).mtBench },
  { hints: ["<text>", "<table>"], load: async () => (await import("./trec-eval.js")).trecEval },
  sweBench,
  { hints: ["<folder>", "<xml>"], load: async () => (await import("./junit.js")).junit },
];

/** These are tables, which may come in any of pandas' orientations. The loosest come last. */
export const TABLE_FORMATS: readonly (Format | OnDemand)[] = [
  { hints: ["rows", "inputs."], load: async () => (await import("./azure.js")).azure },
  { hints: ["/score", "/value", "trace_id"], load: async () => (await import("./mlflow.js")).mlflow },
  { hints: ["execution_time", "reference_outputs"], load: async () => (await import("./langsmith.js")).langsmith },
  { hints: ["summary", "events", "data", "span_id"], load: async () => (await import("./braintrust.js")).braintrust },
  { hints: ["bookmarked", "parentObservationId"], load: async () => (await import("./langfuse.js")).langfuse },
  dspy,
  plainRows,
];

/** Those of some formats that an input may be of. */
export function formatsFor(input: Input, formats: readonly (Format | OnDemand)[]): (() => Format | Promise<Format>)[] {
  const marks = [
    `<${input.kind}>`,
    ...[input.json, input.head[0]].map((fields) => Object.keys(objectOf(fields))),
  ].join();
  return formats.flatMap((format) => {
    if (!("hints" in format)) return () => format;
    return format.hints.some((hint) => marks.includes(hint)) ? format.load : [];
  });
}
