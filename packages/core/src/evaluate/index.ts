export { isSecretName, redact } from "../lm/secrets.js";
export { ADDRESS_IN, type Code, shortHash } from "./code.js";
export { type Estimate, estimateRun } from "./estimate.js";
export { runFilePath } from "./file-names.js";
export { mergeShards } from "./merge.js";
export { type EvaluationResult, RunAbortedError } from "./result.js";
export { type AnyDefinition, filesWrittenBy, runDefinition } from "./run-eval.js";
export { withOverrides } from "./settings.js";
export { setUp } from "./setup.js";
