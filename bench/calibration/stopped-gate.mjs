import { setImmediate as nextTurn } from "node:timers/promises";
import { devset, gateEval } from "evaldelta";
import { planSequentialGate, sequentialAnalysis, testPaired } from "evaldelta/stats";
import { asPairs, draw, passFailDifference } from "../random.mjs";
import { averages, covers, demand, percent, percents, printTable } from "./report.mjs";
import { scenarios } from "./scenarios.mjs";

const EXAMPLES = 2500;
const MARGIN = 0.02;
/** A call takes this many turns of the event loop on average, so results arrive out of order. */
const MEAN_LATENCY = 5;

export async function stoppedGate(random) {
  errorRates(random);
  await paidCalls(random);
}

function errorRates(random) {
  const passFail = (discordance) => (gain) => draw(EXAMPLES, () => passFailDifference(random, gain, discordance));
  const graded = (name) => (gain) => scenarios[name].sample(random, EXAMPLES, gain).differences;
  const cases = [
    ["0/1, 20% discordant", passFail(0.2), [-0.04, -MARGIN, 0, 0.02]],
    ["0/1, 5% discordant", passFail(0.05), [-MARGIN, 0]],
    ["Graded, five steps", graded("Graded, five steps"), [-MARGIN, 0]],
    ["Skewed: rare collapse", graded("Skewed: rare collapse"), [-MARGIN]],
  ];
  const design = planSequentialGate({ margin: MARGIN, discordance: 0.2, maxExamples: EXAMPLES });
  const outcomes = ([low, high]) => [low > -MARGIN, high < -MARGIN];
  const rows = cases.flatMap(([name, sample, gains]) =>
    gains.map((gain) => {
      const [examples, coverage, ...rates] = averages(gain === -MARGIN ? 6000 : 1000, () => {
        const differences = sample(gain);
        const { n, difference } = sequentialAnalysis(differences, design);
        const fixed = testPaired(...asPairs(differences), { range: [0, 1] }).difference;
        return [n, covers(difference.interval, gain), ...outcomes(difference.interval), ...outcomes(fixed.interval)];
      });
      if (gain === -MARGIN) demand(rates[0] <= 0.025, `at most 2.5% false passes when stopping early, ${name}`);
      const cells = [percents(rates.slice(0, 2)), percents(rates.slice(2)), percent(coverage)];
      return [name, Math.round(100 * gain), Math.round(examples), ...cells];
    }),
  );
  printTable(
    "A gate with a margin of 2 points on 2,500 examples",
    ["Scores", "True gain, points", "Mean examples", "Pass / fail %", "Without stopping", "Coverage %"],
    rows,
  );
}

/** Through the real runner, counting every call that began, also those under way at the stop. */
async function paidCalls(random) {
  const examples = devset(
    Array.from({ length: EXAMPLES }, (_, n) => ({ id: `e${n}`, n })),
    { inputs: ["n"] },
  );
  const rows = [];
  for (const [gain, discordance, runs] of [
    [-0.1, 0.2, 1000],
    [0.1, 0.2, 200],
    [-0.1, 0.3, 200],
    [0, 0, 20],
  ]) {
    let [calls, right] = [0, 0];
    for (let run = 0; run < runs; run++) {
      const [a, b] = asPairs(draw(EXAMPLES, () => passFailDifference(random, gain, discordance)));
      const latencies = draw(EXAMPLES, () => MEAN_LATENCY * random.exponential());
      const next = async ({ n }) => {
        calls++;
        for (let turn = 0; turn < latencies[n]; turn++) await nextTurn();
        return b[n];
      };
      const { gate } = await gateEval(
        { devset: examples, metrics: { correct: (_, score) => score }, versions: { next } },
        {
          baseline: Array.from(a, (correct, n) => ({ id: `e${n}`, correct })),
          margin: MARGIN,
          stopEarly: true,
          examples: 0,
        },
      );
      right += Number(gate.outcome === (gain < 0 ? "fail" : "pass"));
    }
    const saving = (EXAMPLES * runs) / calls;
    if (discordance === 0.2) demand(saving >= 8, `8 times fewer calls for a gate at a gain of ${gain}`);
    rows.push([
      100 * gain,
      100 * discordance,
      runs,
      Math.round(calls / runs),
      `${saving.toFixed(1)}x`,
      percent(right / runs),
    ]);
  }
  printTable(
    "Calls paid for by that gate, at a concurrency of 8",
    ["True gain, points", "Discordant %", "Runs", "Mean calls", "Fewer than 2,500", "Right outcome %"],
    rows,
  );
}
