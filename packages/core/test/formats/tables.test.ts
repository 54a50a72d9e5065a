import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { evaldelta, jsonReport, ROOT } from "../../../../test/support/cli.js";
import { fileWith, folderWith, jsonl } from "../../../../test/support/files.js";
import { compare, readRun, readRuns, summarize } from "../../src/index.js";
import { instance, LAYOUTS } from "../support/tool-files.js";

describe("a row for each example, version and metric", () => {
  const VALUES = { old: { accuracy: [1, 0, 0], loss: [2, 4, 6] }, new: { accuracy: [1, 1, 0], loss: [1, 1, 4] } };
  const rows = (make) =>
    Object.entries(VALUES).flatMap(([version, metrics]) =>
      Object.entries(metrics).flatMap(([metric, values]) =>
        values.map((value, id) => ({ version, ...make(id, metric, value) })),
      ),
    );
  const read = (table, options?) => readRuns(fileWith("long.jsonl", jsonl(table)), options);

  test.for([
    ["an id", (id, metric, value) => ({ id, metric, value })],
    [
      "inputs and a new id in each row",
      (id, evaluator, score) => ({ id: `${id}${evaluator}`, question: `Item ${id}?`, evaluator, score }),
    ],
    ["reasons that differ", (id, name, value) => ({ case_id: id, name, value, reason: `${name} is ${value}` })],
    ["a key of any name", (id, metric, value) => ({ city: ["Lima", "Suva", "Oslo"][id], metric, value })],
  ])("with %s, each metric is a score with its own direction", async ([, make]) => {
    const [a, b] = await read(rows(make));
    expect(compare(a, b, { score: "accuracy" })).toMatchObject({
      n: 3,
      a: { mean: 1 / 3 },
      b: { mean: 2 / 3 },
      lowerIsBetter: false,
    });
    expect(compare(a, b, { score: "loss" })).toMatchObject({ a: { mean: 4 }, b: { mean: 2 }, lowerIsBetter: true });
    expect(() => compare(a, b)).toThrow("several fields could be the score");
  });

  test("one version's metrics are not versions", async () => {
    const table = ["L1", "L2"].flatMap((evaluator) => [0, 1].map((id) => ({ id, evaluator, passed: id === 0 })));
    const runs = await read(table);
    expect(runs).toHaveLength(1);
    expect(summarize(runs[0], { score: "L2" })).toMatchObject({ n: 2, mean: 0.5, lowerIsBetter: false });
  });

  test("a missing row is unscored, and an error counts against its own metric", () => {
    const table = rows((id, metric, value) => ({ id, metric, value })).slice(0, 5);
    table[0] = { ...table[0], value: null, error: "The judge is down." };
    expect(summarize(table, { score: "accuracy" })).toMatchObject({ n: 3, mean: 0, errors: 1 });
    expect(summarize(table, { score: "loss" })).toMatchObject({ n: 2, mean: 3, errors: 0, unscored: 1 });
  });

  test("a row that is there twice is not merged away", () => {
    const table = rows((id, metric, value) => ({ id, metric, value })).slice(0, 6);
    const twice = [...table, { ...table[1], value: 1 }];
    expect(() => summarize(twice, { score: "accuracy" })).toThrow('duplicate id "1"');
    expect(summarize(twice, { score: "accuracy", repeats: true }).mean).toBe(0.5);
  });
});

test("--map=-1=null leaves a value out, and does not change what pass and fail say", async () => {
  const cwd = folderWith({ "a.csv": "id,tone\n1,pass\n2,-1\n3,fail\n4,-1.0\n5,pass\n6,pass\n" });
  const report = await jsonReport(["summary", "a.csv", "--score", "tone", "--map=-1=null"], { cwd });
  expect(report).toMatchObject({ n: 4, mean: 0.75, unscored: 2, lowerIsBetter: false });
  expect(summarize([4, -1, 2], { map: { "-1": null } }).mean).toBe(3);
});

describe("an id that an object lists twice", () => {
  const padding = " ".repeat(5 * 2 ** 20);
  const many = Array.from({ length: 300 }, (_, id) => `"p${id}": 1`).join();

  test.for(
    [
      ['{"q1": 1, "q2": 0, "q1": 0}', "q1"],
      ['\ufeff{"model": "m", "results": {"q1": {"score": 1}, "q\\u0031": {"score": 0}}}', "q1"],
      [`{"q1": 1, ${padding} "q2": 0, "q1": 0}`, "q1"],
      [`{"q1": 1, "q1": 0, ${many} ${padding}}`, "q1"],
      [`{"${instance(0)}": true, "${instance(0)}": false}`, instance(0)],
    ].map(([text, id], index) => ({ index, text, id })),
  )("is a duplicate ($index)", async ({ text, id }) => {
    const run = await readRun(fileWith("a.json", text));
    expect(() => summarize(run)).toThrow(`duplicate id "${id}"`);
  });

  test("may be a repeat", async () => {
    const run = await readRun(fileWith("a.json", '{"q1": 1, "q2": 0, "q1": 0}'));
    expect(summarize(run, { repeats: true })).toMatchObject({ n: 2, mean: 0.25 });
  });
});

describe("a folder", () => {
  const released = join(ROOT, "test/fixtures/released/run-file-1");

  test("of run files has a version for each, the baseline first, and no copies or other files", async () => {
    const folder = folderWith({ "report.json": { n: 1 }, "notes.csv": "id,score\n1,1\n" });
    for (const part of ["plain", "saved", "shards"]) cpSync(join(released, part), folder, { recursive: true });
    expect((await readRuns(folder)).map(({ meta }) => meta.name)).toEqual(["old", "next"]);
    expect((await evaldelta(["rank", folder])).stdout).toContain("Winner: next");
    expect(summarize(await readRun(`${folder}#old`)).mean).toBe(0.4);
  });

  test("of shards alone is refused", async () => {
    await expect(readRuns(join(released, "shards"))).rejects.toThrow("evaldelta merge");
  });

  test("has a version for each Inspect log, or for each subfolder's results.json", async () => {
    const log = LAYOUTS.find(([, name]) => name === "deflate.eval")[2];
    expect(await readRuns(folderWith({ "a.eval": log("10"), "b.eval": log("11") }))).toHaveLength(2);
    const runs = await readRuns(folderWith({ "new/results.json": [1, 1], "old/results.json": [1, 0] }));
    expect(runs.map(({ meta }) => meta.name)).toEqual(["old", "new"]);
  });

  test("of anything else is refused", async () => {
    await expect(readRuns(folderWith({ "a.csv": "id,score\n1,1\n" }))).rejects.toThrow("no run files in it");
  });
});
