import fc from "fast-check";
import { expect, test } from "vitest";
import { RaceMonitor } from "../src/index.js";

function race(scores) {
  const monitor = new RaceMonitor(scores.length, scores[0].length);
  while (monitor.winner === undefined) monitor.endRound(scores);
  return monitor;
}

const passing = (from, to) => Array.from({ length: 30 }, (_, example) => Number(example >= from && example < to));
const fields = fc
  .integer({ min: 1, max: 150 })
  .chain((n) => fc.array(fc.array(fc.nat(4), { minLength: n, maxLength: n }), { minLength: 2, maxLength: 6 }))
  .map((versions) => versions.map((scores, version) => scores.map((score) => score + (version % 3) / 2)));
const holds = (property) => fc.assert(fc.property(fields, property), { seed: 1 });

// The fewest wins at which the rule of docs/methods.md drops a version, by numerical integration in SciPy.
test.each([
  [1000, 0, 7],
  [1000, 4, 15],
  [40, 0, 2],
  [40, 4, 7],
])("of %i examples, a version with %i wins in the first 30 goes at %i losses", (examples, wins, losses) => {
  const liveAfter = (lost) => {
    const monitor = new RaceMonitor(2, examples);
    monitor.endRound([passing(0, wins), passing(wins, wins + lost)]);
    return monitor.live;
  };
  expect([liveAfter(losses - 1), liveAfter(losses)]).toEqual([[0, 1], [1]]);
});

test("versions that never differ run to the end, and the first wins", () => {
  const { winner, taken, leaders } = race(Array(3).fill(Array(100).fill(0.3)));
  expect([winner, taken, leaders]).toEqual([0, [100, 100, 100], [0, 1, 2]]);
});

test("the winner has the highest total of those that lasted as long", () => {
  holds((scores) => {
    const { winner, taken } = race(scores);
    const n = Math.max(...taken);
    const totals = scores.map((own, version) => (taken[version] < n ? -1 : own.slice(0, n).reduce((a, b) => a + b)));
    expect(winner).toBe(totals.indexOf(Math.max(...totals)));
  });
});

test("neither the unit, nor an example's difficulty, nor a score that was not paid for changes a race", () => {
  holds((scores) => {
    const { winner, taken } = race(scores);
    const changed = scores.map((own, version) =>
      own.map((score, example) => (example < taken[version] ? 64 * score - 7 * example : Number.NaN)),
    );
    const again = race(changed);
    expect([again.winner, again.taken]).toEqual([winner, taken]);
  });
});

test("too few scores, and scores after the end, are refused", () => {
  expect(() => new RaceMonitor(2, 100).endRound([passing(0, 9), [1]])).toThrow(/scores\[1\] must be at least 30/);
  expect(() => race([[1], [0]]).endRound([[1], [0]])).toThrow(/race is over/);
});
