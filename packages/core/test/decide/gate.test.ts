import { compare, gate } from "@evaldelta/core";
import { describe, expect, test } from "vitest";
import { createRun } from "../../src/run/create-run.js";
import { codes, table, uniform } from "./support.js";

const [same, alike] = table({ both: 700, neither: 280, onlyA: 10, onlyB: 10 });
const timed = (rows, extra) => rows.map((row, i) => ({ ...row, latency: 500 + extra + ((i * (7 + extra)) % 11) }));

describe("the outcome", () => {
  // With no disagreement in n examples the limit is 1 − 0.025^(1/n): 0.02006 at 182 and 0.01996 at 183.
  test.each([
    [182, "inconclusive"],
    [183, "pass"],
  ])("%i identical results against a margin of 2 points: %s", (both, outcome) => {
    const result = gate(...table({ both }), { margin: 0.02 });
    expect(result.outcome).toBe(outcome);
    if (outcome !== "pass") expect(result.checks[0].examplesNeeded).toBeGreaterThan(both);
  });

  test("a loss beyond the margin fails, and passes a margin wide enough for it", () => {
    const runs = table({ both: 850, onlyA: 125, onlyB: 25 });
    expect(["2%", "10%", "15%"].map((margin) => gate(...runs, { margin }).outcome)).toEqual([
      "fail",
      "inconclusive",
      "pass",
    ]);
  });

  test("a loss that is not significant does not pass for that", () => {
    const runs = table({ both: 80, onlyA: 12, onlyB: 8 });
    expect(compare(...runs).verdict).toBe("inconclusive");
    expect(gate(...runs, { margin: "2%" }).outcome).toBe("inconclusive");
  });

  test("requiring a gain follows the comparison's verdict", () => {
    const outcome = (onlyA, onlyB) => gate(...table({ both: 500, onlyA, onlyB }), { requireGain: true }).outcome;
    // Six disagreements one way give p = 2 × 0.5^6, and five are too few.
    expect([outcome(0, 6), outcome(0, 5), outcome(6, 0)]).toEqual(["pass", "inconclusive", "fail"]);
  });

  test("a margin given beside a required gain is reported as unused", () => {
    const result = gate(same, alike, { requireGain: true, margin: "5%" });
    expect([result.outcome, codes(result.warnings)]).toEqual(["inconclusive", ["margin-unused"]]);
  });

  test("where lower is better, a rise is the loss", () => {
    const outcome = (extra) => gate(timed(same, 0), timed(alike, extra), { score: "latency", margin: 50 }).outcome;
    expect([outcome(-200), outcome(20), outcome(80)]).toEqual(["pass", "pass", "fail"]);
  });

  test("an unbounded interval settles nothing", () => {
    const { outcome, checks } = gate([3, 7, 9], [3, 7, 9], { margin: 1 });
    expect(checks[0].comparison.difference.interval).toEqual([null, null]);
    // A fall of 9 on one example in nine costs the margin, and (8/9)^32 is the first power below 0.025.
    expect([outcome, checks[0].examplesNeeded]).toEqual(["inconclusive", 32]);
  });

  test("the examples it asks for settle it about 80% of the time", () => {
    const n = gate(...table({ both: 90, onlyA: 5, onlyB: 5 }), { margin: "5%" }).checks[0].examplesNeeded;
    const random = uniform(1);
    let passes = 0;
    for (let trial = 0; trial < 300; trial++) {
      const draws = Array.from({ length: n }, random);
      const [a, b] = [draws.map((u) => u > 0.05), draws.map((u) => u < 0.95)];
      passes += Number(gate(a, b, { margin: "5%", examples: 0 }).outcome === "pass");
    }
    expect(passes / 300).toBeGreaterThan(0.72);
    expect(passes / 300).toBeLessThan(0.9);
  });
});

describe("what holds a pass back", () => {
  const blocked = (result) => [result.outcome, ...codes(result.checks[0].blockers)];

  test("an incomplete run", () => {
    const rows = alike.map(({ id, correct }) => ({ id, scores: { correct } }));
    const stopped = createRun({ name: "b", format: "evaldelta", complete: false }, rows);
    expect(blocked(gate(same, stopped, { margin: "2%", allowMissing: true }))).toEqual(["inconclusive", "incomplete"]);
    expect(gate(same, stopped, { margin: "2%", allowIncomplete: true }).outcome).toBe("pass");
  });

  test.each([
    ["missing from B", same, alike.slice(1)],
    ["replaced by another", same.slice(1), alike.slice(0, -1)],
    ["unscored", same, alike.with(0, { ...alike[0], correct: null })],
  ])("an example %s", (_, a, b) => {
    expect(blocked(gate(a, b, { margin: "2%", allowIncomplete: true }))).toEqual(["inconclusive", "missing-examples"]);
    expect(gate(a, b, { margin: "2%", allowMissing: true }).outcome).toBe("pass");
  });

  test("errors in A that flatter B, whatever is allowed", () => {
    const [a, b] = table({ both: 840, onlyA: 60, onlyB: 100 });
    const crashed = a.map((row) => (row.correct ? row : { ...row, error: "timeout" }));
    const options = { margin: "2%", allowMissing: true, allowIncomplete: true };
    expect(gate(a, b, options).outcome).toBe("pass");
    expect(blocked(gate(crashed, b, options))).toEqual(["inconclusive", "depends-on-errors"]);
  });

  test("two runs that only crashed, but not an error that changes nothing", () => {
    const crash = (row) => ({ ...row, correct: 0, error: "no key" });
    expect(gate(same.map(crash), alike.map(crash), { margin: "2%" }).outcome).toBe("inconclusive");
    expect(gate(same.with(0, crash(same[0])), alike, { margin: "2%" }).outcome).toBe("pass");
  });
});

describe("margins", () => {
  const [a, b] = [timed(same, 0), timed(alike, 80)];
  const score = ["correct", "latency"];

  test.each([[["2%", 50]], [{ latency: 50, correct: 0.02 }], [["latency=50", "2%"]]])(
    "for each score: %j",
    (margin) => {
      const { outcome, checks } = gate(a, b, { score, margin });
      expect(checks.map((check) => [check.margin, check.outcome])).toEqual([
        [0.02, "pass"],
        [50, "fail"],
      ]);
      expect(outcome).toBe("fail");
    },
  );

  test("a required gain is on the first score, and the margin goes to the other", () => {
    const { outcome, checks } = gate(a, b, { score, margin: 100, requireGain: true });
    expect([outcome, ...checks.map(({ margin }) => margin)]).toEqual(["inconclusive", 0, 100]);
  });

  test("each score can state its own direction", () => {
    const withTypos = (rows, typos) => rows.map((row, i) => ({ ...row, typos: typos + (i % 2) }));
    const options = { score: ["correct", "typos:lower"], margin: { correct: "2%", typos: 1 } };
    expect(gate(withTypos(same, 2), withTypos(alike, 5), options).outcome).toBe("fail");
    expect(gate(withTypos(same, 5), withTypos(alike, 2), options).outcome).toBe("pass");
  });

  test.each([
    [{}, /"margin" .* or "requireGain"/],
    [{ margin: 2 }, /anything would pass.*write 2%/],
    [{ margin: -0.02 }, /0 or more/],
    [{ margin: "two" }, /0 or more/],
    [{ score: "latency", margin: "5%" }, /own units.*"latency":25/],
    [{ score: "latency:higher", margin: 600 }, /anything would pass/],
    [{ score, margin: 0.02 }, /different units/],
    [{ score, margin: { correct: "2%" } }, /what "latency" must do/],
    [{ margin: { latency: 50 } }, /the gate is on correct/],
    [{ margin: ["1%", "2%"] }, /one "margin" for each "score"/],
    [{ score, margin: ["2%", 50], lowerIsBetter: true }, /typos:lower/],
  ])("%j is refused", (options, message) => {
    expect(() => gate(a, b, options)).toThrow(message);
  });
});
