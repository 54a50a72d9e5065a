import { gate } from "evaldelta";
import { averages, demand, percents, printTable } from "./report.mjs";

const MARGIN = 0.02;
const LARGE_LOSSES = [0.2, 0.4];
const NULL_TRIALS = 2000;
const POWER_TRIALS = 400;

export function everySlice({ uniform, normal }) {
  // Each gives A's and B's score on one example, where B is worse by `loss` on average.
  const passFail = (loss) => {
    const drawn = uniform();
    return drawn < 0.05 ? [0, 1] : drawn < 0.1 + loss ? [1, 0] : [1, 1];
  };
  const graded = (loss) => {
    const level = 0.7 + 0.1 * uniform();
    const noise = () => Math.max(-0.2, Math.min(0.2, 0.1 * normal()));
    return [level + noise(), level - loss + noise()];
  };
  const cases = [
    ["0/1", passFail, 5, 30],
    ["0/1", passFail, 5, 200],
    ["0/1", passFail, 20, 30],
    ["0/1", passFail, 20, 100],
    ["Graded", graded, 5, 30],
    ["Graded", graded, 5, 1000],
  ];
  const rows = cases.map(([name, scores, slices, size]) => {
    const run = (lossOf) => {
      const pairs = Array.from({ length: slices * size }, (_, id) => scores(lossOf(id % slices)));
      const [a, b] = [0, 1].map((side) =>
        pairs.map((pair, id) => ({ id, topic: `t${id % slices}`, score: pair[side] })),
      );
      return gate(a, b, { margin: MARGIN, by: "topic", everySlice: true, examples: 0 }).everySlice;
    };
    const [falseFailures] = averages(NULL_TRIALS, () => [run(() => MARGIN).outcome === "fail"]);
    const power = LARGE_LOSSES.flatMap((loss) =>
      averages(POWER_TRIALS, () => [
        run((slice) => (slice === 0 ? loss : 0)).slices.some(
          ({ value, outcome }) => value === "t0" && outcome === "fail",
        ),
      ]),
    );
    demand(
      falseFailures <= 0.025,
      `a false failure in at most 2.5% of gates on ${slices} slices of ${size} ${name} scores`,
    );
    return [name, slices, size, percents([falseFailures]), percents(power)];
  });
  printTable(
    "Every slice against a margin of 2 points: trials % that fail",
    ["Scores", "Slices", "Examples in each", "All at the margin", "One loses 20 / 40 points"],
    rows,
  );
}
