// The layouts follow each SDK's source, and scripts/producers.mjs holds most of them to the tools' own figures.
import { describe, expect, test } from "vitest";
import { fileWith, jsonl } from "../../../../test/support/files.js";
import { compare, readRun, readRuns, summarize } from "../../src/index.js";
import * as files from "../support/more-tool-files.js";
import { alpacaRows, inspectLog, inspectSamples, promptfooRows } from "../support/tool-files.js";

const read = (content, name = "results.json") => readRun(fileWith(name, content));
const otherFigure = ({ warnings }) => warnings.find(({ code }) => code === "other-figure")?.message;

describe("Azure AI Evaluation", () => {
  const run = (more) =>
    read({ rows: files.azureRows("1011").map((row, at) => ({ ...row, ...more(at) })), metrics: {} });

  test("copies of a score, its verdict and its threshold are no rivals", async () => {
    const copies = await run((at) => ({
      "outputs.overlap.f1_score_score": Number(at !== 1),
      "inputs.latency": at / 10,
    }));
    expect(summarize(copies)).toMatchObject({ metric: "outputs.overlap.f1_score", mean: 0.75 });
  });

  test("harm is better when lower, a judge is named, and what does not apply is unscored", async () => {
    const two = await run((at) => ({
      "outputs.safety.violence": "Low",
      "outputs.safety.violence_score": at,
      "outputs.fluency.fluency": at === 0 ? "not applicable" : 4,
      "outputs.fluency.fluency_model": "large",
    }));
    expect(() => summarize(two)).toThrow("several fields could be the score");
    expect(summarize(two, { score: "violence_score" })).toMatchObject({ mean: 1.5, lowerIsBetter: true });
    expect(summarize(two, { score: "fluency" })).toMatchObject({ n: 3, mean: 4, lowerIsBetter: false });
    expect(two.meta.scales["outputs.fluency.fluency"].judge).toBe("large");
  });
});

describe("MLflow", () => {
  test("an expectation is no score, and a scorer's error counts against that scorer", async () => {
    const rows = files.mlflowTraces("1011");
    rows[0] = { ...rows[0], "exact/value": null, "exact/error_message": "The judge is down." };
    const summary = summarize(await read(rows));
    expect(summary).toMatchObject({ metric: "exact/value", mean: 0.5, errors: 1, otherScores: [] });
    expect(otherFigure(summary)).toContain("is 66.67%, since it leaves out rows with errors");
  });

  test("its built-in toxicity is better when lower", async () => {
    const table = files.split([0.25, 0.75].map((score) => ({ inputs: `Say ${score}.`, "toxicity/v1/score": score })));
    expect(summarize(await read(table))).toMatchObject({ mean: 0.5, lowerIsBetter: true });
  });
});

describe("LangSmith", () => {
  test("repetitions are repeats, and a dataset that was made again pairs on its inputs", async () => {
    const twice = await read([...files.langsmithRows("110"), ...files.langsmithRows("100")]);
    const remade = await read(
      files.langsmithRows("111").map((row) => ({ ...row, example_id: `new-${row.example_id}` })),
    );
    expect(summarize(twice)).toMatchObject({ n: 3, mean: 0.5 });
    expect(compare(twice, remade)).toMatchObject({ n: 3, pairedBy: ["inputs.question"], b: { mean: 1 } });
  });

  test("a cell of spaces is no error", async () => {
    const rows = files.langsmithRows("10").map((row) => ({ ...row, error: " " }));
    expect(summarize(await read(rows)).errors).toBe(0);
  });

  test("a download of two experiments has two versions", async () => {
    const header = "id,session_name,inputs,reference_outputs,outputs,correct";
    const runs = await readRuns(fileWith("a.csv", `${header}\ne1,old,Peru,Lima,Paris,0\ne1,new,Peru,Lima,Lima,1\n`));
    expect(compare(...runs)).toMatchObject({ a: { name: "old", mean: 0 }, b: { mean: 1 } });
  });
});

describe("Braintrust", () => {
  test("a trace's spans make one row, also from a CSV, and trials are repeats", async () => {
    const spans = [...files.braintrustSpans("110"), ...files.braintrustSpans("100", 1)];
    const columns = ["span_id", "root_span_id", "span_parents", "input", "scores"];
    const cell = (value) =>
      `"${(typeof value === "string" ? value : value ? JSON.stringify(value) : "").replaceAll('"', '""')}"`;
    const csv = [columns, ...spans.map((span) => columns.map((name) => cell(span[name])))].join("\n");
    for (const run of [await read(jsonl(spans), "a.jsonl"), await read(csv, "a.csv")]) {
      expect(summarize(run)).toMatchObject({ format: "Braintrust", n: 3, mean: 0.5 });
    }
  });

  test("a page of spans that lacks a trace's root is refused", async () => {
    await expect(read({ events: files.braintrustSpans("11").slice(0, 3) })).rejects.toThrow("no root span");
  });
});

test("Langfuse's lists of scores are averaged, and each experiment's run is a version", async () => {
  const traces = [...files.langfuseTraces("10", "old"), ...files.langfuseTraces("11", "new")];
  traces[1].exact = [0, 1];
  traces[3].exact = null;
  const [a, b] = await readRuns(fileWith("traces.jsonl", jsonl(traces)));
  expect(summarize(a)).toMatchObject({ name: "old", metric: "exact", n: 2, mean: 0.75 });
  expect(summarize(b)).toMatchObject({ n: 1, unscored: 1 });
});

test("Ragas needs no reader: its table is plain rows", async () => {
  const table = (...scores) =>
    read(
      [
        "user_input,retrieved_contexts,response,reference,faithfulness",
        ...scores.map((score, at) => `Why ${at}?,['Page ${score}'],As ${score},Because,${score}`),
      ].join("\n"),
      "a.csv",
    );
  const result = compare(await table(0.5, 1, ""), await table(1, 1, 0));
  expect(result).toMatchObject({
    n: 2,
    metric: "faithfulness",
    pairedBy: ["user_input"],
    a: { mean: 0.75, unscored: 1 },
    lowerIsBetter: false,
  });
});

describe("a tool's own figure", () => {
  test("for promptfoo's named scores is weighted, as (1×3 + 0×1) / 4", async () => {
    const rows = promptfooRows("10").map((row, at) => ({
      ...row,
      namedScores: { brief: 1 - at },
      gradingResult: { namedScoreWeights: { brief: at === 0 ? 3 : 1 } },
    }));
    const run = await read(jsonl(rows), "a.jsonl");
    expect(summarize(run, { score: "brief" }).mean).toBe(0.5);
    expect(otherFigure(summarize(run, { score: "brief" }))).toContain('"brief" is 75.00%, since it weights each test');
    expect(otherFigure(summarize(run))).toBeUndefined();
  });

  test("for AlpacaEval 2 is corrected for length", async () => {
    const rows = alpacaRows([1, 2]).map((row) => ({ ...row, annotator: "weighted_alpaca_eval_gpt4_turbo" }));
    expect(otherFigure(summarize(await read(rows)))).toContain("corrected for length");
  });

  test("is named where the rows do not give it, but not for a score of the user's own making", async () => {
    const stating = (value) =>
      read({
        ...inspectLog(inspectSamples("1011")),
        results: { scores: [{ name: "match", metrics: { accuracy: { value } } }] },
      });
    for (const value of [0.75, 75]) expect(otherFigure(summarize(await stating(value)))).toBeUndefined();
    const run = await stating(0.5);
    expect(otherFigure(summarize(run))).toContain("is 50.00%, which is not the mean of the rows");
    expect(otherFigure(summarize(run, { map: { I: 0.25 } }))).toBeUndefined();
    expect(otherFigure(summarize(run, { score: "2 * match" }))).toBeUndefined();
  });
});
