import { InputError } from "../base/input-error.js";
import { asText, quote, withCommas } from "../base/wording.js";
import { createRun } from "../run/create-run.js";
import type { Run } from "../run/run.js";
import type { SourceRow } from "../run/table-builder.js";

/**
 * Gives ids to the passes of runs that name only their failures. What one run failed and another does not list, that
 * other passed. The rest were passed by all, so it does not matter which is which.
 */
export function withNamedPasses(runs: readonly Run[]): readonly Run[] {
  const listing = runs.filter(({ meta }) => meta.opened?.unnamedPasses);
  if (listing.length === 0) return runs;
  const other = runs.find((run) => !listing.includes(run));
  if (other) {
    throw new InputError(
      `${listing[0]!.label} names only its failures, so it cannot be paired with ${other.label}. Give ${listing[0]!.meta.format}'s own file for each run.`,
    );
  }
  const rows = runs.map((run) => Array.from({ length: run.size }, (_, row) => run.store.get(row)));
  const categories = [...new Set(rows.flat().flatMap(({ tags }) => (tags?.category ? asText(tags.category) : [])))];
  if (categories.length > 1 && rows.every((own) => new Set(own.map(({ tags }) => tags?.category)).size === 1)) {
    throw new InputError(
      `The runs are of different categories: ${categories.map((name) => quote(name)).join(" and ")}. Give files of the same one.`,
    );
  }
  // A renamed file with no failures does not say which category it is of.
  const parts = (categories.length > 1 ? categories : [undefined]).map((category) =>
    namePasses(
      runs,
      rows.map((own) => own.filter(({ tags }) => !category || tags?.category === category)),
    ),
  );
  return runs.map(({ meta }, side) =>
    createRun(
      { ...meta, opened: { ...meta.opened, unnamedPasses: false } },
      parts.flatMap((part) => part[side]!),
    ),
  );
}

/** @param rows Each run's rows of one category; none if it lacks that. */
function namePasses(runs: readonly Run[], rows: readonly SourceRow[][]): SourceRow[][] {
  const failures = new Set(rows.flat().flatMap(({ id }) => id ?? []));
  const sizes = rows.flatMap(({ length }, side) => (length > 0 ? { length, side } : []));
  const { length: size, side: first } = sizes[0]!;
  const { category = "" } = rows[first]![0]!.tags ?? {};
  if (failures.size > size || sizes.some(({ length }) => length !== size)) {
    const each = sizes.map(({ length, side }) => `${withCommas(length)} in ${runs[side]!.label}`).join(" and ");
    throw new InputError(
      `The runs were not given the same ${category} tests (${each}, with ${withCommas(failures.size)} different failures), and their files do not name those that passed. Run each on the whole category.`,
    );
  }
  const unnamed = Array.from({ length: size - failures.size }, (_, at) => `${category} unlisted ${at + 1}`.trim());
  return rows.map((own) => {
    const pass = own.find(({ id }) => id === undefined);
    const failed = own.filter(({ id }) => id !== undefined);
    const ids = new Set(failed.map(({ id }) => id));
    const passed = pass ? [...failures, ...unnamed].filter((id) => !ids.has(id)) : [];
    return [...failed, ...passed.map((id) => ({ ...pass, id }))];
  });
}
