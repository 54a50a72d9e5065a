import { capitalised } from "../base/wording.js";
import { type Column, hasValue, Kind, scoreAt } from "../run/column.js";
import { likelyCandidates } from "../run/column-roles.js";
import { countGroups, rowsWhere } from "../run/groups.js";
import { textIdentity } from "../run/identity.js";
import type { Run } from "../run/run.js";

// A total may stand first, last or after each group. An example may be called "sum" too, so the numbers have to add up.

const LABELS =
  "total,totals,grand total,subtotal,sum,summary,all,overall,average,avg,mean,macro avg,accuracy,pass rate";
/** These are not checked, and go only with a total beside them. */
const COMPANIONS = "std,stdev,std dev,sd,median,min,max,count";
const MOST_TOTALS = 200;

/** A plain table without the rows that sum up the others. */
export function withoutTotalRows(run: Run): Run {
  const naming =
    run.withRole("id")[0] ?? run.withRole("input", "unknown").find(({ kinds }) => kinds.includes(Kind.text));
  if (!naming) return run;
  const labelled = labelledRows(naming);
  if (labelled.length === 0 || labelled.length > MOST_TOTALS) return run;
  // In a column of metrics or categories, "accuracy" and "sum" are what many examples are about.
  if (naming.role !== "id" && !namesRows(naming, labelled)) return run;
  const scores = likelyCandidates(run.columns);
  const others = rowsWhere(run.size, (row) => !labelled.includes(row));
  const overall = scores.map((column) => tally(column, others));
  const totals = blocksOf(labelled).filter((block, at, blocks) => {
    if (new Set(block.map((row) => naming.cells[row])).size < block.length) return false;
    const start = blocks[at - 1]?.at(-1) ?? -1;
    const group = others.filter((row) => row > start && row < block[0]!);
    const tallies = [overall, scores.map((column) => tally(column, group))];
    return block.some((row) => tallies.some((each) => sumsUp(row, scores, each)));
  });
  const dropped = new Set(totals.flat());
  return dropped.size === 0 ? run : run.select(rowsWhere(run.size, (row) => !dropped.has(row)));
}

let spellings: ReadonlySet<number> | undefined;

/** A column keeps identities and no texts, so each spelling is looked up. The first or last row may have no label. */
function labelledRows(naming: Column): number[] {
  spellings ??= new Set(`${LABELS},${COMPANIONS}`.split(",").flatMap(spellingsOf));
  const { cells, kinds } = naming;
  const rows: number[] = [];
  for (let row = 0; row < cells.length && rows.length <= MOST_TOTALS; row++) {
    const isEnd = row === 0 || row === cells.length - 1;
    if (kinds[row] === Kind.text ? spellings.has(cells[row]!) : isEnd && !hasValue(naming, row)) rows.push(row);
  }
  return rows;
}

function spellingsOf(label: string): number[] {
  return [label, `${label} score`, `${label} accuracy`]
    .flatMap((text) => [text, text.toUpperCase(), capitalised(text), text.split(" ").map(capitalised).join(" ")])
    .flatMap((text) => [text, `${text}:`, text.replaceAll(" ", "_")])
    .map((text) => textIdentity(text));
}

function namesRows({ cells }: Column, labelled: readonly number[]): boolean {
  const others = cells.filter((_, row) => !labelled.includes(row));
  return countGroups([{ cells: others }]) > 0.9 * others.length;
}

function blocksOf(rows: readonly number[]): number[][] {
  const blocks: number[][] = [];
  for (const row of rows) {
    if (blocks.at(-1)?.at(-1) === row - 1) blocks.at(-1)!.push(row);
    else blocks.push([row]);
  }
  return blocks;
}

interface Tally {
  readonly sum: number;
  readonly count: number;
  readonly lowest: number;
  readonly highest: number;
}

function tally(column: Column, rows: Uint32Array): Tally {
  let [sum, count, lowest, highest] = [0, 0, Infinity, -Infinity];
  for (const row of rows) {
    const score = scoreAt(column, row) ?? Number.NaN;
    if (Number.isNaN(score)) continue;
    sum += score;
    count++;
    lowest = Math.min(lowest, score);
    highest = Math.max(highest, score);
  }
  return { sum, count, lowest, highest };
}

/** Each of the row's scores is the sum or the mean of its column. A column of one value shows nothing either way. */
function sumsUp(row: number, scores: readonly Column[], tallies: readonly Tally[]): boolean {
  const findings = scores.flatMap((column, at) => {
    const value = scoreAt(column, row) ?? Number.NaN;
    const { sum, count, lowest, highest } = tallies[at]!;
    if (Number.isNaN(value) || count < 2 || (value === lowest && value === highest)) return [];
    const isMean = value > lowest && value < highest && roundsTo(sum / count, value, 2);
    const isPercentage = highest <= 1 && roundsTo((100 * sum) / count, value, 1);
    return isMean || (value > highest && (isPercentage || roundsTo(sum, value, 1)));
  });
  return findings.length > 0 && findings.every(Boolean);
}

/** @param fewestDecimals A number drops its trailing zeros, so 0.5 is taken for 0.50. */
function roundsTo(exact: number, written: number, fewestDecimals: number): boolean {
  const decimals = Math.max(fewestDecimals, String(written).split(".")[1]?.length ?? 0);
  // A 32-bit sum is good to about six digits.
  return Math.abs(exact - written) <= 0.5 * 10 ** -decimals + 1e-6 * Math.abs(exact);
}
