export { cannotWrite, claimPath } from "./claim-path.js";
export { finishedRunAt } from "./keep.js";
export type { StoredRun } from "./stored-run.js";
export { replaceRunFile } from "./write-run.js";
