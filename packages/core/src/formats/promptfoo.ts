import type { Fields } from "../base/fields.js";
import { asText } from "../base/wording.js";
import { orderedRecords } from "../io/combine-records.js";
import type { Input } from "../io/input.js";
import { isObject, itemsOf } from "../io/json-document.js";
import { headOf } from "../io/records.js";
import type { FileRows, Format } from "./format.js";
import { columnOf, type PromptfooResult, promptfooRows, withoutReason } from "./promptfoo-rows.js";
import { arrayOf, eachOf, firstOf, hasFields, numberOf, objectOf, requireFields, textOf } from "./values.js";

const ASSERTION_FAILED = 1;
const ERRORED = 2;

/** promptfoo's JSON, with or without its outer wrapper, and its JSONL. */
export const promptfoo: Format = {
  name: "promptfoo",
  read({ json, records, kind }: Input): FileRows | undefined {
    const outer = objectOf(json);
    const summary = isObject(outer.results) ? outer.results : outer;
    const results = records ?? itemsOf(summary.results);
    const first = results && headOf(results, 1)[0];
    const isListed = hasFields(first, "success") && ("vars" in first || "testCase" in first) && kind !== "table";
    if (isListed && "promptIdx" in first) return promptfooRows(results!, listedResult);
    // Before version 3, only the table tells apart two systems with the same provider and label.
    const { head, body } = objectOf(summary.table);
    const firstRow = firstOf(body);
    // The very first tables held no outcomes, only what was printed.
    const hasOnlyTexts = typeof arrayOf(objectOf(firstRow).outputs)[0] === "string";
    if (hasFields(head, "prompts", "vars") && hasFields(firstRow, "outputs") && !hasOnlyTexts) {
      const columns = [...eachOf(head.prompts)].map(columnOf);
      return promptfooRows(orderedRecords(itemsOf(body)!), (row) => tableResults(row, columns, arrayOf(head.vars)));
    }
    const namesSystem = isListed && isObject(first.prompt) && ("provider" in first || "display" in first.prompt);
    return namesSystem ? promptfooRows(results!, listedResult) : undefined;
  },
};

function listedResult(record: unknown): PromptfooResult[] {
  const result = requireFields(record, "success");
  const { id, label: providerLabel } = objectOf(result.provider);
  const provider = asText(providerLabel || id || result.provider);
  const { label } = columnOf(result.prompt);
  const test = objectOf(result.testCase);
  const response = objectOf(result.response);
  // `error` is also set by a failed assertion.
  const errored =
    result.failureReason === ERRORED ||
    (result.failureReason !== ASSERTION_FAILED && result.error && !result.gradingResult && !response.output);
  return [
    {
      // The label keeps apart two evals that were written to one file.
      system: `${asText(result.promptIdx ?? [provider])} ${label}`,
      provider,
      label,
      vars: objectOf(test.vars ?? result.vars),
      description: test.description ?? result.description,
      test,
      position: result.repeatGroupId ?? result.testIdx,
      repeat: numberOf(result.repeatIndex),
      outcome: {
        success: result.success,
        score: result.score,
        namedScores: result.namedScores,
        grading: result.gradingResult,
        output: response.output,
        reason: objectOf(result.gradingResult).reason,
        error: errored ? asText(result.error) : undefined,
      },
      call: result,
      response,
    },
  ];
}

function tableResults(
  { record, order }: { record: unknown; order: number },
  columns: readonly ReturnType<typeof columnOf>[],
  varNames: readonly unknown[],
): PromptfooResult[] {
  const row = requireFields(record, "outputs");
  const test = objectOf(row.test);
  const vars: Fields = isObject(test.vars)
    ? test.vars
    : Object.fromEntries(varNames.map((name, at) => [asText(name), arrayOf(row.vars)[at]]));
  const description = test.description ?? row.description;
  return columns.flatMap(({ provider, label }, at) => {
    const cell = arrayOf(row.outputs)[at];
    if (cell === undefined || cell === null) return [];
    const output = requireFields(cell, "pass");
    const text = asText(output.text);
    // Version 1 has no grading results, and there a failed assertion is its reason, a rule and the output.
    const readsAsError = /^\w*Error\b/.test(text) || withoutReason(text) === text;
    const errored = output.failureReason === ERRORED || (!output.pass && !output.gradingResult && readsAsError);
    return {
      system: String(at),
      provider,
      label,
      vars,
      description,
      test,
      position: order,
      outcome: {
        success: output.pass,
        score: output.score,
        namedScores: output.namedScores,
        grading: output.gradingResult,
        output: output.pass ? text : withoutReason(text),
        reason: objectOf(output.gradingResult).reason,
        error: errored ? (textOf(output.error) ?? text) : undefined,
      },
      call: output,
      response: output,
    };
  });
}
