import { hash } from "node:crypto";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../../../test/support/files.js";
import {
  calibrate,
  compare,
  defineMetric,
  gate,
  history,
  openAICompatible,
  pairwiseJudge,
  plan,
  predict,
  prefer,
  raceResult,
  rank,
  readRun,
  runEval,
  scoreEval,
  scriptedModel,
  summarize,
  writeRun,
} from "../../src/index.js";
import { serve } from "../support/served-model.js";
import { doubles, fail, rejection } from "./support.js";

const luck = (text) => Number.parseInt(hash("md5", text).slice(0, 8), 16) / 2 ** 32;
const passes = (name, rate, n, repeat = 0) => luck(`${name} ${n} ${repeat}`) < rate;
const RATES = { base: 0.5, poor: 0.2, best: 0.8, near: 0.7 };

/** An eval whose versions pass at these rates, and the calls that it gets. */
function contest(rates = RATES, options = {}, onCall = () => {}) {
  const calls = [];
  const program =
    (name) =>
    async ({ n }, { repeat }) => {
      calls.push({ name, n });
      await onCall(name, n, calls.length);
      return passes(name, rates[name], n, repeat);
    };
  const versions = Object.fromEntries(Object.keys(rates).map((name) => [name, program(name)]));
  const metrics = { correct: (_, prediction) => prediction };
  return { calls, definition: { devset: doubles(300), metrics, versions, race: true, ...options } };
}

const raceOf = async (...args) => raceResult(await runEval(contest(...args).definition));
const examplesOf = (calls, version) => calls.filter(({ name }) => name === version).map(({ n }) => n);
const decisions = ({ winner, verdict, versions, calls, comparison }) => [
  winner,
  verdict,
  versions,
  calls,
  comparison?.difference,
];

test("only the pick and the baseline see the examples set aside, and the verdict rests on those alone", async () => {
  const { definition, calls } = contest();
  const results = await runEval(definition);
  const race = raceResult(results);
  expect(race).toMatchObject({
    winner: "best",
    verdict: "better",
    setAside: 100,
    calls: calls.length,
    fullCalls: 1200,
  });
  expect(race.versions.at(-1)).toMatchObject({ name: "poor", dropped: true, examples: 30 });
  for (const { name, calls: own } of race.versions) expect(examplesOf(calls, name)).toHaveLength(own);

  const setAside = examplesOf(calls, "best").slice(-100);
  const last = calls.slice(-200);
  expect(new Set(last.map(({ name, n }) => `${name} ${n}`))).toEqual(
    new Set(setAside.flatMap((n) => [`base ${n}`, `best ${n}`])),
  );
  expect(calls.slice(0, -200).filter(({ n }) => setAside.includes(n))).toEqual([]);
  const [a, b] = ["base", "best"].map((name) => setAside.map((n) => Number(passes(name, RATES[name], n))));
  expect(race.comparison.difference.interval).toEqual(compare(a, b, { byPosition: true }).difference.interval);
  const total = (scores) => scores.reduce((sum, score) => sum + score);
  expect(results.map(({ score }) => score)).toEqual([total(a), Number.NaN, total(b), Number.NaN]);
  expect(String(results[1])).toBe("poor: 30 rows of a race, and no score");
});

test("a race that is interrupted anywhere goes on to the same result, at any concurrency and timing", async () => {
  const whole = await raceOf(RATES, { repeats: 2, concurrency: 1 });
  const concurrency = fc.integer({ min: 1, max: 200 });
  const stops = fc.integer({ min: 220, max: whole.calls - 1 });
  const property = fc.asyncProperty(stops, concurrency, concurrency, async (stopAt, first, second) => {
    const [stop, out] = [new AbortController(), folderWith()];
    const { definition } = contest(RATES, { repeats: 2, out }, async (name, n, calls) => {
      if (calls === stopAt) stop.abort();
      if (luck(`${stopAt} ${name} ${n}`) < 0.2) await new Promise(setImmediate);
    });
    const { versions } = await rejection(runEval(definition, { concurrency: first, signal: stop.signal }));
    expect(() => raceResult(versions)).toThrow(/unfinished. Run it with resume: true/);
    expect(() => compare(versions[0], versions[2])).toThrow(/unfinished/);
    const resumed = await runEval(definition, { concurrency: second, resume: true, race: false });
    expect(decisions(raceResult(resumed))).toEqual(decisions(whole));
  });
  await fc.assert(property, { seed: 1, numRuns: 8 });
});

test("the cost limit stops a race, and resuming pays for nothing twice", async () => {
  let paid = 0;
  const { definition } = contest(RATES, { out: folderWith() });
  for (const [name, program] of Object.entries(definition.versions)) {
    definition.versions[name] = (inputs, context) => {
      paid++;
      context.recordUsage({ cost: 1 });
      return program(inputs, context);
    };
  }
  expect((await rejection(runEval(definition, { maxCost: 150 }))).reason).toBe("max-cost");
  expect(paid).toBeLessThanOrEqual(150);
  const race = raceResult(await runEval(definition, { resume: true }));
  expect([race.calls, decisions(race)]).toEqual([paid, decisions(await raceOf())]);
});

test("with nothing set aside there is a pick, and no verdict or score", async () => {
  const results = await runEval(contest(RATES, { confirm: 0 }).definition);
  expect(raceResult(results)).toMatchObject({ winner: "best", verdict: null, comparison: null, summary: null });
  expect(() => results[2].summary).toThrow(/It picked "best". For a verdict, race with "confirm" above 0/);
});

test("a baseline that is the pick gets a fair score and no verdict", async () => {
  const race = await raceOf({ base: 0.9, b: 0.3, c: 0.2 });
  expect(race).toMatchObject({ winner: "base", verdict: null, summary: { n: 100 }, calls: 3 * 30 + 100 });
});

test("a tie goes to the first version, and a devset smaller than a round is run whole", async () => {
  const race = await raceOf({ a: 0, b: 1, c: 1 }, { devset: doubles(9) });
  expect(race).toMatchObject({ winner: "b", verdict: "inconclusive", examples: 6, calls: 3 * 6 + 2 * 3 });
  expect(race.versions.map(({ name, tied, dropped }) => [name, tied, dropped])).toEqual([
    ["b", false, false],
    ["a", false, false],
    ["c", true, false],
  ]);
});

test.each([
  ["graded", (level) => (n) => level * (1 + (n % 7))],
  ["constant", (level) => () => Number(level > 9)],
])("where lower is better, a crash is not the best of %s scores", async (_, typos) => {
  const program = (level) => (inputs) => typos(level)(inputs.n);
  const results = await runEval({
    devset: doubles(120),
    metric: defineMetric((_, prediction) => prediction, { name: "typos", lowerIsBetter: true }),
    versions: { broken: () => fail("down"), few: program(1), many: program(3) },
    maxErrors: Infinity,
    race: true,
    confirm: 0,
  });
  expect(raceResult(results)).toMatchObject({ winner: "few", lowerIsBetter: true });
});

test("errors count as failures and are reported, and retrying them can change the pick", async () => {
  const out = folderWith();
  const flaky = (name, n) => name === "best" && n % 2 === 0 && fail("down");
  const first = await raceOf(RATES, { out, maxErrors: Infinity }, flaky);
  expect(first).toMatchObject({ winner: "near", warnings: [{ code: "race-errors" }] });
  expect((await rejection(raceOf(RATES, {}, flaky))).reason).toBe("max-errors");

  const { definition } = contest(RATES, { out, retryErrors: true, keepRows: true });
  expect(raceResult(await runEval(definition))).toMatchObject({ winner: "best", verdict: "better" });
  const near = await readRun(join(out, "near.jsonl"));
  expect(() => summarize(near)).toThrow(/Only "base" and "best" ran/);
});

test("a reply that was cut off keeps its score, and is reported", async () => {
  const { baseURL } = await serve(() => ({ content: "Well,", finishReason: "length" }));
  const { definition } = contest(RATES, { devset: doubles(12), confirm: 0 });
  const ask = predict("n -> answer", {
    maxOutputTokens: 2,
    model: openAICompatible({ model: "m", baseURL, cache: false }),
  });
  definition.versions.poor = async (inputs) => (await ask(inputs)).answer === "Well,";
  const { winner, versions, warnings } = raceResult(await runEval(definition));
  expect([winner, versions[0].cutOff, warnings[0].code]).toEqual(["poor", 12, "race-cut-off"]);
});

test("a limit, a seed and a choice of versions all apply, and a larger race starts afresh", async () => {
  const { definition, calls } = contest(RATES, { out: folderWith(), only: ["base", "poor", "near"] });
  expect(raceResult(await runEval(definition, { limit: 60 }))).toMatchObject({ setAside: 20, fullCalls: 180 });
  const orders = [];
  for (const seed of [0, 1]) {
    calls.length = 0;
    expect(raceResult(await runEval(definition, { seed }))).toMatchObject({ winner: "near", calls: calls.length });
    orders.push(examplesOf(calls, "near").slice(0, 30));
  }
  expect(orders[0]).not.toEqual(orders[1]);
});

test.each([
  [{ only: ["base", "best"] }, /three or more versions, and this run has 2/],
  [{ stopEarly: { gain: 0.1 } }, /Choose one/],
  [{ shard: { index: 1, count: 2 } }, /Leave out "shard"/],
  [{ race: false, confirm: 0.2 }, /Add race: true/],
  [{ confirm: 1 }, /from 0 to below 1/],
  [{ devset: doubles(4) }, /3 would be left for the race and 1 to confirm/],
  [{ metrics: { snark: () => 1 } }, /lowerIsBetter: true or lowerIsBetter: false/],
  [{ saveAsCsv: "race.csv" }, /CSV file cannot record a race/],
])("mistake %# is refused before any call", async ({ saveAsCsv, ...options }, message) => {
  const { definition, calls } = contest(RATES, { ...options, saveAsCsv: saveAsCsv && join(folderWith(), saveAsCsv) });
  await expect(runEval(definition)).rejects.toThrow(message);
  expect(calls).toEqual([]);
});

describe("the files of a race", () => {
  async function saved(options = {}) {
    const out = folderWith();
    const { definition, calls } = contest(RATES, { out, ...options });
    const results = await runEval(definition);
    const runs = await Promise.all(results.map(({ file }) => readRun(file)));
    return { out, definition, calls, results, runs };
  }

  test("give the pick and the baseline as the examples set aside, to every question", async () => {
    const { out, results, runs } = await saved();
    const [base, , best] = runs;
    const race = raceResult(results);
    expect(decisions(raceResult(runs.toReversed()))).toEqual(decisions(race));
    expect(compare(base, best)).toMatchObject({ n: 100, difference: race.comparison.difference });
    expect(compare(base, best).warnings.map(({ code }) => code)).toEqual(["raced"]);
    expect(gate(base, best, { requireGain: true }).outcome).toBe("pass");
    const passed = results[2].results.find(({ score }) => score === 1).id;
    expect(gate(base, best, { mustPass: `id=${passed}` }).outcome).toBe("inconclusive");
    expect(plan({ pilot: [base, best], gain: 0.05 }).pilotN).toBe(100);
    const judge = pairwiseJudge({ model: scriptedModel(() => ({ reasoning: "", winner: "tie" })) });
    expect(await prefer(base, best, { judge, margin: 0.1 })).toMatchObject({ ties: 100, gate: { outcome: "pass" } });

    const [plain] = await runEval(contest(RATES, { race: false, only: "near" }).definition);
    expect(compare(plain, best).n).toBe(100);
    await writeRun(best, join(out, "copy.json"));
    expect(summarize(await readRun(join(out, "copy.json")))).toMatchObject({ n: 100, mean: race.summary.mean });
  });

  test("are refused wherever the race's own scores would count", async () => {
    const { out, definition, runs } = await saved();
    const [base, poor, best] = runs;
    const judge = pairwiseJudge({ model: scriptedModel(() => fail("asked")) });
    for (const ask of [
      () => compare(poor, best),
      () => gate(base, poor, { margin: 0.9 }),
      () => rank(runs),
      () => summarize(poor),
      () => plan({ pilot: [base, poor], gain: 0.05 }),
      () => calibrate(poor, { labels: [best] }),
      () => prefer(base, poor, { judge }),
    ]) {
      await expect(async () => ask()).rejects.toThrow(/poor.jsonl is from a race.*Only "base" and "best" ran/);
    }
    expect(() => compare(base, best, { cluster: "n" })).toThrow(/others of their clusters/);
    await expect(scoreEval(definition)).rejects.toThrow(/is from a race.*resume: true/);
    await expect(writeRun(poor, join(out, "poor.csv"))).rejects.toThrow(/cannot record a race/);
    await writeRun(poor, join(out, "copy.json"));
    const copy = await readRun(join(out, "copy.json"));
    expect(() => summarize(copy)).toThrow(/is from a race/);
    expect((await history(join(out, "best.jsonl"))).versions[0].runs).toMatchObject([
      { leftOut: "raced", figure: null },
    ]);
    expect(() => raceResult(runs.slice(1))).toThrow(/Give the run of each/);
    expect(() => raceResult([...runs.slice(1), [1, 0]])).toThrow(/not from a race/);
    const other = await saved({ seed: 1 });
    expect(() => raceResult(runs.with(0, other.runs[0]))).toThrow(/different races/);
  });

  test("take a new metric when resumed, without a call of a program", async () => {
    const { definition, calls } = await saved();
    const before = calls.length;
    const metrics = { ...definition.metrics, kind: () => 1 };
    const results = await runEval(definition, { resume: true, metrics });
    expect([calls.length, raceResult(results).calls]).toEqual([before, before]);
    expect(summarize(results[2], { score: "kind" })).toMatchObject({ n: 100, mean: 1 });
  });

  test.each([
    [{}, { confirm: 0.5 }, /seed 0 and sets 100 examples aside/],
    [{}, { seed: 1 }, /seed 0 and sets 100 examples aside/],
    [{}, { race: false, only: "best" }, /a race between base, poor, best, near/],
    [{}, { race: false, lowerIsBetter: true }, /a race for the highest correct/],
    [{}, { devset: doubles(301) }, /a different devset/],
    [{ race: false }, { race: true }, /run with no race/],
  ])("cannot be resumed after change %#", async (first, then, message) => {
    const { definition } = await saved(first);
    await expect(runEval(definition, { ...then, resume: true })).rejects.toThrow(message);
  });
});
