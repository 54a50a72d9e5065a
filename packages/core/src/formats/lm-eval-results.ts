import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Fields } from "../base/fields.js";
import { openInput } from "../io/input.js";
import { arrayOf, numberOf, objectOf } from "./values.js";

/** What the harness's results file says of one task. */
export interface TaskFacts {
  /** By metric, without the filter. */
  readonly higherIsBetter: Fields;
  /** How many documents were scored; undefined if the file cannot be relied on for that. */
  readonly documents: number | undefined;
  /** The harness's figures, by "metric,filter": the task's own, and those of a group of all the run's tasks. */
  readonly figures: { readonly own: Fields; readonly group: Fields };
}

/** Each task of the run that was saved in this folder at this time; none if its results file was not kept. */
export async function tasksOfRun(folder: string, time: string): Promise<Map<string, TaskFacts>> {
  // It is results_TIME.json, unless --output_path gave it another stem.
  const name = readdirSync(folder)
    .sort()
    .find((each) => each.endsWith(`_${time}.json`));
  const results = name === undefined ? {} : objectOf((await openInput(join(folder, name))).json);
  const [directions, sizes] = [objectOf(results.higher_is_better), objectOf(results["n-samples"])];
  // Groups of tasks have directions too, but no samples.
  const tasks = Object.keys("n-samples" in results ? sizes : directions);
  // The versions that first had --samples, and first named themselves, state the whole task's size even with it.
  const rulesOutSamples = !("lm_eval_version" in results) || numberOf(objectOf(results.config).limit) !== undefined;
  const figuresOf = (name: string | undefined): Fields => objectOf(objectOf(results.results)[name!]);
  const group = figuresOf(groupOfAll(objectOf(results.group_subtasks), tasks));
  return new Map(
    tasks.map((task) => {
      const wasCounted = "sample_len" in figuresOf(task);
      const documents = wasCounted || rulesOutSamples ? numberOf(objectOf(sizes[task]).effective) : undefined;
      return [
        task,
        { higherIsBetter: objectOf(directions[task]), documents, figures: { own: figuresOf(task), group } },
      ];
    }),
  );
}

/** The group that every other group and task lies in, if there is one. */
function groupOfAll(subtasks: Fields, tasks: readonly string[]): string | undefined {
  const inner = new Set(Object.values(subtasks).flatMap(arrayOf));
  const [only, ...others] = new Set([...Object.keys(subtasks), ...tasks].filter((name) => !inner.has(name)));
  return others.length === 0 ? only : undefined;
}
