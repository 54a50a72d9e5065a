import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { draw, expectClose, width } from "../support.js";
import { KINDS, rowsFor, WITH_STRAYS } from "./examples.js";

const situations = fc.record({
  seed: fc.nat(),
  n: fc.oneof(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 40, max: 200 })),
  changed: fc.constantFrom(0, 0.1, 0.5, 1),
  ofB: fc.constantFrom(0, 0.2, 0.6, 1),
  clusterSize: fc.constantFrom(1, 1, 2.5),
  alpha: fc.constantFrom(0.2, 0.05, 0.003, 1e-6),
});

/** MCC's permutation limit is 0 here, give or take a rounding error that depends on the order of the examples. */
const LIMIT_AT_ZERO = { seed: 1357476108, n: 90, changed: 0.1, ofB: 1, clusterSize: 2.5, alpha: 0.05 };

/** Equal up to rounding, where limits may be infinite. */
const rounded = (numbers) => numbers.map((x) => (Number.isFinite(x) ? expect.closeTo(x, 5) : x));

describe.each(Object.entries({ ...KINDS, strays: WITH_STRAYS }))("%s", (_, kind) => {
  const holds = (title, claim) =>
    test(title, () => {
      const property = fc.property(situations, (situation) => {
        const rows = rowsFor(kind, situation);
        const clusters = rows.map((_, i) => Math.floor(i / situation.clusterSize));
        claim(kind.measure(rows), { alpha: situation.alpha, clusters, seed: situation.seed }, rows);
      });
      fc.assert(property, { numRuns: 30, seed: 1, examples: [[LIMIT_AT_ZERO]] });
    });

  holds("the interval excludes 0 exactly when p ≤ alpha, even for an alpha next to p", (statistic, options) => {
    const { p } = statistic.compare(0, 1, options).test;
    expect(p > 0 && p <= 1).toBe(true);
    for (const alpha of [options.alpha, p * 0.999, p, p * 1.001].filter((level) => level < 1)) {
      const { difference, test, verdict } = statistic.compare(0, 1, { ...options, alpha });
      const [low, high] = difference.interval;
      expect(test.p).toBe(p);
      expect(low > 0 || high < 0).toBe(p <= alpha);
      expect(verdict).toBe(p > alpha ? "inconclusive" : difference.value > 0 ? "better" : "worse");
    }
  });

  holds("every interval holds its value and has a width", (statistic, options) => {
    for (const { value, interval } of [statistic.estimate(1, options), statistic.compare(0, 1, options).difference]) {
      expect(width(interval)).toBeGreaterThan(1e-9);
      if (value !== null) expect(interval[0] <= value + 1e-12 && value - 1e-12 <= interval[1]).toBe(true);
    }
  });

  holds("swapping the runs mirrors the result", (statistic, options) => {
    const [forth, back] = [statistic.compare(0, 1, options), statistic.compare(1, 0, options)];
    const [low, high] = forth.difference.interval;
    expect([back.test.log10P, ...back.difference.interval]).toEqual(rounded([forth.test.log10P, -high, -low]));
  });

  const figures = (statistic, options) => {
    const { test, difference } = statistic.compare(0, 1, options);
    return [test.log10P, ...difference.interval, ...statistic.estimate(0, options).interval];
  };

  holds("the order of the examples changes nothing", (statistic, options, rows) => {
    const reversed = { ...options, clusters: options.clusters.toReversed() };
    expect(figures(kind.measure(rows.toReversed()), reversed)).toEqual(rounded(figures(statistic, options)));
  });

  holds("a selection is as if the other examples had not been there", (statistic, { alpha }, rows) => {
    const kept = [...rows.keys()].filter((i) => i % 3 !== 1);
    const alone = kind.measure(kept.map((i) => rows[i]));
    expect(figures(statistic.select(kept), { alpha })).toEqual(rounded(figures(alone, { alpha })));
  });
});

describe.each(Object.entries(KINDS))("%s", (_, kind) => {
  test("identical runs leave a loss of a tenth open on twenty examples", () => {
    const statistic = kind.measure(rowsFor(kind, { n: 20, changed: 0 }));
    const { difference, test, shortfall } = statistic.compare(0, 1);
    expect([difference.value, test.p, shortfall]).toEqual([0, 1, null]);
    expect(difference.interval[0]).toBeLessThan(-0.1 * Math.max(1, statistic.value(0)));
  });

  test("a clear gain reaches the level that 5,000 comparisons need", () => {
    expect(kind.measure(rowsFor(kind, { n: 400 })).compare(0, 1, { alpha: 1e-5 }).verdict).toBe("better");
  });

  test("copies in a cluster add next to nothing, where independent examples would", () => {
    const rows = rowsFor(kind, { n: 100, ofB: 0.5 });
    const copies = kind.measure(rows.flatMap((row) => draw(9, () => row)));
    const clusters = draw(900, (_, i) => Math.floor(i / 9));
    const [once, clustered] = [kind.measure(rows).compare(0, 1), copies.compare(0, 1, { clusters })];
    expect(clustered.units).toBe(100);
    expectClose(width(clustered.difference.interval) / width(once.difference.interval), 1, 0.15);
    expect(width(copies.compare(0, 1).difference.interval)).toBeLessThan(0.7 * width(once.difference.interval));
  });

  // What repeats mean is up to a function of one's own.
  if (kind === KINDS.custom) return;

  test("repeats that agree are one example", () => {
    const rows = rowsFor(kind, { n: 60, ofB: 0.5 });
    const repeated = kind.measure(rows.map((row) => ({ ...row, b: [row.b, row.b, row.b] })));
    const [once, thrice] = [kind.measure(rows), repeated].map((statistic) => statistic.compare(0, 1).difference);
    expect(thrice.interval).toEqual(rounded(once.interval));
  });
});
