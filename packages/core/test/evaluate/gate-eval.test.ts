import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../../../test/support/files.js";
import { devset, evaluate, gate, gateEval, readRun, runEval, scoreEval } from "../../src/index.js";
import { correct, fail, rejection } from "./support.js";

const SIZE = 1000;
const example = (n) => ({ id: `q${n}`, n, answer: 2 * n, topic: `t${n % 4}`, critical: n % 100 === 50 });
const examples = (size = SIZE, change = (row) => row) =>
  devset(
    Array.from({ length: size }, (_, n) => change(example(n))),
    { inputs: ["n"] },
  );
/** Wrong on this many examples in a hundred. */
const wrongOn =
  (share) =>
  ({ n }) =>
    n % 100 < share ? -1 : 2 * n;

const baseline = await evaluate(wrongOn(20), { devset: examples(), metrics: { correct }, name: "main" });
const codes = (warnings) => warnings.map(({ code }) => code);
const blockers = ({ checks }) => codes(checks.flatMap((check) => check.blockers));
const figures = ({ outcome, checks }) => [outcome, checks.map(({ comparison }) => comparison.difference)];

/** Also holds every run to the promise that a later gate on its file says the same. */
async function gated(program, options = {}, definition = {}) {
  let calls = 0;
  const next = (inputs) => {
    calls++;
    return program(inputs);
  };
  const whole = { devset: examples(), metrics: { correct }, versions: { next }, out: folderWith({}), ...definition };
  const { baseline: a = baseline, stopEarly = true, ...conditions } = { margin: "2%", ...options };
  const { gate: result, candidate } = await gateEval(whole, { baseline: a, stopEarly, ...conditions });
  const saved = await readRun(candidate.file);
  expect(figures(gate(a, saved, conditions))).toEqual(figures(result));
  return { result, outcome: result.outcome, calls, saved, n: saved.meta.stop?.order.length ?? saved.size };
}

test("without stopping, it is the gate of a plain run", async () => {
  const { result, calls } = await gated(wrongOn(19), { stopEarly: false });
  const plain = await evaluate(wrongOn(19), { devset: examples(), metrics: { correct } });
  expect(figures(result)).toEqual(figures(gate(baseline, plain, { margin: "2%" })));
  expect([result.outcome, calls]).toEqual(["pass", SIZE]);
});

test("an eval's own rules between its versions are not used", async () => {
  const versions = { a: () => fail("called"), b: () => fail("called"), next: wrongOn(5) };
  const definition = { versions, only: "next", race: true, stopEarly: { gain: 0.1 } };
  expect(await gated(undefined, { stopEarly: false }, definition)).toMatchObject({ outcome: "pass", n: SIZE });
});

test("identical answers pass at the example that the bettors' wealth gives", async () => {
  const { result, n, saved } = await gated(wrongOn(20));
  const { bets, earlyShare } = saved.meta.earlyStopping.design;
  const wealth = (size) => bets.reduce((sum, bet) => sum + (1 + (bet * 0.02) / 0.98) ** size, 0) / bets.length;
  expect([n - 1, n].map((size) => wealth(size) >= 2 / (0.05 * earlyShare))).toEqual([false, true]);
  expect([result.outcome, codes(result.checks[0].comparison.warnings)]).toEqual(["pass", ["stopped-early"]]);
});

test.each([
  [35, {}, "fail"],
  [5, {}, "pass"],
  [5, { margin: undefined, requireGain: true }, "pass"],
  [35, { margin: undefined, requireGain: true }, "fail"],
  [35, { everySlice: true, by: "topic", mustPass: "critical" }, "fail"],
  [5, { min: "correct=80%" }, "pass"],
  [20, { min: "correct=99%", margin: "0.1%" }, "fail"],
])("wrong on %d in 100 with %j stops early: %s", async (share, options, expected) => {
  const { outcome, calls, n } = await gated(wrongOn(share), options);
  expect(outcome).toBe(expected);
  expect(calls).toBeLessThan(SIZE / 4);
  expect(calls - n).toBeLessThanOrEqual(32);
});

test("a close call uses every example, and the test that is left", async () => {
  const { result, calls } = await gated(wrongOn(22));
  expect([result.outcome, calls]).toEqual(["inconclusive", SIZE]);
  expect(result.checks[0].comparison.test.method).toBe("sequential-mcnemar-exact");
});

test.each([
  [5, "pass"],
  [35, "fail"],
])("where lower is better, %d mistakes in 100 give a %s", async (share, expected) => {
  const metrics = { mistake: (...row) => !correct(...row) };
  const a = await evaluate(wrongOn(20), { devset: examples(), metrics, lowerIsBetter: true });
  const { outcome, n } = await gated(wrongOn(share), { baseline: a }, { metrics });
  expect([outcome, n < SIZE / 4]).toEqual([expected, true]);
});

test("grades from 1 to 5 with repeats, against plain rows that pair by their inputs", async () => {
  const a = Array.from({ length: SIZE }, (_, n) => ({ question: `q ${n}`, quality: 2 + (n % 3) }));
  const questions = devset(
    a.map(({ question }) => ({ question })),
    { inputs: ["question"] },
  );
  const definition = { devset: questions, metrics: { quality: (_, grade) => grade }, repeats: 2 };
  const options = { baseline: a, margin: 0.1, range: [1, 5], stopEarly: { sd: 1 } };
  const [better, worse] = await Promise.all([4, 2].map((grade) => gated(() => grade, options, definition)));
  expect([better.outcome, worse.outcome, better.n + worse.n < SIZE / 4]).toEqual(["pass", "fail", true]);
});

describe("conditions that a stop cannot settle", () => {
  test.each([
    [{ mustPass: "critical" }],
    [{ mustPass: "critical", allowIncomplete: true, allowMissing: true }],
    [{ everySlice: true, by: "topic" }],
    [{ score: ["correct", "latency"], margin: ["2%", 500] }],
    [{ max: "latency=500" }],
  ])("%j passes only on every example", async (options) => {
    expect(await gated(wrongOn(5), options)).toMatchObject({ outcome: "pass", calls: SIZE });
  });

  test("a marked example that fails ends the run, though the score has long passed", async () => {
    const program = ({ n }) => (n % 100 === 50 ? -1 : 2 * n);
    const { result, n } = await gated(program, { mustPass: "critical" });
    expect([result.outcome, result.mustPass.outcome, n < SIZE / 2]).toEqual(["fail", "fail", true]);
  });

  test("a second score that is worse fails a run whose first score passes", async () => {
    const metrics = { correct, terse: (_, prediction) => prediction < 0 };
    const a = await evaluate(wrongOn(20), { devset: examples(), metrics });
    const options = { baseline: a, score: ["correct", "terse:higher"] };
    const { result, n } = await gated(wrongOn(0), options, { metrics });
    expect([...result.checks.map(({ outcome }) => outcome), n < SIZE / 4]).toEqual(["pass", "fail", true]);
  });

  test("a later gate cannot add them to a run that stopped", async () => {
    const { saved } = await gated(wrongOn(5));
    const later = gate(baseline, saved, { margin: "2%", everySlice: true, by: "topic", mustPass: "critical" });
    expect([later.checks[0], later.everySlice, later.mustPass].map(({ outcome }) => outcome)).toEqual([
      "pass",
      "inconclusive",
      "inconclusive",
    ]);
  });
});

describe("a devset that is not the baseline's", () => {
  test("new examples are sampled too, and hold nothing back", async () => {
    const { result, n } = await gated(wrongOn(5), {}, { devset: examples(1300) });
    expect([result.outcome, n < 400]).toEqual(["pass", true]);
    expect(result.newExamples.n + result.checks[0].comparison.n).toBe(n);
  });

  test.each([
    [SIZE - 1, "missing-examples"],
    [1400, "small-baseline"],
  ])("with %d examples, a stop does not hide what holds the pass back", async (size, code) => {
    const { result, calls } = await gated(wrongOn(5), {}, { devset: examples(size) });
    expect([result.outcome, blockers(result), calls]).toEqual(["inconclusive", [code], size]);
    const allowed = await gated(wrongOn(5), { allowMissing: true }, { devset: examples(size) });
    expect([allowed.outcome, allowed.n < 400]).toEqual(["pass", true]);
    expect(blockers(gate(baseline, allowed.saved, { margin: "2%" }))).toEqual([code]);
  });

  test("a stopped run passes against another baseline only if that has its devset", async () => {
    const { saved } = await gated(wrongOn(5));
    const [same, larger] = await Promise.all(
      [SIZE, SIZE + 1].map((size) => evaluate(wrongOn(21), { devset: examples(size), metrics: { correct } })),
    );
    expect(gate(same, saved, { margin: "2%" }).outcome).toBe("pass");
    expect(blockers(gate(larger, saved, { margin: "2%" }))).toEqual(["missing-examples"]);
  });

  test("a baseline's unscored example holds the pass back, though a stop would not have reached it", async () => {
    const { saved } = await gated(wrongOn(5));
    const unreached = baseline.results.find(({ id }) => !saved.meta.stop.order.includes(id)).id;
    const a = baseline.results.map(({ id, score }) => ({ id, correct: id === unreached ? null : score }));
    expect(await gated(wrongOn(5), { baseline: a })).toMatchObject({ outcome: "inconclusive", calls: SIZE });
  });

  test("a stopped run is no baseline to pass against", async () => {
    const { saved } = await gated(wrongOn(5));
    expect((await gated(wrongOn(0), { baseline: saved, stopEarly: false })).outcome).toBe("inconclusive");
    await expect(gated(wrongOn(0), { baseline: saved })).rejects.toThrow(/itself stopped early/);
  });

  test("rescoring a stopped run keeps its outcome", async () => {
    const { saved } = await gated(wrongOn(5));
    const metrics = { correct, even: (_, prediction) => prediction % 4 === 0 };
    const [rescored] = await scoreEval({ devset: examples(), metrics, files: [saved.meta.file] });
    expect(gate(baseline, rescored, { margin: "2%" }).outcome).toBe("pass");
  });
});

test("crashes count as failures, and too many abort the run", async () => {
  const program = ({ n }) => (n % 2 ? fail("down") : 2 * n);
  expect((await gated(program, {}, { maxErrors: Infinity })).outcome).toBe("fail");
  expect(await rejection(gated(program))).toMatchObject({ reason: "max-errors" });
});

test.each([
  [{ margin: 2 }, {}, /write 2%/],
  [{ margin: undefined }, {}, /Say what "correct" must do/],
  [{ margn: 1 }, {}, /"margn" is not/],
  [{ baseline: "nowhere.jsonl" }, {}, /nowhere\.jsonl/],
  [{ baseline: [{ id: "q1", snark: 1 }] }, { metrics: { snark: correct } }, /good or bad/],
  [{}, { metrics: { accuracy: correct } }, /no score in common/],
  [{ score: ["correct", "style"] }, {}, /style/],
  [{}, { devset: examples(SIZE, (row) => (row.n === 777 ? { ...row, answer: 0 } : row)) }, /different labels/],
  [{}, { devset: examples(SIZE, (row) => ({ ...row, id: `x${row.n}`, n: -1 - row.n })) }, /No shared examples/],
  [{ mustPass: "vital" }, {}, /marks no example/],
  [{ everySlice: true, by: "genre" }, {}, /genre/],
  [{ min: "style=50%" }, {}, /no score "style"/],
  [{ max: "p95(latency)=800" }, {}, /only a mean/],
  [{ cluster: "topic" }, {}, /Leave out "cluster"/],
  [{ margin: undefined, min: "correct=50%" }, {}, /needs "margin"/],
  [{ score: "latency", margin: 50 }, {}, /score: "correct" first/],
  [{ stopEarly: { gain: 0.1 } }, {}, /"gain" is not/],
  [{}, { versions: { a: () => fail("called"), b: () => fail("called") } }, /Pass "only" with one of/],
  [{}, { shard: { index: 1, count: 2 } }, /cannot run in shards/],
])("%j is refused before any call (%#)", async (options, definition, message) => {
  const out = join(folderWith({}), "runs");
  const error = await rejection(gated(() => fail("called"), options, { out, ...definition }));
  expect([error.name, error.message, existsSync(out)]).toEqual(["InputError", expect.stringMatching(message), false]);
});

test.each([
  [{ min: "length=3" }],
  [{ min: "length=1" }],
  [{ min: "median(length)=3", max: "p90(latency)=800" }],
  [{ score: ["correct", "part:higher"] }],
  [{ score: "macro_f1", expected: "answer" }],
])("%j, which only the real rows can judge, is not refused", async (options) => {
  const few = devset(
    Array.from({ length: 200 }, (_, n) => ({ id: `q${n}`, n, answer: n % 2 ? "odd" : "even" })),
    { inputs: ["n"] },
  );
  const parity = ({ n }) => (n % 2 ? "odd" : "even");
  const withPart = (...row) => ({ score: correct(...row), parts: { part: 1 } });
  const metrics = options.min ? { correct } : { correct: withPart };
  const a = await evaluate(parity, { devset: few, metrics });
  const all = options.min ? { ...metrics, length: (_, text) => text.length + 2 } : metrics;
  const given = { baseline: a, margin: "20%", stopEarly: false, ...options };
  const { result } = await gated(parity, given, { devset: few, metrics: all });
  expect(result.checks[0].outcome).toBe("pass");
});

test("a killed run resumes to the same stop, at any concurrency", async () => {
  const whole = await gated(wrongOn(8), { min: "correct=80%" });
  const text = readFileSync(whole.saved.meta.file, "utf8");
  const slow = async (inputs) => (inputs.n % 7 ? 0 : await sleep(1)) || wrongOn(8)(inputs);
  const cuts = fc.integer({ min: text.indexOf("\n") + 1, max: text.lastIndexOf('{"end"') });
  const resumes = fc.asyncProperty(
    cuts,
    fc.integer({ min: 1, max: 20 }),
    fc.boolean(),
    async (cut, concurrency, stopEarly) => {
      const out = folderWith({ "next.jsonl": text.slice(0, cut) });
      const definition = { out, concurrency, keepRows: true };
      const { saved, result } = await gated(slow, { stopEarly, min: "correct=80%" }, definition);
      expect([saved.meta.stop, figures(result)]).toEqual([whole.saved.meta.stop, figures(whole.result)]);
    },
  );
  await fc.assert(resumes, { seed: 1, numRuns: 8 });
});

test("it resumes only under the gate that it began with", async () => {
  const { saved } = await gated(wrongOn(5));
  const lines = readFileSync(saved.meta.file, "utf8").split("\n");
  writeFileSync(saved.meta.file, `${lines.slice(0, 20).join("\n")}\n`);
  const definition = { out: join(saved.meta.file, ".."), resume: true };
  const other = await evaluate(wrongOn(21), { devset: examples(), metrics: { correct } });
  await expect(gated(wrongOn(5), { margin: "3%" }, definition)).rejects.toThrow(/another rule/);
  await expect(gated(wrongOn(5), { baseline: other }, definition)).rejects.toThrow(/another baseline/);
  const plain = { devset: examples(), metrics: { correct }, versions: { next: wrongOn(5) }, ...definition };
  await expect(runEval(plain)).rejects.toThrow(/pass its "baseline"/);
});

test.each([0, 1, 2, 3])("a score ten points under a high minimum fails early, in order %i", async (seed) => {
  const { outcome, calls, result } = await gated(wrongOn(15), { min: { correct: "95%" }, seed });
  expect([outcome, calls < SIZE / 2, result.limits[0].interval[0] >= 0]).toEqual(["fail", true, true]);
});
