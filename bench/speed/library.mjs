// Times one library call. Those that print their own time leave out start-up and making the input.
import { readFileSync } from "node:fs";
import { compare, devset, evaluate, exactMatch, history, readRun } from "evaldelta";
import { scores } from "./scores.mjs";
import { classify, examples } from "./task.mjs";

function timed(call) {
  const start = performance.now();
  call();
  console.log("seconds:", (performance.now() - start) / 1000);
}

const pair = (n, kind, seed) => [0, 1].map((version) => scores(kind, Number(n), version, Number(seed)));

const CALLS = {
  files: async (...paths) => compare(...(await Promise.all(paths.map((path) => readRun(path))))),
  history,
  evaluate: (n, runFile) =>
    evaluate(classify, {
      devset: devset(examples(Number(n)), { inputs: ["question"] }),
      metric: exactMatch(),
      runFile,
      overwrite: true,
    }),
  compare(...input) {
    const [a, b] = pair(...input).map((values) => Array.from(values, (score, index) => ({ id: `ex-${index}`, score })));
    timed(() => compare(a, b));
  },
  async comparePaired(...input) {
    const { comparePaired } = await import("evaldelta/stats");
    const [a, b] = pair(...input);
    timed(() => comparePaired(a, b, { range: [0, 1] }));
  },
  async bootstrapMean(path) {
    const { bootstrapMean } = await import("evaldelta/stats");
    const values = readFileSync(path, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).score);
    const options = { method: "percentile", resamples: 9999 };
    bootstrapMean(values.slice(0, 1000), options);
    timed(() => bootstrapMean(values, options));
  },
};

const [call, ...args] = process.argv.slice(2);
await CALLS[call](...args);
