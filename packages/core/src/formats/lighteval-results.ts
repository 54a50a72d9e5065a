import { existsSync } from "node:fs";
import { basename, resolve, sep } from "node:path";
import type { Fields } from "../base/fields.js";
import { readJsonFile } from "../io/folder.js";
import type { RunMeta, StatedFigure } from "../run/meta.js";
import { ScoreFacts } from "./score-facts.js";
import { arrayOf, numberOf, objectOf, textOf } from "./values.js";

export const DETAILS_FILE: RegExp = /^details_(.+)_(\d{4}-\d\d-\d\dT[\d.:-]+)\.parquet$/;

// lighteval's own metrics, for details that were moved away from their results file.
const RISING = /^(p?q?em|f1|mrr|extractive_match|truthfulqa_mc\d|(\w+_)?acc(_\w*)?|(\w+_)?(pass|maj|avg)@.*)$/;
const FALLING = /^edit_distance$/;

/** What is known of one version's scores, from its results file and as its details go by. */
export class RunResults {
  /** The scores in each task's file. */
  readonly #files = new Map<string, Set<string>>();

  observe(path: string, scores: Fields): void {
    if (!this.#files.has(path)) this.#files.set(path, new Set());
    for (const score in scores) this.#files.get(path)!.add(score);
  }

  meta(): Partial<RunMeta> {
    const paths = [...this.#files.keys()];
    const results = resultsBeside(paths[0]!);
    const taskOf = (path: string): string => DETAILS_FILE.exec(basename(path))?.[1] ?? "";
    const declared = Object.values(objectOf(results.config_tasks)).flatMap(directionsOf);
    const scores = new Set([...this.#files.values()].flatMap((names) => [...names]));
    const facts = new ScoreFacts();
    for (const score of scores) {
      const known = RISING.test(score) ? false : FALLING.test(score) || undefined;
      const stated = declared.flatMap(([name, rises]) => (name === score && typeof rises === "boolean" ? !rises : []));
      for (const lowerIsBetter of stated.length > 0 ? stated : [known]) facts.addDirection(score, lowerIsBetter);
    }
    const isMixed = paths.length > 1;
    const figures = objectOf(objectOf(results.results)[isMixed ? "all" : taskOf(paths[0]!)]);
    const since = isMixed ? "gives every task the same weight, whatever its size" : undefined;
    const stated = [...scores].flatMap((score): [string, StatedFigure][] => {
      const value = numberOf(figures[score]);
      return value === undefined && !isMixed ? [] : [[score, { value, since }]];
    });
    return {
      model: textOf(objectOf(results.config_general).model_name),
      scales: facts.scales(),
      opened: { headline: { stated: Object.fromEntries(stated) } },
    };
  }
}

/** details/MODEL/TIME/details_TASK_TIME.parquet goes with results/MODEL/results_TIME.json. */
function resultsBeside(details: string): Fields {
  const folders = resolve(details).split(sep).slice(0, -1);
  const at = folders.lastIndexOf("details");
  const path = [...folders.with(at, "results").slice(0, -1), `results_${folders.at(-1)}.json`].join(sep);
  return objectOf(at >= 0 && existsSync(path) && readJsonFile(path));
}

/** Each metric's name, and whether it is better when higher. A group of metrics has a list of names. */
function directionsOf(task: unknown): [unknown, unknown][] {
  const { metrics, metric } = objectOf(task);
  return arrayOf(metrics ?? metric)
    .map(objectOf)
    .flatMap(({ metric_name: name, higher_is_better: rises }): [unknown, unknown][] =>
      typeof rises === "boolean" ? [[name, rises]] : Object.entries(objectOf(rises)),
    );
}
