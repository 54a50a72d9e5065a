// Small result files in each tool's layout, written after the tools' sources.
import { jsonl } from "../../../../test/support/files.js";
import { CAPITALS, each } from "./capitals.js";
import { MORE_LAYOUTS } from "./more-tool-files.js";
import { zip } from "./zip.js";

export function promptfooRows(outcomes, promptIdx = 0, label = "plain") {
  return each(outcomes, ({ index, question, capital, right, answer }) => ({
    id: `result-${promptIdx}-${index}`,
    promptIdx,
    testIdx: index,
    provider: { id: "acme:small", label: "" },
    prompt: { raw: question, label },
    vars: { question },
    testCase: { vars: { question }, assert: [{ type: "equals", value: capital }], metadata: { half: index >> 1 } },
    response: { output: answer, tokenUsage: { prompt: 7, completion: 2, total: 9 } },
    success: right,
    score: right ? 1 : 0.25,
    namedScores: { brief: 0.5 },
    failureReason: right ? 0 : 1,
    error: right ? undefined : "Not equal",
    gradingResult: { pass: right, reason: right ? "All assertions passed" : "Not equal" },
    latencyMs: 100 + index,
  }));
}

export function promptfooTable(...columns) {
  const cells = columns.map((outcomes) =>
    each(outcomes, ({ right, answer }) => ({
      pass: right,
      score: Number(right),
      text: right ? answer : `Not equal\n---\n${answer}`,
    })),
  );
  return {
    head: { prompts: columns.map(() => ({ raw: "{{question}}", provider: "acme:small" })), vars: ["question"] },
    body: each(columns[0], ({ index, question }) => ({ vars: [question], outputs: cells.map((own) => own[index]) })),
  };
}

export function inspectSamples(outcomes, epoch = 1) {
  return each(outcomes, ({ index, question, capital, right, answer }) => ({
    id: index + 1,
    epoch,
    input: [{ id: `message-${outcomes}`, role: "user", content: question }],
    target: capital,
    metadata: { half: index >> 1 },
    output: { choices: [{ message: { content: [{ type: "text", text: answer }] } }] },
    scores: { match: { value: right ? "C" : "I" } },
  }));
}

export const INSPECT_HEADER = {
  status: "success",
  eval: { task: "capitals capitals capitals capitals", model: "acme/small" },
};

export function inspectLog(samples, task = {}) {
  return { version: 2, ...INSPECT_HEADER, eval: { ...INSPECT_HEADER.eval, ...task }, plan: {}, samples };
}

export function inspectMembers(samples, ending = ".json") {
  return [
    ["header.json", INSPECT_HEADER],
    ["summaries.json", samples.map(({ output: _, ...summary }) => summary)],
    ...samples.map((sample) => [`samples/${sample.id}_epoch_${sample.epoch}${ending}`, sample]),
  ];
}

export function lmEvalRows(outcomes, filter = "none") {
  return each(outcomes, ({ index, question, capital, right, answer }) => ({
    doc_id: index,
    doc: { question, answer: capital, half: index >> 1 },
    target: capital,
    resps: [[answer]],
    filtered_resps: [answer],
    filter,
    metrics: ["exact_match"],
    exact_match: Number(right),
  }));
}

export const instance = (index) => `acme__${index < 2 ? "web" : "core-lib"}-${100 + index}`;

function instances(outcomes, wanted) {
  return [...outcomes].flatMap((outcome, index) => (outcome === wanted ? instance(index) : []));
}

/** The harness's folder for each instance, by path. */
export function sweBenchLogs(outcomes, folder = "model") {
  const report = ({ index, right }) => [
    `${folder}/${instance(index)}/report.json`,
    { [instance(index)]: { resolved: right } },
  ];
  return Object.fromEntries(each(outcomes, report));
}

export function evaliteResults(outcomes) {
  return each(outcomes, ({ index, question, capital, right, answer }) => ({
    id: Number(outcomes) + index,
    input: question,
    expected: capital,
    output: answer,
    status: "success",
    averageScore: Number(right),
    scores: [{ name: "exact", score: Number(right) }],
  }));
}

export const OPENAI_SPEC = { spec: { completion_fns: ["small"], eval_name: "capitals.dev.v0" } };

export function openaiEvent(index, type, data) {
  return { run_id: "r", event_id: 0, sample_id: `capitals.dev.${index}`, type, data };
}

export function helmEntry(index, stats, { trial = 0, perturbation } = {}) {
  return {
    instance_id: `id${index}`,
    train_trial_index: trial,
    perturbation,
    stats: Object.entries(stats).map(([name, mean]) => ({ name: { name, split: "test", perturbation }, mean })),
  };
}

export function alpacaRows(preferences, reference = "large") {
  return preferences.map((preference, index) => ({
    instruction: `Capital of ${CAPITALS[index][0]}?`,
    output_1: CAPITALS[index][1],
    generator_1: reference,
    output_2: preference === 2 ? CAPITALS[index][1] : "Paris",
    generator_2: "small",
    annotator: "judge",
    preference,
  }));
}

export function deepevalCases(outcomes) {
  return each(outcomes, ({ index, question, capital, right, answer }) => ({
    name: `test_case_${index}`,
    input: question,
    actualOutput: answer,
    expectedOutput: capital,
    success: right,
    metricsData: [
      { name: "Answer Relevancy", threshold: 0.5, score: right ? 0.9 : 0.1, success: right, reason: "Off topic" },
      { name: "Bias", threshold: 0.5, score: right ? 0 : 1, success: right },
    ],
  }));
}

const csv = (header, rows) => [header, ...rows].join("\n");

/** Every layout, as the tool's name, a file name, and the content for some outcomes. */
export const LAYOUTS = [
  ["promptfoo", "v3.json", (outcomes) => ({ evalId: "e", results: { version: 3, results: promptfooRows(outcomes) } })],
  ["promptfoo", "unwrapped.json", (outcomes) => ({ version: 3, results: promptfooRows(outcomes) })],
  ["promptfoo", "rows.jsonl", (outcomes) => jsonl(promptfooRows(outcomes).reverse())],
  [
    "promptfoo",
    "v2-rows.json",
    (outcomes) => ({ version: 2, results: promptfooRows(outcomes).map(({ promptIdx: _, ...row }) => row) }),
  ],
  ["promptfoo", "v1.json", (outcomes) => ({ results: { version: 1, results: [], table: promptfooTable(outcomes) } })],
  [
    "promptfoo",
    "current.csv",
    (outcomes) =>
      csv(
        "Description,question,[acme] plain,Status,Score,Named Scores,Metric: brief,Grader Reason,Comment",
        each(
          outcomes,
          ({ question, right, answer }) =>
            `${outcomes},${question},${answer},${right ? "PASS,1.00" : "FAIL,0.00"},"{""brief"":0.5}",0.50,,`,
        ),
      ),
  ],
  [
    "promptfoo",
    "old.csv",
    (outcomes) =>
      csv(
        "question,[acme] plain",
        each(outcomes, ({ question, right, answer }) =>
          right
            ? `${question},"[PASS] (1.00, brief: 0.50)\n\n${answer}\n\nPass Reason: Fine"`
            : `${question},"[FAIL] (0.00, brief: 0.50)\n\nNot equal\n---\n${answer}\n\nFail Reason: Not equal"`,
        ),
      ),
  ],
  ["Inspect AI", "log.json", (outcomes) => inspectLog(inspectSamples(outcomes))],
  ["Inspect AI", "deflate.eval", (outcomes) => zip(inspectMembers(inspectSamples(outcomes)))],
  ["Inspect AI", "chunked.eval", (outcomes) => zip(inspectMembers(inspectSamples(outcomes), "/sample.json"), "zstd")],
  ["lm-evaluation-harness", "samples.jsonl", (outcomes) => jsonl(lmEvalRows(outcomes))],
  [
    "lm-evaluation-harness",
    "array.jsonl",
    (outcomes) =>
      JSON.stringify(
        lmEvalRows(outcomes).map(({ filter: _, metrics: __, ...row }) => row),
        null,
        2,
      ),
  ],
  [
    "SWE-bench",
    "report.json",
    (outcomes) => ({
      total_instances: 4,
      resolved_ids: instances(outcomes, "1"),
      unresolved_ids: instances(outcomes, "0").slice(1),
      empty_patch_ids: instances(outcomes, "0").slice(0, 1),
    }),
  ],
  [
    "SWE-bench",
    "map.json",
    (outcomes) => Object.fromEntries(each(outcomes, ({ index, right }) => [instance(index), right])),
  ],
  [
    "SWE-bench",
    "details.json",
    (outcomes) =>
      Object.fromEntries(
        each(outcomes, ({ index, right }) => [instance(index), { resolved: right, patch_exists: true }]),
      ),
  ],
  [
    "evalite",
    "evals.json",
    (outcomes) => ({ run: { runType: "full" }, evals: [{ name: "capitals", results: evaliteResults(outcomes) }] }),
  ],
  [
    "evalite",
    "suites.json",
    (outcomes) => ({ run: { runType: "full" }, suites: [{ name: "capitals", evals: evaliteResults(outcomes) }] }),
  ],
  [
    "OpenAI evals",
    "events.jsonl",
    (outcomes) =>
      jsonl([
        OPENAI_SPEC,
        { final_report: { accuracy: 0.5 } },
        ...each(outcomes, ({ index, question, answer }) =>
          openaiEvent(index, "sampling", { prompt: question, sampled: [answer] }),
        ),
        ...each(outcomes, ({ index, right, capital }) =>
          openaiEvent(index, "match", { correct: right, expected: capital }),
        ),
      ]),
  ],
  [
    "HELM",
    "instances.json",
    (outcomes) => [
      ...each(outcomes, ({ index }) => helmEntry(index, { num_prompt_tokens: 9, logprob: -1 })),
      ...each(outcomes, ({ index, right }) => helmEntry(index, { exact_match: Number(right), quasi_exact_match: 1 })),
    ],
  ],
  [
    "EvalPlus",
    "eval_results.json",
    (outcomes) => ({
      eval: Object.fromEntries(
        each(outcomes, ({ index, right, answer }) => [
          `HumanEval/${index}`,
          [{ solution: answer, base_status: "pass", plus_status: right ? "pass" : "timeout" }],
        ]),
      ),
    }),
  ],
  [
    "EvalPlus",
    "early.json",
    (outcomes) => ({
      eval: Object.fromEntries(
        each(outcomes, ({ index, right }) => [
          `HumanEval/${index}`,
          { nfiles: 1, base: [[right ? "success" : "failed", []]], plus: [] },
        ]),
      ),
    }),
  ],
  ["AlpacaEval", "annotations.json", (outcomes) => alpacaRows([...outcomes].map((outcome) => Number(outcome) + 1))],
  [
    "DeepEval",
    "latest.json",
    (outcomes) => ({ testRunData: { testCases: deepevalCases(outcomes), conversationalTestCases: [] } }),
  ],
  ...MORE_LAYOUTS,
];
