import { compare, devset, evaluate, gate, summarize } from "@evaldelta/core";
import { planSequential } from "@evaldelta/stats/sequential/design";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runWith } from "./runs.js";
import { codes, held, joined, table } from "./support.js";

describe("everySlice", () => {
  const sliced = (others, lowerIsBetter = false) => {
    const loss = lowerIsBetter ? { onlyA: 1, onlyB: 15 } : { onlyA: 15, onlyB: 1 };
    const rest = Array.from({ length: others }, (_, at) => table({ both: 500 }, { topic: `t${at}` }, `t${at}-`));
    return joined(table({ both: 34, ...loss }, { topic: "refunds" }), ...rest);
  };
  const options = { by: "topic", everySlice: true };

  // The least loss is the 0.025 / slices point of x − y under Dirichlet(15, 2, 34), integrated with SciPy:
  // 0.096434 with two slices, and 0.071612 with five.
  test.each([
    [1, 0.0964, "fail"],
    [1, 0.0965, "pass"],
    [4, 0.0716, "fail"],
    [4, 0.0717, "pass"],
  ])("a slice that loses 28 points beside %i others, against a margin of %d: %s", (others, margin, outcome) => {
    for (const lowerIsBetter of [false, true]) {
      const runs = sliced(others, lowerIsBetter);
      expect(gate(...runs, { ...options, margin, lowerIsBetter }).outcome).toBe(outcome);
      expect(gate(...runs, { by: "topic", margin, lowerIsBetter }).outcome).toBe("pass");
    }
  });

  test("with a required gain, no slice may be shown to be worse at all", () => {
    const runs = joined(sliced(1), table({ onlyB: 60 }, { topic: "gains" }, "g"));
    expect(gate(...runs, { ...options, requireGain: true })).toMatchObject({
      outcome: "fail",
      checks: [{ outcome: "pass" }],
    });
  });

  test("a crash that hides a graded slice's loss in noise earns no pass", () => {
    const rows = (loss) =>
      Array.from({ length: 3000 }, (_, id) => ({
        id,
        topic: id < 80 ? "few" : "rest",
        score: 0.8 + (id % 7) / 100 - (id < 80 ? loss : 0),
      }));
    const crashed = rows(0.01).with(0, { id: 0, error: "crash" });
    expect(gate(rows(0), rows(0.3), { ...options, margin: "5%" }).outcome).toBe("fail");
    expect(held(gate(rows(0), crashed, { ...options, margin: "5%" }))).toEqual(["inconclusive", "crashed-rows"]);
    expect(held(gate(rows(0), crashed, { ...options, margin: "5%", allowMissing: true }))).toEqual(["pass"]);
  });

  test.each([
    [{ everySlice: true, margin: "2%" }, /"everySlice" needs slices.* by: "topic"/],
    [{ ...options, min: "correct=50%" }, /must do to pass: "margin"/],
  ])("%j is refused", (given, message) => {
    expect(() => gate(...sliced(1), given)).toThrow(message);
  });
});

describe("mustPass", () => {
  const rows = (mark, ofFirst = {}) => [
    { id: "first", correct: 1, ...mark, ...ofFirst },
    { id: "second", correct: 1, critical: true },
    ...table({ both: 5, neither: 5 })[0],
  ];
  const critical = { critical: true };
  const [a, failing] = [rows(critical), rows(critical, { correct: 0 })];
  const mustPass = "critical";
  const outcomeWith = (mark, options = { mustPass }) => gate(rows(mark), rows(mark, { correct: 0 }), options).outcome;

  test.each([true, 1, "1", "TRUE", "Yes", "y", "x", " X ", "✓"])("%j marks an example", (value) => {
    expect(outcomeWith({ critical: value })).toBe("fail");
  });

  test.each([false, 0, "0", "false", "No", "", null, "-", "n/a"])("%j does not", (value) => {
    expect(outcomeWith({ critical: value })).toBe("pass");
  });

  test.each([
    [{ tags: ["a", "Smoke"] }, "smoke"],
    [{ tags: '["a", "smoke"]' }, "smoke"],
    [{ tags: "a, smoke" }, "smoke"],
    [{ metadata: { tags: ["smoke"] } }, "smoke"],
    [{ priority: "P0" }, "priority=P0"],
    [{ must_pass: true }, "must_pass"],
    [{}, "id=first"],
    [{ tags: ["smoke"] }, ["critical", "smoke"]],
  ])("%j is marked by %j", (mark, mustPass) => {
    expect(outcomeWith(mark, { mustPass, score: "correct" })).toBe("fail");
  });

  test("the marks of a devset may change from one run to the next", async () => {
    const run = (marked) =>
      evaluate(({ n }) => ({ answer: n === 2 ? -1 : n }), {
        devset: devset(
          [0, 1, 2].map((n) => ({ n, answer: n, critical: marked.includes(n) })),
          { inputs: ["n"] },
        ),
        metric: (example, prediction) => example.answer === prediction.answer,
      });
    const [before, after] = await Promise.all([run([0]), run([0, 2])]);
    expect(gate(before, after, { mustPass }).mustPass).toMatchObject({ outcome: "fail", n: 2, failed: 1 });
  });

  test.each([
    ["that A failed too", failing, failing],
    ["that only B has", a.slice(1), failing],
    ["whose mark B dropped", a, rows({}, { correct: 0 })],
    ["on which B crashed", a, rows({}, { correct: null, error: "crash" })],
    ["that errored and kept its score", a, rows(critical, { error: "timeout" })],
  ])("fails on an example %s", (_, baseline, candidate) => {
    expect(gate(baseline, candidate, { mustPass })).toMatchObject({
      outcome: "fail",
      mustPass: { n: 2, failed: 1, examples: [{ id: "first" }] },
    });
  });

  const repeated = (...runs) => runs.flatMap((run, repeat) => run.map((row) => ({ ...row, repeat })));

  test.each([undefined, "pass@3"])("fails on one repeat of three, with the score %s", (score) => {
    const { mustPass: check } = gate(repeated(a, a, a), repeated(a, failing, a), { mustPass, score });
    expect(check).toMatchObject({ outcome: "fail", examples: [{ repeats: 3, failedRepeats: 1 }] });
  });

  test.each([
    ["lacks it", a, a.slice(1), /lacks 1 marked example: "first"/],
    ["did not score it", a, rows(critical, { correct: null }), /did not score 1 marked example: "first"/],
    ["lacks a repeat of it", repeated(a, a), repeated(a, a.slice(1)), /lacks 1 repeat/],
    [
      "lacks a repeat of it, and it is new",
      repeated(a.slice(1), a.slice(1)),
      repeated(a, a.slice(1)),
      /lacks 1 repeat/,
    ],
  ])("no flag passes a marked example if B %s", (_, baseline, candidate, message) => {
    const result = gate(baseline, candidate, { mustPass, allowMissing: true, allowIncomplete: true });
    expect(held(result)).toEqual(["inconclusive", "must-pass-unknown"]);
    expect(result.mustPass.blockers[0].message).toMatch(message);
  });

  test("a run that stopped early may not have reached them all", () => {
    const stopped = (size) =>
      runWith(
        { devset: { size }, stop: { state: "better", order: a.map(({ id }) => id) } },
        a.map(({ critical, ...row }) => ({ ...row, tags: { critical } })),
      );
    const outcome = (size, options) => held(gate(stopped(size), stopped(size), { mustPass, ...options }));
    expect(outcome(13)).toEqual(["inconclusive", "must-pass-untried"]);
    expect([outcome(12), outcome(13, { allowIncomplete: true })]).toEqual([["pass"], ["pass"]]);
  });

  test("where lower is better, a 1 fails", () => {
    const outcomes = [a, rows(critical, { correct: 0 }).with(1, { id: "second", correct: 0 })].map(
      (b) => gate(a, b, { mustPass, lowerIsBetter: true }).outcome,
    );
    expect(outcomes).toEqual(["fail", "pass"]);
  });

  test("each pass/fail score of the gate counts", () => {
    const safe = (first) => a.map((row, at) => ({ ...row, safe: at > 0 || first, latency: 10 + at }));
    const options = { mustPass, score: ["correct", "safe", "latency"], margin: ["90%", "90%", 5] };
    const checks = [true, false].map((first) => gate(safe(true), safe(first), options).mustPass);
    expect(checks).toMatchObject([{ outcome: "pass", metrics: ["correct", "safe"] }, { outcome: "fail" }]);
  });

  test("a graded score needs a rule for what passes", () => {
    const graded = (first) => a.map(({ correct, ...row }, at) => ({ ...row, quality: at ? 1 + 4 * correct : first }));
    expect(() => gate(graded(4), graded(4), { mustPass })).toThrow(/not pass\/fail.*passIf: "quality >= N"/);
    const outcome = (first) => gate(graded(4), graded(first), { mustPass, passIf: "quality >= 4" }).outcome;
    expect([outcome(4), outcome(3.9)]).toEqual(["pass", "fail"]);
    expect(() => gate(graded(4), graded(4), { mustPass, passIf: "quality" })).toThrow(/must be true or false/);
  });

  test.each([
    [{ critical: "high" }, { mustPass }, /"high" in "critical" is neither yes nor no.*mustPass: "critical=high"/],
    [{ smoke: false }, { mustPass: "smoke", score: "correct" }, /marks no example.*Mark some/],
    [{}, { mustPass: [mustPass, "critcal"] }, /mustPass: "critcal" marks no example.*no such field/],
    [{}, { mustPass: "correct" }, /result of the run/],
    [{}, { mustPass: "" }, /the field or tag that marks/],
    [{}, { passIf: "correct", margin: "2%" }, /Say what marks them/],
    [{ flagged: 1 }, { mustPass, score: "flagged" }, /could be good or bad/],
  ])("%j with %j is refused", (mark, options, message) => {
    expect(() => outcomeWith(mark, options)).toThrow(message);
  });
});

describe("max and min", () => {
  const [a, b] = table({ both: 450, neither: 50 }).map((rows) => rows.map((row, at) => ({ ...row, latency: at + 1 })));

  // SciPy: binomtest(450, 500).proportion_ci() is from 0.870291 to 0.924864.
  test.each([
    [{ min: "correct=87.02%" }, "pass"],
    [{ min: { correct: 0.8703 } }, "inconclusive"],
    [{ min: { correct: "92.48%" } }, "inconclusive"],
    [{ min: ["correct=0.9249"] }, "fail"],
    [{ max: "correct=92.49%" }, "pass"],
    [{ max: "correct=87.02%" }, "fail"],
    [{ min: "correct=87.03%", alpha: 0.06 }, "pass"],
    [{ min: ["correct=80%", "correct=95%"], max: "latency=250" }, "fail"],
  ])("450 of 500 against %j: %s", (options, outcome) => {
    expect(gate(a, b, options).outcome).toBe(outcome);
  });

  // SciPy: quantile_test(range(1, 401), p=0.95).confidence_interval() is from 371 to 389.
  test.each([
    [389, "pass"],
    [388.9, "inconclusive"],
    [371, "inconclusive"],
    [370.9, "fail"],
  ])("the p95 of 1 to 400 against a maximum of %d: %s, counting new examples", (limit, outcome) => {
    const result = gate(a.slice(0, 100), b.slice(0, 400), { max: { "p95(latency)": limit } });
    expect(result).toMatchObject({ outcome, limits: [{ n: 400, interval: [371, 389] }] });
  });

  test("need no margin, and then say that a regression was not checked", () => {
    const runs = table({ both: 450, onlyA: 50 });
    const result = gate(...runs, { min: "correct=80%" });
    expect(result).toMatchObject({ outcome: "pass", checks: [], ungated: { verdict: "worse" } });
    expect(codes(result.warnings)).toEqual(["ungated-regression"]);
    expect(gate(...runs, { min: "correct=80%", margin: "2%" })).toMatchObject({ outcome: "fail", ungated: null });
  });

  test("may be on a score that A lacks, and leave the range to scores that are no measure", () => {
    const graded = b.map((row) => ({ ...row, quality: 1 + 4 * row.correct }));
    const { limits } = gate(a, graded, { score: "correct", range: [0, 5], min: "quality=4", max: "latency=300" });
    expect(limits.map(({ outcome }) => outcome)).toEqual(["pass", "pass"]);
    expect(limits[0].interval).toEqual(summarize(graded, { score: "quality", range: [0, 5] }).interval);
  });

  test("allow for clusters, and for copies of an example", () => {
    const min = "correct=85%";
    const grouped = (rows) => rows.map((row, at) => ({ ...row, passage: `p${Math.floor(at / 50)}` }));
    expect(gate(grouped(a), grouped(b), { min, cluster: "passage" }).outcome).toBe("inconclusive");
    const copied = b.map(({ correct }, at) => ({ question: `Why ${correct ? at : "not"}?`, correct }));
    expect(gate(copied, copied, { min }).outcome).toBe("inconclusive");
  });

  test("allow for early stopping", () => {
    const design = planSequential({ gain: 0.05, discordance: 0.2 });
    const earlyStopping = { design, seed: 1, metric: "correct" };
    const stop = { state: "better", order: b.map(({ id }) => id) };
    const stopped = runWith({ earlyStopping, stop }, b);
    const outcome = (options) => gate(a, stopped, { score: "correct", ...options }).outcome;
    // Without the stop, the interval starts at 87.03%.
    const limits = [{ min: "correct=87%" }, { min: "correct=75%" }, { max: "correct=75%" }];
    expect(limits.map(outcome)).toEqual(["inconclusive", "pass", "fail"]);
    expect(outcome({ max: "latency=1000" })).toBe("inconclusive");
    expect(() => outcome({ max: "p95(latency)=1000" })).toThrow(/After early stopping/);
  });

  const both = { min: "correct=80%", max: "latency=300" };
  test.each([
    ["an example that A has", b.slice(1), "missing-examples", "allowMissing"],
    ["a score on a new example", [...b, { id: "new" }], "missing-rows", "allowMissing"],
    ["rows that its header promises", runWith({ devset: { size: 501 } }, b), "missing-rows", "allowMissing"],
    ["an end", runWith({ complete: false }, b), "incomplete", "allowIncomplete"],
  ])("are held back if B lacks %s", (_, candidate, code, allowance) => {
    const options = { ...both, score: "correct" };
    expect(held(gate(a, candidate, options))).toEqual(["inconclusive", code, code]);
    expect(held(gate(a, candidate, { ...options, [allowance]: true }))).toEqual(["pass"]);
  });

  test("a crash counts as a failure against a minimum, and cannot count as fast", () => {
    const { limits } = gate(a, b.with(0, { ...b[0], correct: 0, error: "crash" }), both);
    expect(limits).toMatchObject([
      { outcome: "pass", value: 0.898 },
      { outcome: "inconclusive", n: 499 },
    ]);
  });

  test("a latency of -1 is not taken for a fast one", () => {
    const options = { score: "correct", max: "latency=300" };
    const unmeasured = b.with(0, { ...b[0], latency: -1 });
    expect(held(gate(a, unmeasured, options))).toEqual(["inconclusive", "placeholder-score"]);
    expect(held(gate(a, unmeasured, { ...options, map: { "-1": null }, allowMissing: true }))).toEqual(["pass"]);
  });

  test.each([
    ["min", "macro_f1=50%"],
    ["min", "pass@1(correct)=50%"],
    ["min", "latency < 490=50%"],
    ["max", "cost_per_success(correct)=5"],
  ])("%s takes %s, with the interval of a summary", (bound, limit) => {
    const rows = b.map((row, at) => {
      const expected = "xy"[at % 2];
      return { ...row, cost: 1 + (at % 3), expected, predicted: row.correct ? expected : "yx"[at % 2] };
    });
    const { value, interval } = summarize(rows, { score: limit.replace(/=[^=]*$/, "") });
    expect(gate(rows, rows, { [bound]: limit }).limits).toMatchObject([{ outcome: "pass", value, interval }]);
  });

  test("replies that were cut off cannot earn a pass by being quick", () => {
    const cut = b.map((row, at) => ({ ...row, cut_off: at < 200 }));
    expect(held(gate(a, cut, { score: "correct", max: "latency=300" }))).toEqual(["inconclusive", "depends-on-errors"]);
  });

  test.each([
    [{ min: "correct=90" }, /min: "correct=90".*write 90%/],
    [{ min: "correct=0" }, /decides nothing/],
    [{ min: "correct=100%" }, /perfect.*"mustPass"/],
    [{ max: "latency=5%" }, /own units/],
    [{ max: "latency=2s" }, /bare number/],
    [{ max: "latency=" }, /bare number/],
    [{ max: "latency<=800" }, /give a score, "=" and its limit/],
    [{ max: "800" }, /give a score, "=" and its limit/],
    [{ max: "p95(speed)=800" }, /max: "p95\(speed\)=800": B has no score "speed"/],
    [{ max: {} }, /must do to pass/],
    [{ max: "latency=800", score: ["correct", "latency"] }, /must do to pass/],
  ])("%j is refused", (options, message) => {
    expect(() => gate(a, b, options)).toThrow(message);
  });
});

test.each([
  { margin: "30%", by: "topic", everySlice: true },
  { mustPass: "critical" },
  { min: "correct=60%" },
  { max: "correct=90%" },
  { max: "latency=130" },
  { max: "median(latency)=130" },
])("losing or crashing B's rows never earns a pass under %j", (condition) => {
  const options = { ...condition, score: "correct", examples: 0 };
  const rows = (broken, n) =>
    Array.from({ length: n }, (_, id) => {
      const isBroken = id >= 60 - broken && id < 60;
      const scores = { correct: Number(!isBroken), latency: (isBroken ? 300 : 100) + (id % 9) };
      return { id, tags: { topic: id >= 45 ? "late" : "early", critical: id === 55 || id === 61 }, ...scores };
    });
  const a = runWith({}, rows(0, 60));
  const faults = {
    lose: () => [],
    crash: ({ id, tags }) => ({ id, tags, correct: 0, latency: 1, error: "crash" }),
    unscore: ({ id, tags }) => ({ id, tags }),
  };
  const seen = new Set();
  const damage = fc.array(fc.tuple(fc.integer({ min: 30, max: 63 }), fc.constantFrom(...Object.values(faults))), {
    minLength: 1,
  });
  const property = fc.property(fc.nat(30), damage, (broken, hits) => {
    const outcomeOf = (b) => gate(a, runWith({ devset: { size: 64 } }, b), options).outcome;
    const whole = rows(broken, 64);
    const faultOf = new Map(hits);
    const [before, after] = [whole, whole.flatMap((row) => faultOf.get(row.id)?.(row) ?? row)].map(outcomeOf);
    seen.add(before === "pass");
    return before === "pass" || after !== "pass";
  });
  fc.assert(property, { numRuns: 150, seed: 1 });
  expect(seen.size).toBe(2);
});

test("what broke on every repeat is listed before what broke on some", () => {
  const rows = (passes) =>
    passes.flatMap((times, id) => [0, 1, 2].map((repeat) => ({ id, repeat, correct: repeat < times })));
  const [a, b] = [rows(Array(8).fill(3)), rows([2, 2, 1, 2, 2, 2, 0, 2])];
  for (const score of ["correct", "pass^3"]) {
    for (const examples of [1, 5]) {
      const [first, ...others] = compare(a, b, { score, examples }).examples.broke;
      expect([first.id, first.everyRepeat, others.some((each) => each.everyRepeat)]).toEqual(["6", true, false]);
    }
  }
});
