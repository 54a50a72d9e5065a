import { InputError } from "../base/input-error.js";
import { quote } from "../base/wording.js";
import type { RunMeta } from "./meta.js";
import type { Run } from "./run.js";

// The scores of a race decided how long each version ran and which one won, so they flatter some and wrong others.
// Only the examples that were set aside are a fair sample, and only the pick and the baseline have those.

export function hasOnlyRaceScores({ race, placing, complete }: RunMeta): boolean {
  return race !== undefined && !(complete && placing?.confirmation);
}

export function unfinishedRace({ label }: Run): InputError {
  return new InputError(
    (option) => `${label} is from a race that is unfinished. Run it with ${option("resume", true)}.`,
  );
}

/** Refuses a run of a race, unless it has been narrowed to the examples that were set aside. */
export function assertFairSample(run: Run): void {
  if (!hasOnlyRaceScores(run.meta)) return;
  const { race, placing, complete, versions: [baseline] = [] } = run.meta;
  if (!complete || !placing) throw unfinishedRace(run);
  const finalists = [...new Set([baseline, placing.winner])].map((name) => quote(name)).join(" and ");
  throw new InputError((option) => {
    const remedy =
      race!.setAside > 0
        ? `Only ${finalists} ran on the examples that were set aside: use ${baseline === placing.winner ? "that run" : "those two runs"}`
        : `It picked ${quote(placing.winner)}. For a verdict, race with ${option("confirm")} above 0`;
    return `${run.label} is from a race, whose own scores decided who stayed in and so give no fair figure. ${remedy}, or run the versions without ${option("race")}.`;
  });
}
