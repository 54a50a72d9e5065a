import { compare, gate, summarize } from "@evaldelta/core";
import { describe, expect, test } from "vitest";
import { runWith } from "./runs.js";
import { codes, held, table } from "./support.js";

const [a, b] = table({ both: 300 });
const [, added] = table({ both: 30, neither: 20 }, {}, "new");
const grown = [...b, ...added];
const margin = "2%";

describe("examples that only B has", () => {
  test("do not hold a pass back, and get a score of their own", () => {
    const result = gate(a, grown, { margin });
    expect(held(result)).toEqual(["pass"]);
    expect(result.checks[0].comparison).toMatchObject({ n: 300, warnings: [] });
    // SciPy: binomtest(30, 50).proportion_ci()
    const interval = [expect.closeTo(0.451794, 6), expect.closeTo(0.735922, 6)];
    expect(result.newExamples).toMatchObject({ n: 50, scores: [{ metric: "correct", n: 50, value: 0.6, interval }] });
    expect(codes(compare(a, grown).warnings)).toEqual(["unpaired"]);
  });

  test.each([
    [100, ["pass"]],
    [101, ["inconclusive", "small-baseline"]],
  ])("300 old examples and %i new ones: %j", (both, outcome) => {
    const more = [...b, ...table({ both }, {}, "new")[1]];
    expect(held(gate(a, more, { margin }))).toEqual(outcome);
    expect(gate(a, more, { margin, allowMissing: true })).toMatchObject({ outcome: "pass", newExamples: { n: both } });
  });

  test("do not make up for a loss on the others", () => {
    const [old, worse] = table({ both: 260, onlyA: 40 });
    expect(gate(old, [...worse, ...table({ both: 80 }, {}, "new")[1]], { margin }).outcome).toBe("fail");
  });

  test("show their crashes and missing scores", () => {
    const faulty = grown.with(300, { id: "new0", error: "crash" }).with(349, { id: "new49", correct: null });
    const result = gate(a, faulty, { margin });
    expect(result.newExamples.scores).toMatchObject([{ n: 49, value: 29 / 49, errors: 1, unscored: 1 }]);
    expect([result.outcome, ...codes(result.warnings)]).toEqual([
      "pass",
      "new-examples-errored",
      "new-examples-unscored",
    ]);
  });

  test("have no figure if none of them is scored", () => {
    const { newExamples } = gate(a, [...b, { id: "new", correct: null }], { margin });
    expect(newExamples).toMatchObject({ n: 1, scores: [{ n: 0, value: null, unscored: 1 }] });
  });

  test("count once however often they are repeated", () => {
    const twice = (rows) => [0, 1].flatMap((repeat) => rows.map((row) => ({ ...row, repeat })));
    const result = gate(twice(a), twice(grown), { margin: "5%" });
    expect(result).toMatchObject({ outcome: "pass", newExamples: { n: 50, scores: [{ n: 50, value: 0.6 }] } });
  });

  test.each(["median(latency)", "macro_f1", "cost_per_success(correct)"])(
    "get the figure that %s has alone",
    (score) => {
      const full = (rows) =>
        rows.map((row, at) => {
          const expected = "xy"[at % 2];
          return {
            ...row,
            latency: 100 + at,
            cost: 1 + (at % 3),
            expected,
            predicted: row.correct ? expected : "yx"[at % 2],
          };
        });
      const [{ value, interval }] = gate(full(a), full(grown), { score, margin: 0.1 }).newExamples.scores;
      expect(summarize(full(grown).slice(300), { score })).toMatchObject({ value, interval });
    },
  );
});

describe("is no growth, and holds a pass back", () => {
  const asked = (rows) => rows.map(({ id, correct }) => ({ question: `Is it ${id}?`, correct }));
  const devset = { size: 350, fingerprint: "f" };

  test.each([
    ["a baseline that is incomplete", runWith({ complete: false }, a), grown],
    ["a baseline that stopped early", runWith({ stop: { state: "better", order: a.map(({ id }) => id) } }, a), grown],
    ["a baseline of a random part", runWith({ limit: { of: 350 }, devset: { size: 300 } }, a), grown],
    ["a baseline that is short of its header", runWith({ devset: { size: 350 } }, a), grown],
    ["a baseline of the same devset", runWith({ devset: { fingerprint: "f" } }, a), runWith({ devset }, grown)],
    ["an edited input", asked(a), asked(b).with(0, { question: "Is it edited?", correct: 1 })],
    ["a deleted example among new ones", a, grown.slice(1)],
    ["a further copy of an example", asked(a), asked([...b, b[0]])],
  ])("%s", (_, baseline, candidate) => {
    const result = gate(baseline, candidate, { margin, allowIncomplete: true });
    expect([...held(result), result.newExamples]).toEqual(["inconclusive", "missing-examples", null]);
    expect(codes(result.checks[0].comparison.warnings)).toContain("unpaired");
  });
});

test("new examples that B's header promises and its file lacks hold a pass back", () => {
  expect(held(gate(a, runWith({ devset: { size: 351 } }, grown), { margin }))).toEqual([
    "inconclusive",
    "missing-rows",
  ]);
});
