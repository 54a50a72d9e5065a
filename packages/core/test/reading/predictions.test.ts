import { describe, expect, test } from "vitest";
import { fileWith } from "../../../../test/support/files.ts";
import { compare, rank, readRun, readRuns, summarize } from "../../src/index.js";
import { csv, times } from "./support.js";

const PETS = ["cat", "dog", "eel"];
/** The first `right` of 30 predictions are right. */
const guesses = (right, [label, predicted] = ["label", "prediction"], write = (pet) => pet) =>
  times(30, (id) => ({ id, [label]: write(PETS[id % 3]), [predicted]: write(PETS[(id < right ? id : id + 1) % 3]) }));
const read = (rows) => readRun(fileWith("run.csv", csv(rows)));

describe("with no score column", () => {
  test.each([
    ["label", "prediction"],
    ["y_true", "y_pred"],
    ["Gold", "Pred"],
    ["expected", "output"],
    ["actual", "predicted"],
    ["gold", "answer"],
    ["answer", "model_output"],
  ])("%s and %s are compared by exact match, as words or as numbers", async (...names) => {
    for (const write of [(pet) => pet, (pet) => PETS.indexOf(pet), (pet) => Number(pet === "cat")]) {
      const rows = [12, 24].map((right) => guesses(right, names, write));
      const equal = rows.map((run) => run.filter((row) => row[names[0]] === row[names[1]]).length);
      expect(compare(...(await Promise.all(rows.map(read))))).toMatchObject({
        metric: "exact_match",
        computedFrom: { expected: [names[0]], predicted: [names[1]] },
        a: { passes: equal[0] },
        b: { passes: equal[1] },
        verdict: "better",
      });
    }
  });

  test("no prediction is a miss, and no label leaves the example out", () => {
    const rows = guesses(30).map((row, id) => ({
      ...row,
      ...[{ prediction: null }, { prediction: "" }, { label: null }][id],
    }));
    expect(summarize(rows)).toMatchObject({ n: 29, passes: 27, unscored: 1 });
  });

  test("case and punctuation do not count, unless they tell two classes apart", () => {
    expect(summarize(guesses(30).map((row) => ({ ...row, prediction: ` ${row.label.toUpperCase()}.` }))).passes).toBe(
      30,
    );
    const grades = times(30, (id) => ({ id, label: ["a", "A"][id % 2], prediction: "a" }));
    expect(summarize(grades).passes).toBe(15);
  });

  test("any of several right answers will do", () => {
    const rows = ["Rome", "Roma", "Oslo"].map((prediction, id) => ({ id, answers: ["Rome", "Roma"], prediction }));
    expect(summarize(rows).passes).toBe(2);
  });

  test("long texts get the choices", () => {
    const text = (id, end) => `the ferry number ${id} leaves the harbour every day at ${end}`;
    const rows = times(10, (id) => ({ id, reference: text(id, "noon"), output: text(id, id < 2 ? "noon" : "dawn") }));
    expect(() => summarize(rows)).toThrow(/long texts.*token_f1.*chrf.*bleu/);
    expect(summarize(rows, { score: "exact_match" }).passes).toBe(2);
    // Ten words are left without the leading article, and nine of them are shared.
    expect(summarize(rows, { score: "token_f1" }).value).toBeCloseTo((2 + 8 * 0.9) / 10, 12);
  });

  test("labels and predictions that are not written alike are refused", () => {
    const rows = guesses(30).map((row) => ({ ...row, prediction: `LABEL_${PETS.indexOf(row.label)}` }));
    expect(() => summarize(rows)).toThrow("never match");
  });

  test("of two predictions, neither is picked", () => {
    const rows = guesses(12).map((row) => ({ ...row, output: row.label }));
    expect(() => summarize(rows)).toThrow(/several fields could be the prediction.*"predicted"/);
  });

  test("labels that differ between the runs are refused", () => {
    const relabelled = guesses(24).map((row) => ({ ...row, label: row.prediction }));
    expect(() => compare(guesses(12), relabelled)).toThrow(/"label"/);
  });

  test("a table with a column of predictions for each version holds that many versions", async () => {
    const rows = guesses(0).map(({ id, label }) => ({
      id,
      label,
      ...Object.fromEntries([12, 18, 30].map((right) => [`model_${right}`, guesses(right)[id].prediction])),
    }));
    const file = fileWith("wide.csv", csv(rows));
    expect(rank(await readRuns(file)).versions.map(({ name, passes }) => [name, passes])).toEqual([
      ["model_30", 30],
      ["model_18", 18],
      ["model_12", 12],
    ]);
    const named = await readRuns(file, { predicted: ["model_30", "model_12"] });
    expect(compare(...named).verdict).toBe("worse");
  });
});

describe("named fields", () => {
  const [a, b] = [guesses(12, ["pet", "seen"]), guesses(24, ["kind", "heard"])];

  test("may differ between the runs", () => {
    const result = compare(a, b, { expected: ["pet", "kind"], predicted: ["seen", "heard"] });
    // Twelve disagreements, all one way.
    expect(result).toMatchObject({
      a: { passes: 12 },
      b: { passes: 24 },
      test: { p: expect.closeTo(2 / 2 ** 12, 12) },
    });
  });

  test("win over a score column", () => {
    const rows = a.map((row) => ({ ...row, score: 1 }));
    expect(summarize(rows, { expected: "pet", predicted: "seen" }).passes).toBe(12);
  });

  test("a column called exact_match wins over the computed one", () => {
    expect(
      summarize(
        guesses(12).map((row) => ({ ...row, exact_match: 1 })),
        { score: "exact_match" },
      ).passes,
    ).toBe(30);
  });

  test("one that is absent is named", () => {
    expect(() => summarize(a, { expected: "pet", predicted: "smelt" })).toThrow(/no field "smelt".*seen/);
  });

  test("an expression may compare them", () => {
    expect(summarize(a, { score: "seen == pet" })).toMatchObject({ passes: 12, lowerIsBetter: false });
    expect(summarize(a, { score: "seen != pet" })).toMatchObject({ passes: 18, lowerIsBetter: true });
    const weighted = a.map((row) => ({ ...row, concise: 1 }));
    expect(summarize(weighted, { score: "0.5*(seen == pet) + 0.5*concise" }).value).toBeCloseTo(0.7, 12);
  });
});

describe("lists", () => {
  const TOPICS = [["bill", "tech"], ["sales"], ["abuse", "tech"]];
  const tagged = (predict, write = (list) => list) =>
    times(30, (id) => ({ id, label: write(TOPICS[id % 3]), prediction: write(predict(TOPICS[id % 3])) }));
  const python = (list) => `['${list.join("', '")}']`;

  test.each([undefined, python, JSON.stringify])(
    "a predicted list has to hold every label, however it is written (%#)",
    (write) => {
      const runs = [(list) => list, (list) => list.slice(0, 1)].map((predict) => tagged(predict, write));
      expect(compare(...runs)).toMatchObject({ a: { passes: 30 }, b: { passes: 10 }, verdict: "worse" });
      expect(() => summarize(runs[0], { score: "macro_f1" })).toThrow("set_match");
    },
  );

  test.each([undefined, python, (list) => list.join("|")])(
    "where their order decides, the user chooses (%#)",
    (write) => {
      const rows = tagged((list) => list.toReversed(), write);
      expect(() => summarize(rows)).toThrow(/order.*set_match/);
      expect(["set_match", "exact_match"].map((score) => summarize(rows, { score }).passes)).toEqual([30, 10]);
    },
  );

  test("references that pandas saved as text are several references", () => {
    const references = ["it's a dry day in the hills\n", "the hills are dry today"];
    const chrf = (reference) => summarize([{ id: 1, reference, output: references[0] }], { score: "chrf" }).value;
    expect(chrf(String.raw`["it's a dry day in the hills\n", 'the hills are dry today']`)).toBe(1);
  });
});

describe("predictions that equality cannot judge", () => {
  const coded = (right) =>
    guesses(right).map((row) => ({ ...row, prediction: `LABEL_${PETS.indexOf(row.prediction)}` }));

  test.each([undefined, "macro_f1", "mcc"])("one run that is written in another way is refused, for %s", (score) => {
    expect(() => compare(coded(24), guesses(12), { score })).toThrow(/never match.*"LABEL_/);
  });

  test("exact match that was asked for is refused only if no run ever matches", () => {
    expect(compare(guesses(12), coded(24), { score: "exact_match" }).verdict).toBe("worse");
    expect(() => compare(coded(12), coded(24), { score: "exact_match" })).toThrow("never match");
  });

  test("a run that is always wrong among the classes is scored", () => {
    expect(compare(guesses(12), guesses(0)).verdict).toBe("worse");
  });

  test("a regression's numbers, and short sentences in any script, are not matched by default", () => {
    const rows = (label, prediction) =>
      times(30, (id) => ({ id, label: label(id), prediction: (id % 2 ? label : prediction)(id) }));
    expect(() =>
      summarize(
        rows(
          (id) => id % 5,
          (id) => (id % 5) + 0.2,
        ),
      ),
    ).toThrow("close without being equal");
    expect(() =>
      summarize(
        rows(
          (id) => `Zug ${id} fährt um acht`,
          (id) => `Zug ${id} geht um acht`,
        ),
      ),
    ).toThrow("long texts");
    expect(() =>
      summarize(
        rows(
          (id) => `第${id}次列车八点出发`,
          (id) => `第${id}次火车八点出发`,
        ),
      ),
    ).toThrow("long texts");
  });

  test("a judge's verdict beside a label that both runs share is not taken for the score", () => {
    const judged = (every) =>
      times(30, (id) => ({ id, human_label: id % 2 ? "pass" : "fail", verdict: id % every ? "pass" : "fail" }));
    expect(() => compare(judged(5), judged(2))).toThrow("may be a prediction");
    expect(compare(judged(5), judged(2), { expected: "human_label" })).toMatchObject({
      b: { passes: 30 },
      verdict: "better",
    });
  });
});

test.each(["0,X", "X.0E-01"])("probabilities that are written %s are found", async (form) => {
  const lines = times(20, (id) => `${id};${id % 2};${form.replace("X", 2 + 5 * (id % 2))}`);
  const run = await readRun(fileWith("p.csv", ["id;label;probability", ...lines].join("\n")));
  expect(summarize(run, { score: "auc" }).value).toBe(1);
});

test("empty predictions are counted beside the verdict", () => {
  const probabilities = times(30, (id) => ({
    id,
    label: id % 2,
    probability: id < 3 ? null : (id % 2) / 2 + id / 100,
  }));
  expect(summarize(probabilities, { score: "auc" }).warnings[0].message).toContain("no prediction for 3 examples");
  const rows = guesses(30).map((row, id) => ({ ...row, prediction: id < 4 ? null : row.prediction }));
  expect(compare(guesses(30), rows).warnings).toMatchObject([
    { message: expect.stringContaining("B has no prediction for 4 examples") },
  ]);
});
