import type { Fields } from "../base/fields.js";
import { asText } from "../base/wording.js";
import type { RunMeta, StatedFigure } from "../run/meta.js";
import { ScoreFacts } from "./score-facts.js";
import { arrayOf, numberOf, objectOf, textOf } from "./values.js";

/** One score of a log, as its samples show it. */
export interface SeenScore {
  /** The key in a sample's `scores`. A dictionary there gives several scores. */
  readonly key: string;
  onlyGrades: boolean;
}

interface Scorer {
  readonly name: string;
  readonly options: Fields;
}

// Inspect's own scorers.
const BY_RULE = /^(match|includes|pattern|answer|choice|exact|f1|math)$/;
const BY_MODEL = /^model_graded_(qa|fact)$/;
/** These give a negative log-likelihood. */
const BY_LIKELIHOOD = /^(target_)?perplexity$/;
// How other scorers' options, and roles, name a grader.
const GRADER = /^(grader|judge|scorer)(_models?)?$|^models?$/;

/** What a log's header and samples say of the direction and the judge of each score. */
export function inspectScales(
  log: Fields,
  seen: ReadonlyMap<string, SeenScore>,
): Pick<RunMeta, "scales" | "scoresRise"> {
  const scorers = scorersOf(log);
  const facts = new ScoreFacts();
  let scoresRise = true;
  for (const [score, { key, onlyGrades }] of seen) {
    const scorer = scorers.get(key) ?? { name: "", options: {} };
    const rises = BY_RULE.test(scorer.name) || BY_MODEL.test(scorer.name);
    if (BY_LIKELIHOOD.test(scorer.name)) facts.addDirection(score, true);
    // Under a name of the user's, such as "jailbroken", a match may be bad news.
    else if (rises && key.startsWith(scorer.name) && /^\d*$/.test(key.slice(scorer.name.length)))
      facts.addDirection(score, false);
    else scoresRise &&= rises || onlyGrades;
    for (const model of gradersOf(scorer, objectOf(log.eval))) facts.addJudge(score, model);
  }
  return { scales: facts.scales(), scoresRise };
}

/** The accuracy or mean that the log gives for each score. */
export function statedFigures(log: Fields): Record<string, StatedFigure> {
  const figures = arrayOf(objectOf(log.results).scores)
    .map(objectOf)
    .filter(({ reducer }) => (reducer ?? "mean") === "mean")
    .flatMap(({ name, scorer = name, metrics }): [string, StatedFigure][] => {
      const { accuracy, mean } = objectOf(metrics);
      const value = numberOf(objectOf(accuracy ?? mean).value);
      return value === undefined ? [] : [[[...new Set([scorer, name].map(asText))].join("."), { value }]];
    });
  return Object.fromEntries(figures);
}

/** Each scorer, by the key of its scores. */
function scorersOf(log: Fields): Map<string, Scorer> {
  const scorers = new Map<string, Scorer>();
  for (const { name, score_name, options } of arrayOf(objectOf(log.eval).scorers).map(objectOf)) {
    // A package's scorers are logged as PACKAGE/NAME, and a second use of a name is numbered.
    const short = asText(name).split("/").at(-1)!;
    let key = textOf(score_name) ?? short;
    for (let times = 1; scorers.has(key); times++) key = `${short}${times}`;
    scorers.set(key, { name: asText(name), options: objectOf(options) });
  }
  // Early logs describe their scorers only among the results.
  for (const { scorer, params } of arrayOf(objectOf(log.results).scores).map(objectOf)) {
    const name = asText(scorer);
    if (!scorers.has(name)) scorers.set(name, { name, options: objectOf(params) });
  }
  return scorers;
}

function gradersOf({ name, options }: Scorer, task: Fields): string[] {
  if (BY_RULE.test(name) || BY_LIKELIHOOD.test(name)) return [];
  const gradersIn = (fields: Fields): string[] =>
    Object.keys(fields).flatMap((key) => (GRADER.test(key) ? modelsOf(fields[key]) : []));
  const given = gradersIn(options);
  if (given.length > 0) return given;
  const roles = objectOf(task.model_roles);
  const { model_role: role = BY_MODEL.test(name) ? "grader" : undefined } = options;
  const bound = role === undefined ? gradersIn(roles) : modelsOf(roles[asText(objectOf(role).name ?? role)]);
  // Given no grader, Inspect has the model grade itself.
  return bound.length === 0 && BY_MODEL.test(name) ? modelsOf(task.model) : bound;
}

/** A model is logged as its name or with its settings, and a panel as a list of those. */
function modelsOf(value: unknown): string[] {
  return [value]
    .flat()
    .map((each) => objectOf(each).model ?? each)
    .filter((name) => typeof name === "string");
}
