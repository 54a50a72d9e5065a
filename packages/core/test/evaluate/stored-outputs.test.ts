// Outputs are paid for once, whatever happens to the metrics and the devset afterwards.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../../../test/support/files.js";
import {
  compare,
  composite,
  defineMetric,
  devset,
  evaluate,
  exactMatch,
  gate,
  history,
  numericMatch,
  readRun,
  runEval,
  scoreEval,
  scriptedModel,
  summarize,
  trackedFetch,
  yesNoJudge,
} from "../../src/index.js";
import { serve, temporaryCache } from "../support/served-model.js";
import { correct, doubles, fail, rejection } from "./support.js";

const relabelled = (examples, ids) =>
  devset(
    examples.examples.map((row) => (ids.includes(row.id) ? { ...row, answer: -1 } : row)),
    { inputs: ["n"] },
  );
const codes = ({ warnings }) => warnings.map(({ code }) => code);

/** Version a is wrong on every fourth example. */
function project(size = 20) {
  const calls = [];
  const out = folderWith();
  const versions = {
    a: ({ n }) => calls.push(`a${n}`) && (n % 4 === 0 ? -1 : 2 * n),
    b: ({ n }) => calls.push(`b${n}`) && 2 * n,
  };
  const path = (name) => join(out, `${name}.jsonl`);
  return { calls, out, path, definition: { devset: doubles(size), metric: correct, versions, out } };
}

function countingJudge(criterion = "Even.", settings = {}) {
  const asked = [];
  const reply = ({ prompt }) =>
    asked.push(prompt) && { reasoning: "Seen.", verdict: JSON.parse(prompt).response % 4 === 0 ? "yes" : "no" };
  return { asked, judge: yesNoJudge({ model: scriptedModel(reply, settings), criterion, name: "judge" }) };
}

describe("scoreEval", () => {
  test("applies a new metric with no program call, and keeps latency, usage and the other scores", async () => {
    const { calls, path, definition } = project();
    const paid = ({ n }, { recordUsage }) => recordUsage({ cost: 0.5 }) ?? definition.versions.a({ n });
    const first = {
      ...definition,
      versions: { a: paid },
      metric: (row, given) => ({ score: correct(row, given), parts: { odd: row.n % 2 } }),
    };
    const [before] = await runEval(first);
    await scoreEval(first, { metric: first.metric, metrics: { negative: (_, given) => given < 0 } });
    const rows = [...(await readRun(path("a"))).rows()].sort((x, y) => x.example.n - y.example.n);
    expect(calls).toHaveLength(20);
    expect(rows.map(({ latencyMs, usage }) => [latencyMs, usage.cost])).toEqual(
      before.results.map(({ latencyMs }) => [latencyMs, 0.5]),
    );
    expect(rows.slice(0, 2).map(({ scores }) => scores)).toEqual([
      { score: 0, score_odd: 0, negative: 1 },
      { score: 1, score_odd: 1, negative: 0 },
    ]);
    expect((await history(path("a"))).versions[0].runs).toHaveLength(1);
  });

  test("asks a judge only what it has not been asked", async () => {
    const { definition } = project();
    const { asked, judge } = countingJudge();
    await runEval({ ...definition, metrics: { judge } });
    asked.length = 0;
    await scoreEval({ ...definition, metric: undefined, metrics: { judge, more: () => 1 } });
    expect(asked).toHaveLength(0);
    await scoreEval({ ...definition, metrics: { judge }, devset: relabelled(definition.devset, ["q3"]) });
    expect(asked).toHaveLength(2);
    const other = countingJudge("Round.");
    const [a] = await scoreEval({ ...definition, metrics: { judge: other.judge } });
    expect([other.asked.length, a.results[2].judgeUsage.calls, a.results[2].scores]).toEqual([
      40,
      1,
      { correct: 1, judge: 1 },
    ]);
  });

  test("finds a metric that changed although its text did not, on one row of many", async () => {
    const { definition } = project(200);
    const except = (id) => (row, given) => row.id !== id && correct(row, given);
    await runEval({ ...definition, metric: except("none") });
    expect((await scoreEval({ ...definition, metric: except("q7") })).map(({ score }) => score)).toEqual([74.5, 99.5]);
  });

  test("does not pay again for an unchanged judge that it cannot track", async () => {
    const server = await serve(() => "yes");
    const { definition } = project(5);
    const body = JSON.stringify({ model: "m", messages: [{ role: "user", content: "?" }] });
    const judge = async () => (await fetch(`${server.baseURL}/chat/completions`, { method: "POST", body })).ok;
    await runEval({ ...definition, metrics: { judge } });
    await scoreEval({ ...definition, metrics: { judge, more: () => 1 } });
    expect(server.requests).toHaveLength(10);
  });

  test("stops at the cost limit, and goes on from there", async () => {
    const { calls, path, definition } = project();
    await runEval(definition);
    const { asked, judge } = countingJudge("Even.", {
      usage: { inputTokens: 1e6, outputTokens: 0 },
      prices: { inputPerMillion: 1, outputPerMillion: 1 },
    });
    const judged = { ...definition, metrics: { judge } };
    expect((await rejection(scoreEval(judged, { maxCost: 25 }))).reason).toBe("max-cost");
    expect(asked.length).toBeLessThanOrEqual(25);
    expect(summarize(await readRun(path("b"))).complete).toBe(false);
    await scoreEval(judged);
    expect([asked.length, calls.length]).toEqual([40, 40]);
    expect(summarize(await readRun(path("b")), { score: "judge" })).toMatchObject({ complete: true, mean: 0.5, n: 20 });
  });

  test("is the remedy for corrected labels, for an earlier run too", async () => {
    const { calls, path, definition } = project();
    await runEval(definition);
    const corrected = { ...definition, devset: relabelled(definition.devset, ["q0", "q4", "q5"]) };
    await runEval(corrected);
    const both = async () => [await readRun(`${path("a")}@1`), await readRun(path("a"))];
    const runs = await both();
    expect(() => compare(...runs)).toThrow(/different labels.*evaldelta score EVAL_FILE .*a.jsonl@1/);
    await scoreEval(corrected, { files: [`${path("a")}@1`] });
    expect(compare(...(await both()))).toMatchObject({ a: { passes: 16 }, b: { passes: 16 }, n: 20 });
    expect(calls).toHaveLength(80);
  });

  test("a changed metric holds a gate back until both runs have it", async () => {
    const { path, definition } = project(200);
    const lenient = { ...definition, metric: undefined, metrics: { correct: () => true } };
    await runEval(definition);
    await runEval(lenient);
    const outcome = async () => gate(await readRun(`${path("a")}@1`), await readRun(path("a")), { margin: "5%" });
    expect(await outcome()).toMatchObject({
      outcome: "inconclusive",
      checks: [{ blockers: [{ code: "other-metric" }] }],
    });
    await scoreEval(lenient, { files: [`${path("a")}@1`] });
    expect((await outcome()).outcome).toBe("pass");
  });

  test.each([
    ["an option", (strict) => numericMatch({ tolerance: strict ? 0 : 999 })],
    ["a declared function", (strict) => defineMetric(strict ? correct : () => true, { name: "correct" })],
    ["a part", (strict) => composite({ only: strict ? correct : () => true }, { name: "score" })],
  ])("so does a change in %s", async (_, metricFor) => {
    const { definition } = project(200);
    const [[a], [again], [b]] = await Promise.all(
      [true, true, false].map((strict) => runEval({ ...definition, out: undefined, metric: metricFor(strict) })),
    );
    expect([codes(compare(a, again)), codes(compare(a, b))]).toEqual([[], ["other-metric"]]);
  });

  test("so does a judge's changed rubric, though no output is the same, and a new name alone costs nothing", async () => {
    const { path, definition } = project(200);
    const judged = (criterion, shift) => ({
      ...definition,
      metric: countingJudge(criterion).judge,
      versions: { a: ({ n }) => 4 * n + shift },
    });
    const blockers = async () =>
      gate(await readRun(`${path("a")}@1`), await readRun(path("a")), { margin: "5%" }).checks[0].blockers;
    await runEval(judged("Even.", 0));
    await runEval(judged("Even.", 4));
    expect(await blockers()).toEqual([]);
    await runEval(judged("Round.", 8));
    expect(await blockers()).toMatchObject([{ code: "other-metric" }]);
    expect((await history(path("a"))).versions[0].runs.map(({ changes }) => changes)).toEqual([["metric"], [], []]);
    const { asked, judge } = countingJudge("Round.");
    const [a] = await scoreEval({ ...definition, metric: undefined, metrics: { renamed: judge } });
    expect([asked, a.results[0].scores, a.results[0].judgeSteps]).toMatchObject([
      [],
      { renamed: 1 },
      [{ metric: "renamed" }],
    ]);
  });

  test("does not let a candidate pass by deleting the examples that it breaks", async () => {
    const { path, definition } = project(200);
    await runEval(definition, { only: "b" });
    const pruned = {
      ...definition,
      devset: devset(
        doubles(200).examples.filter(({ n }) => n % 4 > 0),
        { inputs: ["n"] },
      ),
    };
    await scoreEval(pruned);
    const [a] = await runEval(pruned, { only: "a" });
    const baseline = await readRun(path("b"));
    expect(gate(baseline, a, { margin: "5%" }).checks).toMatchObject([
      { blockers: [{ message: expect.stringContaining("50 examples") }] },
    ]);
    expect(gate(baseline, a, { margin: "5%", allowMissing: true }).outcome).toBe("pass");
  });

  test("keeps a crash a crash, and refuses outputs that the file cannot hold", async () => {
    const { definition } = project(4);
    const crashing = { ...definition, versions: { a: ({ n }) => (n === 0 ? fail("down") : 2 * n) } };
    await runEval(crashing);
    const [a] = await scoreEval(crashing, { metric: () => true, retryErrors: true });
    expect([a.score, a.results[0].error.kind]).toEqual([75, "program"]);

    const sets = { ...definition, versions: { b: ({ n }) => new Set([n]) }, metric: ({ n }, given) => given.has(n) };
    await runEval(sets);
    const more = { ...sets, metrics: { sized: (_, given) => given.size === 1 } };
    await expect(scoreEval(more)).rejects.toThrow(/more than plain data/);
    expect((await runEval(more, { resume: true }))[0].results[0].scores).toEqual({ score: 1, sized: 1 });
  });
});

describe("other tools' outputs", () => {
  const table = (wrong) =>
    [
      "Question,Output,latency_ms",
      ...[3, 2, 1, 0, 9].map((n) => `${n} + ${n},${n === wrong ? "?" : 2 * n},${10 + n}`),
    ].join("\n");
  const sums = devset(
    [0, 1, 2, 3].map((n) => ({ question: `${n} + ${n}`, answer: `${2 * n}` })),
    { inputs: ["question"] },
  );

  test("are matched to the devset by their inputs, and only changed ones are scored again", async () => {
    const folder = folderWith({ "old.csv": table(1), "new.csv": table() });
    const seen = [];
    const metric = async (example, given) => (await nextTurn()) ?? (seen.push(given) && exactMatch()(example, given));
    const options = { devset: sums, metric, out: join(folder, "runs") };
    const files = ["old.csv", "new.csv"].map((name) => join(folder, name));
    await scoreEval(options, { files });
    const read = async () =>
      compare(await readRun(join(folder, "runs/old.jsonl")), await readRun(join(folder, "runs/new.jsonl")));
    expect(await read()).toMatchObject({
      n: 4,
      a: { passes: 3 },
      b: { passes: 4 },
      measures: [{ name: "latency_ms" }],
    });
    writeFileSync(files[1], table(2));
    seen.length = 0;
    await scoreEval(options, { files: [files[1]] });
    // One call is the check on a metric that waits for something unseen.
    expect([seen.length, seen.at(-1), (await read()).b.passes]).toEqual([2, "?", 3]);
  });

  test("bring their own labels, repeats and crashes where there is no devset", async () => {
    const rows = [
      { id: 1, repeat: 0, input: "x", expected: "X", said: "X" },
      { id: 1, repeat: 1, input: "x", expected: "X", said: "Y" },
      { id: 2, repeat: 0, input: "y", expected: "Y", said: "Y" },
      { id: 2, repeat: 1, input: "y", expected: "Y", error: "timed out" },
    ];
    const files = [join(folderWith({ "r.json": rows }), "r.json")];
    await expect(scoreEval({ metric: exactMatch() }, { files })).rejects.toThrow(/"predicted" with one of: .*"said"/);
    const [{ summary }] = await scoreEval({ metric: exactMatch() }, { files, predicted: "said" });
    expect(summary).toMatchObject({ n: 2, rows: 4, mean: 0.5, errors: 1 });
  });

  test("of DSPy reach a metric as they did there, and a judge does not see an earlier one's reasons", async () => {
    const row = (n, said) => ({
      question: `${n}?`,
      example_answer: `${n}`,
      pred_answer: said,
      judge_reasoning: "Fine.",
      answer_exact_match: true,
    });
    const files = [join(folderWith({ "d.json": [row(1, "1"), row(2, "3")] }), "d.json")];
    const [{ results }] = await scoreEval({ metric: (example, given) => example.answer === given.answer }, { files });
    expect(results.map(({ example, score }) => [example, score])).toEqual([
      [{ question: "1?", answer: "1" }, 1],
      [{ question: "2?", answer: "2" }, 0],
    ]);
  });

  test("never take the place of a version's own run", async () => {
    const { out, path, definition } = project();
    await runEval(definition);
    const before = readFileSync(path("a"), "utf8");
    const files = [join(folderWith({ "a.csv": table() }), "a.csv")];
    await expect(scoreEval({ devset: sums, metric: exactMatch(), out }, { files })).rejects.toThrow(
      /holds other outputs/,
    );
    expect(readFileSync(path("a"), "utf8")).toBe(before);
  });
});

describe("retryErrors", () => {
  test("applies only the metric that failed", async () => {
    const { calls, definition } = project();
    const { asked, judge } = countingJudge();
    let isDown = true;
    const metrics = { judge, flaky: ({ n }) => (isDown && n < 3 ? fail("down") : true) };
    expect((await runEval({ ...definition, metrics })).map(({ errors }) => errors)).toEqual([3, 3]);
    isDown = false;
    const [a] = await runEval({ ...definition, metrics, retryErrors: true });
    expect([a.errors, a.results[2].scores, calls.length, asked.length]).toEqual([
      0,
      { correct: 1, judge: 1, flaky: 1 },
      40,
      40,
    ]);
  });

  test("asks the model again for a cached reply that the program refused, and a judge's cut-off reply is marked", async () => {
    temporaryCache();
    let reply = "oops";
    const server = await serve(({ prompt }) => (prompt === "judge" ? { text: "Y", finishReason: "length" } : reply));
    const send = trackedFetch({});
    const ask = async (content) => {
      const body = JSON.stringify({ model: "m", messages: [{ role: "user", content }] });
      return (await (await send(`${server.baseURL}/chat/completions`, { method: "POST", body })).json()).choices[0]
        .message.content;
    };
    const program = async () => JSON.parse(await ask("0"));
    const options = {
      devset: doubles(1),
      metric: async () => (await ask("judge")) === "YES",
      runFile: join(folderWith(), "a.jsonl"),
    };
    expect((await evaluate(program, options)).errors).toBe(1);
    reply = "0";
    expect((await evaluate(program, { ...options, retryErrors: true })).results).toMatchObject([
      { prediction: 0, cutOff: true },
    ]);
  });
});

describe("a devset that changes", () => {
  test("costs only its new examples, and the report says that it grew after a look", async () => {
    const { calls, path, definition } = project();
    await runEval(definition);
    calls.length = 0;
    const examples = relabelled(doubles(23), ["q4"])
      .examples.filter(({ n }) => n !== 1)
      .map((row) => (row.n === 2 ? { ...row, n: 50, answer: 100 } : row));
    await runEval(definition, { resume: true, devset: devset(examples, { inputs: ["n"] }) });
    expect(calls.filter((call) => call[0] === "a").sort()).toEqual(["a20", "a21", "a22", "a50"]);
    const comparison = compare(await readRun(path("a")), await readRun(path("b")));
    expect(comparison).toMatchObject({ n: 22, a: { passes: 17 }, b: { passes: 21 } });
    expect(comparison.warnings).toContainEqual({
      code: "devset-grew",
      message: expect.stringMatching(/at 20 examples.*--alpha 0.025/),
    });
    expect(summarize(await readRun(`${path("a")}@1`))).toMatchObject({ n: 20, passes: 15 });
  });

  test("resumes to what a fresh run gives, after any edits", async () => {
    const edit = fc.record({
      examples: fc.uniqueArray(fc.record({ id: fc.nat(7), n: fc.nat(2), answer: fc.nat(4) }), {
        selector: ({ id }) => id,
      }),
      metrics: fc.shuffledSubarray(["same", "above", "split"], { minLength: 1 }),
      scoreFirst: fc.boolean(),
    });
    const all = {
      same: correct,
      above: ({ answer }, given) => given > answer,
      split: ({ n }) => ({ score: n / 2, parts: { one: n === 1 } }),
    };
    const property = fc.asyncProperty(fc.array(edit, { minLength: 2, maxLength: 4 }), async (edits) => {
      const out = folderWith();
      for (const [step, { examples, metrics, scoreFirst }] of edits.entries()) {
        const definition = {
          devset: devset([{ id: "kept", n: 0, answer: 0 }, ...examples], { inputs: ["n"] }),
          metrics: Object.fromEntries(metrics.map((name) => [name, all[name]])),
          versions: { a: ({ n }, { repeat }) => (n === 2 && repeat ? fail("down") : 2 * n) },
          repeats: 2,
        };
        if (scoreFirst && step > 0) await scoreEval({ ...definition, out });
        await runEval(definition, { out, resume: true });
        const figures = (run) =>
          [...run.rows()]
            .map(({ id, repeat, example, scores }) => ({ key: `${id} ${repeat}`, example, scores }))
            .sort((x, y) => x.key.localeCompare(y.key));
        const stored = await readRun(join(out, "a.jsonl"));
        expect([stored.meta.complete, figures(stored)]).toEqual([true, figures((await runEval(definition))[0].run)]);
      }
    });
    await fc.assert(property, { numRuns: 40, seed: 1 });
  });
});

describe("limit and only", () => {
  test("a part is random, the same for every version, and built on without a look being counted", async () => {
    const { calls, out, definition } = project(100);
    const [a, b] = await runEval(definition, { limit: 10 });
    const ids = a.results.map(({ id }) => id);
    expect([ids, codes(compare(a, b))]).toEqual([
      b.results.map(({ id }) => id),
      expect.arrayContaining(["part-of-devset"]),
    ]);
    expect(Math.max(...a.results.map(({ example }) => example.n))).toBeGreaterThan(50);
    expect(
      (await runEval({ ...definition, out: undefined, limit: 10, seed: 1 }))[0].results.map(({ id }) => id),
    ).not.toEqual(ids);
    calls.length = 0;
    const whole = compare(...(await runEval(definition)));
    expect([calls.length, whole.n, codes(whole)]).toEqual([180, 100, []]);
    expect((await history(out)).versions[0].runs).toHaveLength(1);
  });

  test("a part that was run by other code is not built on", async () => {
    const { definition } = project(100);
    const slow =
      (value) =>
      async (_, { recordUsage }) =>
        recordUsage({ cost: 1 }) ?? value;
    await runEval({ ...definition, versions: { a: slow(0) }, limit: 10 });
    const [a] = await runEval({ ...definition, versions: { a: async ({ n }) => 2 * n } });
    expect([a.score, summarize(await readRun(`${a.file}@1`)).n]).toEqual([100, 10]);
  });

  test("only leaves the other versions' files alone, and names the choices", async () => {
    const { out, definition } = project();
    await runEval(definition);
    expect((await runEval(definition, { only: "b" })).map(({ name }) => name)).toEqual(["b"]);
    expect(readdirSync(join(out, "history"))).toEqual([expect.stringMatching(/^b\./)]);
    await expect(runEval(definition, { only: "c" })).rejects.toThrow(/no version "c".*"a", "b"/);
  });
});
