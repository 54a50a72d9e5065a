import { readFileSync } from "node:fs";
import { report } from "./sums.mjs";

const { metrics } = JSON.parse(readFileSync("results.json", "utf8")).results.prompts[0];
const tests = metrics.testPassCount + metrics.testFailCount + metrics.testErrorCount;
report(
  ["results.json", null, metrics.testPassCount / tests],
  ["results.json", "score", metrics.score / tests],
  ["results.json", "exact", metrics.namedScores.exact / metrics.namedScoreWeights.exact],
);
