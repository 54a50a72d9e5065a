import { planSequential, sequentialAnalysis } from "evaldelta/stats";
import { draw, passFailDifference } from "../random.mjs";
import { averages, covers, demand, percent, printTable } from "./report.mjs";
import { scenarios } from "./scenarios.mjs";

const REQUIRED_SAVING = { 0: 2, 0.05: 2.6, 0.1: 8.9 };

export function earlyStopping(random) {
  const cases = [
    [
      "0/1 scores, 20% discordant",
      { discordance: 0.2 },
      (n, gain) => draw(n, () => passFailDifference(random, gain, 0.2)),
    ],
    [
      "The same with a devset of 2,500",
      { discordance: 0.2, maxExamples: 2500 },
      (n, gain) => draw(n, () => passFailDifference(random, gain, 0.2)),
    ],
    [
      "Graded scores",
      { sd: 0.35, range: [0, 1] },
      (n, gain) => scenarios["Graded, five steps"].sample(random, n, gain).differences,
    ],
  ];
  for (const [name, noise, sample] of cases) {
    const design = planSequential({ gain: 0.03, ...noise });
    const rows = [-0.1, 0, 0.03, 0.05, 0.1, 0.15].map((gain) => {
      const [examples, verdicts, futile, coverage] = averages(gain === 0 || gain === 0.03 ? 20000 : 6000, () => {
        const { n, verdict, state, difference } = sequentialAnalysis(sample(design.cap, gain), design);
        return [n, verdict !== "inconclusive", state === "futile", covers(difference.interval, gain)];
      });
      const saving = design.fixedSize / examples;
      if (gain === 0) demand(verdicts <= 0.05, `at most 5% false positives when stopping early, ${name}`);
      if (gain === 0.03) demand(verdicts >= 0.79, `the planned power when stopping early, ${name}`);
      if (noise.discordance && !noise.maxExamples && gain in REQUIRED_SAVING)
        demand(saving >= REQUIRED_SAVING[gain], `the saving at ${gain}`);
      return [
        Math.round(100 * gain),
        Math.round(examples),
        `${saving.toFixed(1)}x`,
        ...[verdicts, futile, coverage].map(percent),
      ];
    });
    printTable(
      `${name}, planned for 3 points: fixed design ${design.fixedSize}, cap ${design.cap}`,
      ["True gain, points", "Mean examples", "Fewer than fixed", "Verdicts %", "Futile %", "Coverage %"],
      rows,
    );
  }
  otherPlans(random);
  smallCaps(random);
}

/** The rule was tuned for the plan above, and has to keep its power for others. */
function otherPlans(random) {
  const plans = [
    [0.1, 0.2, 0.8, 0.05],
    [0.1, 0.5, 0.8, 0.05],
    [0.05, 0.06, 0.8, 0.05],
    [0.06, 0.2, 0.5, 0.05],
    [0.06, 0.2, 0.95, 0.05],
    [0.06, 0.2, 0.8, 0.01],
    [0.06, 0.2, 0.8, 0.2],
  ];
  const rows = plans.map(([gain, discordance, power, alpha]) => {
    const design = planSequential({ gain, discordance, power, alpha });
    const [found, falsely] = averages(6000, () =>
      [gain, 0].map((truth) => {
        const differences = draw(design.cap, () => passFailDifference(random, truth, discordance));
        const { verdict } = sequentialAnalysis(differences, design);
        return truth > 0 ? verdict === "better" : verdict !== "inconclusive";
      }),
    );
    demand(found >= power - 0.015 && falsely <= alpha, `the error rates of a plan for ${gain} at power ${power}`);
    return [100 * gain, 100 * discordance, alpha, 100 * power, percent(found), percent(falsely)];
  });
  printTable(
    "Other plans for 0/1 scores",
    ["Gain, points", "Discordant %", "α", "Wanted power %", "Power %", "False positives %"],
    rows,
  );
}

/** A devset too small for the design leaves nearly everything to the test at the cap. */
function smallCaps(random) {
  const caps = [12, 20, 30, 50, 100];
  const cells = caps.map((maxExamples) => {
    const design = planSequential({ gain: 0.05, sd: 0.3, range: [0, 1], maxExamples });
    const [verdicts] = averages(3000, (seed) => {
      const { differences } = scenarios["Skewed: rare collapse"].sample(random, design.cap, 0);
      return [sequentialAnalysis(differences, design, { seed }).verdict !== "inconclusive"];
    });
    demand(verdicts <= 0.055, `at most 5.5% false positives with a cap of ${maxExamples}`);
    return percent(verdicts);
  });
  printTable(
    "False positives % with a small cap",
    ["Differences", ...caps.map((cap) => `Cap ${cap}`)],
    [["Skewed: rare collapse", ...cells]],
  );
}
