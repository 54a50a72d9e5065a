import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { fileWith, jsonl } from "../../../../test/support/files.js";
import { compare, readRun } from "../../src/index.js";
import { LAYOUTS } from "../support/tool-files.js";

const WITHOUT_OUTPUTS = [
  "report.json",
  "map.json",
  "details.json",
  "instances.json",
  "early.json",
  "trials.json",
  "job.json",
  "tau2.json",
  "score.jsonl",
  "pair.jsonl",
  "trec.txt",
  "junit.xml",
];

test.for(LAYOUTS)("%s's %s compares with no options", async ([format, name, content]) => {
  const [a, b] = await Promise.all(["1100", "1011"].map((outcomes) => readRun(fileWith(name, content(outcomes)))));
  const result = compare(a, b);
  expect(result).toMatchObject({
    n: 4,
    a: { format, mean: 0.5, errors: 0 },
    b: { mean: 0.75 },
    counts: { aHigher: 1, bHigher: 2 },
    warnings: format === "HELM" ? [{ code: "unchecked-ids" }] : [],
  });
  if (WITHOUT_OUTPUTS.includes(name)) return;
  expect(result.examples.broke).toMatchObject([{ a: { output: "Nairobi" }, b: { output: "Paris" } }]);
  if (format !== "EvalPlus") expect(result.examples.broke[0].input).toBe("Capital of Kenya?");
});

test.for(LAYOUTS.filter(([, name]) => name.endsWith(".json")))(
  "%s's %s reads the same when too large to parse at once, and gzipped",
  async ([format, name, content]) => {
    // White space after the first few opening brackets makes the outer containers large.
    let brackets = 0;
    const padded = JSON.stringify(content("1011")).replace(/(?<=[:,[])[[{]/g, (bracket) =>
      ++brackets <= 4 ? bracket + " ".repeat(1.5 * 2 ** 20) : bracket,
    );
    const large = await readRun(fileWith(`${name}.gz`, gzipSync(padded, { level: 1 })));
    const result = compare(await readRun(fileWith(name, content("1100"))), large);
    expect(result).toMatchObject({ n: 4, b: { format, mean: 0.75 }, counts: { aHigher: 1, bHigher: 2 } });
  },
);

const rows = (extra) => [0, 1].map((index) => ({ id: index, score: index, ...extra(index) }));

test.for([
  ["doc_id", jsonl(rows((doc_id) => ({ doc_id, doc: "text", target: "x" })))],
  ["success and vars", rows((index) => ({ success: true, vars: { index }, prompt: "Say it", provider: "acme" }))],
  ["instance_id", rows((index) => ({ instance_id: `acme__web-${index}`, resolved: true, stats: [] }))],
  ["sample_id and type", jsonl(rows((sample_id) => ({ sample_id, type: "match", data: {} })))],
  ["samples", { eval: { task: "t", model: "m" }, samples: rows(() => ({})) }],
  ["testCases", { testCases: rows(() => ({ name: "n", success: true })) }],
  ["evals", { run: { id: 1 }, evals: rows(() => ({})) }],
  ["preference", rows(() => ({ instruction: "i", preference: 1 }))],
  ["a preference from 0", rows((preference) => ({ instruction: "i", output_1: "a", output_2: "b", preference }))],
  ["a preference by letter", rows(() => ({ instruction: "i", generator_1: "m", preference: "A" }))],
  ["eval and plan", { eval: { task: "t" }, plan: "free", samples: rows(() => ({})) }],
  ["runType", { run: { runType: "full" }, evals: rows(() => ({})) }],
  ["metrics_data", { test_cases: rows(() => ({ name: "n", metrics_data: { words: 3 } })) }],
  ["a spec in each row", jsonl(rows(() => ({ spec: { eval_name: "e" } })))],
  ["totals of instances", { resolved_instances: 1, total_instances: 2, results: rows(() => ({})) }],
  ["is_resolved", { results: rows(() => ({ task_id: "t", is_resolved: true })) }],
  ["reward and trial", rows(() => ({ task_id: 1, reward: 1, trial: 0 }))],
  ["totals above its rows", jsonl([{ accuracy: 0.5, correct_count: 1, total_count: 2 }, ...rows(() => ({}))])],
  [
    "a judge and a turn",
    jsonl(rows((question_id) => ({ question_id, model: "m", judge: "j", judgment: "ok", turn: 1 }))),
  ],
  ["inputs and outputs", rows(() => ({ "inputs.query": "q", "outputs.judge.score": 1 }))],
  ["a slash in a name", rows(() => ({ "test/score": 1, "loss/value": 2 }))],
  ["feedback", rows(() => ({ "inputs.query": "q", "feedback.stars": 1 }))],
  ["a summary", { summary: { project_name: "p" }, results: rows(() => ({})) }],
  ["a query called all", "id\tmetric\tscore\nall\tmap\t1\nsome\tmap\t0\n"],
  ["[PASS] and a remark", "id,note,score\n1,[PASS] fine,1\n2,[FAIL] wrong,0\n"],
  ["a map of booleans", { first: true, second: false }],
  ["Status and Score", "id,output,Status,Score\n1,a,PASS,1\n2,b,FAIL,0\n"],
  ["[PASS]", "id,note,score\n1,[PASS],1\n2,[FAIL],0\n"],
])("a user's table with %s stays plain rows", async ([, content]) => {
  expect((await readRun(fileWith("results", content))).meta.format).toBe("plain rows");
});

test.for([
  ["--log_samples", { results: { arc: { "acc,none": 0.5 } }, versions: {}, "n-shot": {} }],
  ["per_instance_stats.json", [{ name: { name: "exact_match" }, count: 1, sum_squared: 1, mean: 1 }]],
  ["harness's report", { resolved: 54, no_generation: 3 }],
  ["--save-details", { config_general: {}, results: {}, config_tasks: {} }],
  ["--no-log-samples", { eval: { task: "t", model: "m" }, plan: {}, status: "success" }],
])("a file of totals is refused, pointing to %s", async ([remedy, content]) => {
  await expect(readRun(fileWith("totals.json", content))).rejects.toThrow(remedy);
});

test.for([
  "recall\tq1\t0.5\nrank\tq1\t3\nrecall\tq2\t1\n",
  "recall,north,0.5,2\nrecall,south,1,3\nrank,north,0,3\n",
  "apple,0.5\npear,1\n",
  "q1,yes\nq2,no\nq3,yes\n",
])("the first row of %j is no header", async (content) => {
  await expect(readRun(fileWith("results.txt", content))).rejects.toThrow("line 1: expected column names");
});

test.for(["id,correct\na,correct\nb,wrong\n", "question,baseline,0.7\na,1,0\nb,1,1\n", "f1,top5\n1,1\n0,1\n"])(
  "the first row of %j is a header",
  async (content) => {
    expect((await readRun(fileWith("results.csv", content))).size).toBe(2);
  },
);
