import fc from "fast-check";
import { expect, test } from "vitest";
import { planSequential, planSequentialGate, SequentialMonitor, sequentialAnalysis, testPaired } from "../src/index.js";
import { draw, expectClose, generator } from "./support.js";

const design = planSequential({ gain: 0.1, discordance: 0.3 });

function runs(count, gain, seed) {
  const { uniform } = generator(seed);
  const difference = (roll) => (roll < 0.15 + gain / 2 ? 1 : roll < 0.3 ? -1 : 0);
  return draw(count, () => draw(design.cap, uniform).map(difference));
}

const share = (items, holds) => items.filter(holds).length / items.length;

test("the design survives JSON and has a cap above the fixed size", () => {
  expect(JSON.parse(JSON.stringify(design))).toEqual(design);
  expect(design.cap).toBeGreaterThan(design.fixedSize);
});

test("a small devset lowers the cap and the stated power", () => {
  const small = planSequential({ gain: 0.1, discordance: 0.3, maxExamples: 100 });
  expect(small.cap).toBe(100);
  expect(small.power).toBeLessThan(0.4);
});

test("a devset with no room for the high cap gets a lower one, with the wanted power", () => {
  const lower = planSequential({ gain: 0.1, discordance: 0.3, maxExamples: design.cap - 1 });
  expect([lower.power, lower.cap < design.cap - 1, lower.earlyShare < design.earlyShare]).toEqual([0.8, true, true]);
});

/** The exact chances of each ending on 0/1 scores and the mean length, from one path to each count of wins and losses. */
function exactly(plan, gain, discordance) {
  const steps = [
    [1, (discordance + gain) / 2],
    [-1, (discordance - gain) / 2],
    [0, 1 - discordance],
  ];
  const chances = { above: 0, below: 0, examples: 0 };
  let alive = new Map([["0,0", { path: [], chance: 1 }]]);
  while (alive.size > 0) {
    const next = new Map();
    for (const { path, chance } of alive.values()) {
      chances.examples += chance;
      for (const [step, share] of steps) {
        const longer = [...path, step];
        const key = String([1, -1].map((sign) => longer.filter((each) => each === sign).length));
        next.set(key, { path: longer, chance: (next.get(key)?.chance ?? 0) + chance * share });
      }
    }
    alive = new Map();
    for (const [key, { path, chance }] of next) {
      const monitor = new SequentialMonitor(plan);
      for (const step of path) monitor.push(step);
      if (monitor.state === "continue") {
        if (chance > 1e-12) alive.set(key, { path, chance });
        continue;
      }
      const [low, high] = sequentialAnalysis(path, plan).difference.interval;
      const threshold = -(plan.margin ?? 0);
      chances.above += low > threshold ? chance : 0;
      chances.below += high < threshold ? chance : 0;
    }
  }
  return chances;
}

test("over all 0/1 paths, a design has its power and its error rate", () => {
  const plan = planSequential({ gain: 0.25, discordance: 0.4 });
  const [none, planned] = [0, 0.25].map((gain) => exactly(plan, gain, 0.4));
  expect(Math.max(none.above, none.below)).toBeLessThan(0.025);
  expect(planned.above).toBeGreaterThan(0.8);
  expect(none.examples).toBeLessThan(plan.fixedSize / 1.8);
});

test.each([0.1, 0.5])(
  "over all 0/1 paths at the margin, %f discordant, a gate errs under 2.5% each way",
  (discordance) => {
    const plan = planSequentialGate({ margin: 0.1, discordance: 0.2, maxExamples: 70 });
    const { above, below } = exactly(plan, -0.1, discordance);
    expect(Math.max(above, below)).toBeLessThan(0.025);
    expect(above).toBeGreaterThan(0.0005);
  },
);

test("a gate's monitor stops at the first example where the interval leaves the margin", () => {
  const grades = fc.array(fc.integer({ min: -4, max: 4 }), { minLength: 60, maxLength: 60 });
  const states = new Set();
  const agrees = fc.property(
    grades,
    fc.integer({ min: -3, max: 3 }),
    fc.integer({ min: 0, max: 10 }),
    (noise, shift, tenths) => {
      const margin = tenths / 10;
      const plan = planSequentialGate({ margin, sd: 2, range: [1, 5], maxExamples: 100 });
      const differences = noise.map((each) => Math.max(-4, Math.min(4, each / 2 + shift)));
      const shown = (size) => {
        const [low, high] = sequentialAnalysis(differences.slice(0, size), plan).difference.interval;
        return low > -margin ? "better" : high < -margin ? "worse" : "continue";
      };
      const { n, state } = sequentialAnalysis(differences, plan);
      expect([shown(n - 1), shown(n)]).toEqual(["continue", state]);
      states.add(state);
    },
  );
  fc.assert(agrees, { seed: 1, numRuns: 200 });
  expect(states.size).toBe(3);
});

test("evidence is the bettors' average wealth", () => {
  const monitor = new SequentialMonitor({ ...design, bets: [0.5, 0.25], earlyShare: 0.5 });
  for (const difference of [1, 1, 0, -1, 1, 1, 1, 1, 1]) monitor.push(difference);
  expectClose(monitor.evidence.p, 2 / 0.5 / ((1.5 ** 7 * 0.5 + 1.25 ** 7 * 0.75) / 2), 1e-12);
});

test.each([0, 0.1, 0.25, -0.3])("at a true gain of %f the analysis agrees with the monitor, and covers", (gain) => {
  const results = runs(500, gain, 1).map((differences) => {
    const monitor = new SequentialMonitor(design);
    for (const difference of differences) monitor.push(difference);
    const result = sequentialAnalysis(differences, design);
    expect([result.n, result.state]).toEqual([monitor.n, monitor.state]);
    if (result.state !== "cap") expect(result.verdict).toBe(result.state === "futile" ? "inconclusive" : result.state);
    expect(result.verdict !== "inconclusive").toBe(result.test.p <= 0.05);
    return result;
  });
  expect(share(results, ({ difference: { interval } }) => interval[0] <= gain && gain <= interval[1])).toBeGreaterThan(
    0.95,
  );
  if (gain === 0.1)
    expectClose(
      share(results, ({ verdict }) => verdict === "better"),
      0.81,
      0.05,
    );
  if (gain === 0.25) expect(share(results, ({ n }) => n < design.fixedSize / 2)).toBeGreaterThan(0.85);
});

test("a stop for futility waits for a large loss to show, unless the stored design did not", () => {
  const { lossPatience, ...earlier } = design;
  const shown = (plan) =>
    share(runs(300, -0.25, 3), (differences) => sequentialAnalysis(differences, plan).verdict === "worse");
  expect(shown(design)).toBeGreaterThan(0.6);
  expect(shown(earlier)).toBeLessThan(0.2);
});

test("the betting limit is where the wealth reaches its threshold", () => {
  const { n, difference } = sequentialAnalysis(Array(design.cap).fill(1), { ...design, bets: [0.5] });
  const [low, high] = difference.interval;
  expectClose((1 + (0.5 * (1 - low)) / (1 + low)) ** n, 2 / (0.05 * design.earlyShare), 1e-6);
  expect(high).toBe(1);
});

test("at the cap, graded scores get the ordinary test at the alpha that is left", () => {
  const graded = { ...planSequential({ gain: 0.5, sd: 1, range: [1, 5] }), futilityRisk: 1e-9 };
  const { uniform } = generator(2);
  const [a, b] = draw(2, () => draw(graded.cap, () => 2 + Math.floor(3 * uniform())));
  const result = sequentialAnalysis(
    b.map((score, i) => score - a[i]),
    graded,
  );
  const fixed = testPaired(a, b, { range: [1, 5], alpha: 0.05 * (1 - graded.earlyShare) });
  expect(result.state).toBe("cap");
  expectClose(result.difference.interval, fixed.difference.interval, 1e-12);
});

test("a design for quiet scores has room for unseen failures, and its last test allows for them", () => {
  const quiet = planSequential({ gain: 0.05, sd: 0.001, range: [0, 1] });
  // 1.05^−n / (1 − 2/n) falls below 0.05 at 63, and below the 0.015 that is left for the cap at 87.
  expect([quiet.fixedSize, quiet.cap]).toEqual([63, 87]);
  const short = sequentialAnalysis(Array(30).fill(0.05), { ...quiet, cap: 30 });
  expect(short).toMatchObject({ state: "cap", verdict: "inconclusive", heldBack: { examplesNeeded: 87 } });
});

test("unbounded scores, differences beyond the range and damaged designs are refused", () => {
  expect(() => planSequential({ gain: 1, sd: 5 })).toThrow(/range must be finite/);
  expect(() => planSequentialGate({ margin: 1, discordance: 0.2, maxExamples: 9 })).toThrow(/margin/);
  expect(() => new SequentialMonitor(design).push(2)).toThrow(/within ±1/);
  expect(() => new SequentialMonitor({ ...design, bets: [1.5] })).toThrow(/design/);
});
