import type { Calibration } from "./calibration.js";
import type { Comparison } from "./comparison.js";
import type { Gate } from "./gate.js";
import type { History } from "./history.js";
import type { PairwiseComparison } from "./pairwise.js";
import type { Plan } from "./plan.js";
import type { Race } from "./race.js";
import type { Ranking } from "./ranking.js";
import type { Summary } from "./summary.js";

export type Result = Comparison | Summary | Gate | Ranking | Race | Calibration | Plan | History | PairwiseComparison;
