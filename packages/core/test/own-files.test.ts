import { describe, expect, test } from "vitest";
import { fileWith, jsonl } from "../../../test/support/files.ts";
import { compare, readRun, readRuns, summarize } from "../src/index.js";

const read = (name, content) => readRun(fileWith(name, content));
const versions = async (content) => (await readRuns(fileWith("t.csv", content))).map(({ meta }) => meta.name);
const codes = (result) => result.warnings.map(({ code }) => code);
const times = (length, row) => Array.from({ length }, (_, i) => row(i)).flat();

const ROWS = [
  { id: "q1", score: 1 },
  { id: "q2", score: 0.5 },
  { id: "q3", score: 0 },
];
const MAP = { q1: 1, q2: 0.5, q3: 0 };

describe("layouts that scripts write", () => {
  test.each([
    ["pandas' default.json", { id: { 0: "q1", 1: "q2", 2: "q3" }, score: { 0: 1, 1: 0.5, 2: 0 } }],
    ["lists.json", { id: ["q1", "q2", "q3"], score: [1, 0.5, 0] }],
    ["beside totals.json", { by_topic: [{ topic: "x", score: 0.1 }], details: ROWS }],
    ["deep.json", { config: { seed: 1 }, evaluation: { summary: { score: 0.5 }, examples: ROWS } }],
    ["wrapped map.json", { model: "m", accuracy: 0.5, results: MAP }],
    ["map and average.json", { ...MAP, average: 0.5 }],
    ["summary line.jsonl", jsonl([...ROWS, { id: "summary", score: 0.5 }])],
    ["mean and spread.csv", "id,score\nq1,1\nq2,0.5\nq3,0\nMean score,0.5\nStd,0.5\n"],
    ["table.md", "| id | score |\n|---|--:|\n| q1 | 1 |\n| q2 | 0.5 |\n| q3 | 0 |\n"],
  ])("%s", async (name, content) => {
    expect(compare(ROWS, await read(name, content))).toMatchObject({ n: 3, counts: { ties: 3 }, warnings: [] });
  });

  test.each([
    [{ accuracy: 0.8, n: 100 }],
    [{ rouge_1: 0.4, rouge_2: 0.2, bleu: 0.1 }],
    [{ model: "m", metrics: { accuracy: 0.8 } }],
    [{ name: "app", version: "1.0.0" }],
    [{ private: true, license: "MIT", scripts: { test: "vitest" } }],
  ])("%j is no map of examples", async (content) => {
    await expect(read("a.json", content)).rejects.toThrow(/a\.json: found no result for each example/);
  });

  test("ids may sound like totals or measures", async () => {
    const priced = { "What is the price of tea?": 1, "What time is it?": 0 };
    const tasks = [
      { id: "reverse", passed: true },
      { id: "average", passed: false },
    ];
    for (const content of [priced, tasks]) expect(summarize(await read("a.json", content)).mean).toBe(0.5);
  });

  test.each(["q1,0.5\nq2,1\n", "Why?,pass\nHow?,fail\nWho?,pass\n"])("%j has no header", async (csv) => {
    await expect(read("a.csv", csv)).rejects.toThrow(/line 1: expected column names/);
  });

  test("numbers may name versions, and pass a column", async () => {
    expect(await versions("question,0.2,0.7\na,1,0\nb,1,1\n")).toEqual(["0.2", "0.7"]);
    expect(summarize(await read("a.csv", "Correct?,pass\na,1\nb,0\n")).n).toBe(2);
  });

  test("a row for each metric is never averaged over metrics", async () => {
    const totals = await read("a.csv", "metric,value\naccuracy,0.8\nf1,0.7\n");
    expect(() => compare(totals, totals)).toThrow(/a row for each "metric", not for each example/);
    const file = fileWith("b.csv", "question,metric,score\na,em,1\na,f1,0.5\nb,em,0\nb,f1,0.5\n");
    const long = await readRun(file);
    expect(() => summarize(long)).toThrow('"score" with one of: "em", "f1"');
    expect(summarize(await readRun(`${file}#em`, { versionField: "metric" }))).toMatchObject({ n: 2, mean: 0.5 });
  });
});

describe("the score", () => {
  test.each(["confidence", "confidence_score", "prob", "response_length", "difficulty"])(
    "%s is compared only when asked for",
    (name) => {
      const rows = [0.9, 0.7].map((value, id) => ({ id, label: "x", prediction: "y", [name]: value }));
      expect(() => compare(rows, rows)).toThrow(/found no score column/);
      expect(compare(rows, rows, { score: name }).a.mean).toBeCloseTo(0.8);
    },
  );

  test.each(["failed", "is_wrong", "hallucinated", "toxicity_score"])("more %s is not assumed better", (name) => {
    const [a, b] = [0, 1].map((value) => times(10, (id) => ({ id, [name]: value })));
    expect(compare(a, b).verdict).toBe(name === "is_wrong" ? "worse" : "higher");
    expect(compare(a, b, { lowerIsBetter: true }).verdict).toBe("worse");
  });

  test.each(["pass_fail", "no_error", "non_toxic"])("more %s is better", (name) => {
    const [a, b] = [0, 1].map((value) => times(10, (id) => ({ id, [name]: value })));
    expect(compare(a, b).verdict).toBe("better");
  });

  test("shares are not compared with percentages", () => {
    const [a, b] = [1, 100].map((scale) => times(10, (id) => ({ id, score: (scale * id) / 10 })));
    expect(() => compare(a, b)).toThrow(/B, item 2: "score" is 10.*one scale/);
    expect(compare(a, b, { range: [0, 100] }).n).toBe(10);
  });

  test("a lone -1 among grades is pointed out, but not among wins, ties and losses", () => {
    expect(codes(summarize([4, 5, -1, 3]))).toContain("placeholder-score");
    expect(codes(summarize([1, 0, -1, 1]))).not.toContain("placeholder-score");
  });

  test("a skipped test is unscored", () => {
    expect(summarize(["passed", "failed", "skipped"])).toMatchObject({ n: 2, mean: 0.5, unscored: 1 });
  });

  test("a crash is not the best of negative scores", () => {
    const a = times(3, (id) => ({ id, reward: -2 - id }));
    expect(compare(a, [{ id: 0, error: "timeout" }, a[1], a[2]]).b.mean).toBeCloseTo(-11 / 3);
  });

  test.each([
    [["OK", {}, [], "timeout"], 1],
    [["", "failed", "no", "None"], 1],
    [[0.25, 1, 0, 2], 0],
  ])("an error column of %j holds %i errors", (errors, expected) => {
    const rows = errors.map((error, id) => ({ id, error, score: 1 }));
    expect(summarize(rows).errors).toBe(expected);
  });
});

describe("repeats that look like examples", () => {
  const repeated = (extra) =>
    times(8, (i) => times(3, (k) => ({ question: `q ${i}`, ...extra(i, k), correct: i % 2 })));

  test("a numbered repeat with a row id of its own counts once", () => {
    const rows = repeated((i, k) => ({ id: 3 * i + k, trial: k }));
    expect(compare(rows, rows).n).toBe(8);
    expect(summarize(rows).n).toBe(8);
  });

  test.each([
    ["id", (i, k) => ({ id: 3 * i + k }), ["id"]],
    ["n", (_, k) => ({ n: k }), ["question", "n"]],
    ["sample_id", (i, k) => ({ question: undefined, task_id: i, sample_id: `${i}-${k}` }), ["sample_id"]],
  ])("rows told apart only by %s are refused until the user says what they are", (_, extra, id) => {
    const rows = repeated(extra);
    expect(() => compare(rows, rows)).toThrow(/24 rows have only 8 different.*repeats: true.*id: /);
    expect(compare(rows, rows, { repeats: true }).n).toBe(8);
    expect(compare(rows, rows, { id }).n).toBe(24);
  });

  test("a question asked of different images, or one instruction for all, makes separate examples", () => {
    const images = repeated((i, k) => ({ id: 3 * i + k, image: `${i}-${k}.png` }));
    const templated = repeated((i, k) => ({ id: 3 * i + k, question: "Classify" }));
    for (const rows of [images, templated]) expect(compare(rows, rows).n).toBe(24);
  });
});

describe("pairing", () => {
  test("ids made afresh for each run give way to the inputs", () => {
    const [a, b] = ["a", "b"].map((run) => times(4, (i) => ({ id: run + i, input: `q ${i}`, score: i % 2 })));
    expect(compare(a, b.toReversed())).toMatchObject({ n: 4, counts: { ties: 4 } });
  });

  test("a conversation is no key, since it would pair only the unchanged answers", () => {
    const [a, b] = [0, 1].map((run) => times(6, (i) => ({ messages: [`q ${i}`, `${i % 2 || run}`], score: 1 })));
    expect(() => compare(a, b)).toThrow(/Cannot tell which rows/);
  });
});

describe("one table", () => {
  test.each([
    ["question,new,baseline\na,1,0\nb,1,1\n", ["baseline", "new"]],
    ["id,version,score\n1,v10,1\n1,v9,0\n2,v9,0\n2,v10,1\n", ["v9", "v10"]],
    ["id,version,score\n1,candidate,1\n1,main,0\n2,main,0\n2,candidate,1\n", ["main", "candidate"]],
    ["id,before,after,diff\n1,0,1,1\n2,1,1,0\n", ["before", "after"]],
    [`Q,x,y\n${times(6, (i) => `${i + 1},0,1\n`).join("")}`, ["x", "y"]],
    ["id,a.output,a.score,b.output,b.score\n1,no,0,yes,1\n2,no,1,no,1\n", ["a.score", "b.score"]],
    ["id,precision,recall\n1,0.5,1\n2,1,1\n", ["t"]],
  ])("%j holds %j", async (csv, names) => {
    expect(await versions(csv)).toEqual(names);
  });

  test("a long table may number its rows", async () => {
    const rows = times(6, (i) => `${i},q ${i % 3},${i < 3 ? "x" : "y"},1\n`);
    const runs = await readRuns(fileWith("t.csv", `id,question,variant,score\n${rows.join("")}`));
    expect(compare(...runs).n).toBe(3);
  });

  test("a wide table of losses keeps their direction, and an empty input column identifies nothing", async () => {
    const csv = `question,old_wer,new_wer\n${times(20, (i) => `,0.${40 + i},0.1\n`).join("")}`;
    expect(compare(...(await readRuns(fileWith("t.csv", csv))))).toMatchObject({ n: 20, verdict: "better" });
  });
});

describe("DSPy's files after editing", () => {
  test("an appended column is not the score", async () => {
    const rows = times(2, (i) => ({ question: `q ${i}`, example_a: "x", pred_a: "x", correct: i, confidence: 0.9 }));
    expect(summarize(await read("a.json", rows))).toMatchObject({ metric: "correct", mean: 0.5 });
  });

  test("a crash is found when the keys are sorted", async () => {
    const rows = [
      { answer: "x", em: 0, question: "a" },
      { em: 1, example_answer: "y", pred_answer: "y", question: "b" },
    ];
    expect(summarize(await read("a.json", rows))).toMatchObject({ n: 2, errors: 1 });
  });
});
