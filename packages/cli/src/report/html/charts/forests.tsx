import type { Comparison, Ranking, ScoreSummary, Slice, Subject } from "@evaldelta/core/results";
import type { JSX } from "preact";
import { gainAndLoss } from "../../direction-words.js";
import { percentage } from "../../numbers.js";
import { lossesFirst } from "../../slices.js";
import { plain } from "../block-view.js";
import { chartLabel, differenceLabel } from "./figure.js";
import { Forest } from "./forest.js";

function symbolKey(subject: Subject): string {
  const [gain, loss] = gainAndLoss(subject);
  return `A diamond is shown to be ${gain}, a square ${loss}, and a circle is undecided.`;
}

interface ScoreProps {
  readonly title?: string;
  readonly subject: Pick<Subject, "metric" | "range" | "unit" | "alpha">;
  readonly runs: readonly Pick<ScoreSummary, "name" | "value" | "interval">[];
}

export function ScoreForest({ title, subject, runs }: ScoreProps): JSX.Element {
  const meaning = `dot is the measured score, and the bar is where the true one likely lies (${percentage(1 - subject.alpha)} interval).`;
  return (
    <Forest
      title={title}
      caption={
        runs.length > 1 ? `Each ${meaning} Bars that overlap do not show that the scores are alike.` : `The ${meaning}`
      }
      subject={subject}
      kind="score"
      label={chartLabel(subject.metric, 40)}
      rows={runs}
    />
  );
}

export function sliceName({ field, value }: Slice): string {
  return `${field}: ${value ?? "(missing)"}`;
}

export function SliceForest({ comparison }: { comparison: Comparison }): JSX.Element {
  const slices = lossesFirst(comparison.slices, comparison.lowerIsBetter);
  return (
    <Forest
      title="The difference in each slice"
      caption={`Intervals are widened for the number of slices. ${symbolKey(comparison)}`}
      subject={comparison}
      kind="difference"
      label={differenceLabel(comparison)}
      rows={slices.map((slice) => ({ ...slice.difference, name: sliceName(slice), verdict: slice.verdict }))}
    />
  );
}

export function RankForest({ ranking }: { ranking: Ranking }): JSX.Element {
  const { versions, baseline } = ranking;
  const reference = baseline === null ? "top version" : "baseline";
  return (
    <Forest
      caption={`Each version against ${plain(baseline ?? versions[0]!.name)}, on the same examples. Only a bar that is clear of zero shows a difference. ${symbolKey(ranking)}`}
      subject={ranking}
      kind="difference"
      label={differenceLabel(ranking, `Difference from the ${reference}`)}
      rows={versions.map(({ name, versus }) => ({
        name,
        value: 0,
        interval: null,
        ...versus?.difference,
        verdict: versus?.verdict,
      }))}
    />
  );
}
