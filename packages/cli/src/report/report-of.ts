import type { Answer } from "@evaldelta/core/questions";
import type { Result } from "@evaldelta/core/results";
import type { Report } from "./blocks.js";
import { calibrationReport } from "./calibration.js";
import { comparisonReport } from "./comparison.js";
import { gateReport } from "./gate.js";
import { historyReport } from "./history.js";
import { pairwiseReport } from "./pairwise.js";
import { planReport } from "./plan.js";
import { raceReport } from "./race.js";
import { rankingReport } from "./ranking.js";
import { summaryReport } from "./summary.js";

export function reportOf({ result, origin }: Answer): Report {
  return { ...worded(result), origin };
}

function worded(result: Result): Report {
  switch (result.kind) {
    case "comparison":
      return comparisonReport(result);
    case "summary":
      return summaryReport(result);
    case "gate":
      return gateReport(result);
    case "ranking":
      return rankingReport(result);
    case "race":
      return raceReport(result);
    case "calibration":
      return calibrationReport(result);
    case "plan":
      return planReport(result);
    case "history":
      return historyReport(result);
    case "pairwise":
      return pairwiseReport(result);
  }
}
