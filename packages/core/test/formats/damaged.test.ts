import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fileWith, folderWith, jsonl } from "../../../../test/support/files.js";
import { compare, InputError, readRun, readRuns, summarize } from "../../src/index.js";
import { bfclScores, mtJudgment } from "../support/more-tool-files.js";
import { inspectMembers, inspectSamples, LAYOUTS, sweBenchLogs } from "../support/tool-files.js";
import { zip } from "../support/zip.js";

const RUNS = { seed: 4, numRuns: Number(process.env.FUZZ_RUNS ?? 120) };

const bytesOf = (content) =>
  Buffer.from(typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content));

/**
 * Holds whatever is read from a damaged file to the healthy one. A refusal passes; any other exception fails.
 * @param mostChanged How many examples' scores or identities the damage can have touched.
 * @param mayGain Whether it can have written a passing score.
 */
async function expectNothingInvented(path, healthy, { mostChanged, mayGain }) {
  const { metric } = summarize(healthy);
  // Where only failures are named, to rename one is to fail another test and pass this one.
  if (healthy.meta.format === "BFCL" && mostChanged > 0) [mostChanged, mayGain] = [2 * mostChanged, true];
  try {
    const runs = await readRuns(path);
    for (const run of runs) expect([...run.rows()]).toHaveLength(run.size);
    for (const run of runs) {
      summarize(run);
      const { n, counts, b } = compare(healthy, run, { score: metric });
      expect(n + b.unpaired).toBeLessThanOrEqual(healthy.size + mostChanged);
      expect(counts.aHigher + counts.bHigher + b.unpaired).toBeLessThanOrEqual(mostChanged + b.errors);
      if (!mayGain) expect(counts.bHigher).toBe(0);
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

const byteEdit = fc.record({
  at: fc.nat(),
  cut: fc.constantFrom(0, 1, 1, 20, Infinity),
  insert: fc.oneof(fc.constantFrom("", '"', ",", "\n", "}", "[", "9"), fc.uint8Array({ minLength: 1, maxLength: 1 })),
});

/** Damages one file, which may lie in a folder that is read whole. */
async function damageBytes(path, file = path) {
  const bytes = readFileSync(file);
  const healthy = await readRun(path);
  // Checksums catch any change, and a file that is only cut off can have lost rows but not changed them.
  const isChecked = /\.(eval|xlsx)$/.test(file);
  const property = fc.asyncProperty(byteEdit, async ({ at, cut, insert }) => {
    const start = at % bytes.length;
    writeFileSync(file, Buffer.concat([bytes.subarray(0, start), Buffer.from(insert), bytes.subarray(start + cut)]));
    const isIntact = isChecked || (cut === Infinity && insert === "");
    // One changed byte of a dictionary changes every row that has that value.
    const mostChanged = isIntact ? 0 : file.endsWith(".parquet") ? healthy.size : cut === 20 ? 2 : 1;
    await expectNothingInvented(path, healthy, { mostChanged, mayGain: !isIntact });
  });
  await fc.assert(property, RUNS);
}

test.for(LAYOUTS)("%s's %s, cut off or with bytes changed, gives no row or score that it lacks", ([, name, content]) =>
  damageBytes(fileWith(name, bytesOf(content("1011")))),
);

test.for(["snappy.parquet", "zstd.parquet", "lighteval.parquet", "book.xlsx"])("so does %s", (name) =>
  damageBytes(fileWith(name, readFileSync(new URL(`fixtures/${name}`, import.meta.url)))),
);

test.for([
  [
    "MT-Bench's ratings",
    { "single.jsonl": jsonl([8, 1, 9, 7].map((score, id) => mtJudgment(id, 1, score))) },
    "single.jsonl",
  ],
  ["a folder of SWE-bench reports", sweBenchLogs("1011"), ""],
  [
    "a folder of BFCL's scores",
    { "BFCL_v4_a_score.json": bfclScores("1011", "a"), "BFCL_v4_b_score.json": bfclScores("10", "b") },
    "",
  ],
])("so do %s", ([, files, path]) => {
  const folder = folderWith(files);
  return damageBytes(join(folder, path), join(folder, Object.keys(files)[0]));
});

const ODD_VALUES = [
  undefined,
  null,
  true,
  0,
  -1,
  1e300,
  "",
  "text",
  [],
  [null],
  [[]],
  {},
  { toString: 0 },
  [{ toString: 0 }],
];
const valueEdits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...ODD_VALUES)), { minLength: 1, maxLength: 3 });

function withValuesReplaced(document, edits) {
  const copy = JSON.parse(JSON.stringify(document));
  const slots = (value) =>
    typeof value === "object" && value ? Object.keys(value).flatMap((key) => [[value, key], ...slots(value[key])]) : [];
  const all = slots(copy);
  for (const [at, value] of edits) {
    const [parent, key] = all[at % all.length];
    parent[key] = structuredClone(value);
  }
  return copy;
}

test.for(LAYOUTS.filter(([, name]) => /\.jsonl?$|deflate\.eval/.test(name)))(
  "%s's %s, with values of the wrong type, gives no row or score that it lacks",
  async ([, name, content]) => {
    const original = content("1011");
    const path = fileWith(name, original);
    const healthy = await readRun(path);
    const rewrite = (edits) => {
      if (name.endsWith(".eval")) {
        const members = inspectMembers(inspectSamples("1011"));
        const values = withValuesReplaced(
          members.map(([, value]) => value),
          edits,
        );
        return zip(members.map(([member], at) => [member, values[at] ?? null]));
      }
      if (typeof original !== "string") return JSON.stringify(withValuesReplaced(original, edits));
      const records = JSON.parse(original.startsWith("[") ? original : `[${original.trim().replaceAll("\n", ",")}]`);
      return withValuesReplaced(records, edits)
        .map((record) => JSON.stringify(record))
        .join("\n");
    };
    const property = fc.asyncProperty(valueEdits, (edits) => {
      writeFileSync(path, rewrite(edits));
      const mayGain = edits.some(([, value]) => value === true || value === 1e300);
      return expectNothingInvented(path, healthy, { mostChanged: edits.length, mayGain });
    });
    await fc.assert(property, RUNS);
  },
);
