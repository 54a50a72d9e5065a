export { type SequentialAnalysis, sequentialAnalysis } from "./sequential/analysis.js";
export { planSequential, type SequentialDesign, type SequentialOptions } from "./sequential/design.js";
export { planSequentialGate, type SequentialGateOptions } from "./sequential/gate-design.js";
export { SequentialMonitor, type SequentialState } from "./sequential/monitor.js";
