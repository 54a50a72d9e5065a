import { readFileSync } from "node:fs";
import { report } from "./sums.mjs";

report(["results.json", null, JSON.parse(readFileSync("results.json", "utf8")).evals[0].averageScore]);
