export { doubtfulRows } from "../pairing/cut-off.js";
export type { Finding, Reading, Scale } from "../pairing/reading.js";
export type { EarlyStopping, Warning } from "../run/meta.js";
export type { Calibration, Figure, Rate } from "./calibration.js";
export type { Comparison } from "./comparison.js";
export type { Confusions, ErrorAnalysis, ErrorGroups, Lead } from "./error-analysis.js";
export type { Gate, GateCheck, GateOutcome, LimitCheck, MustPassCheck, NewExamples, SliceCheck } from "./gate.js";
export { conditionsOf, shownComparison } from "./gate.js";
export type { History, PastRun, Trend, VersionHistory } from "./history.js";
export type {
  Limits,
  Outcome,
  Provenance,
  SampleSize,
  ScoreSummary,
  Subject,
  Verdict,
} from "./parts.js";
export type { Plan, RepeatAdvice, RunDesign } from "./plan.js";
export type { Preferences } from "./preference.js";
export type { RankedVersion, Ranking } from "./ranking.js";
export type { Result } from "./result.js";
export type { AdjustedDifference, ComparedClass, ComparedSlice, JudgeCorrection, Repeats, Slice } from "./sections.js";
export { currentResult } from "./stored-result.js";
export type { Summary } from "./summary.js";
