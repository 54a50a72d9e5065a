// The fixtures are pandas' and pyarrow's own writing: see scripts/fixtures/containers.py.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { evaldelta, jsonReport } from "../../../../test/support/cli.js";
import { fileWith, folderWith, jsonl } from "../../../../test/support/files.js";
import { compare, gate, loadDevset, readRun, readRuns, summarize } from "../../src/index.js";
import { openInput } from "../../src/io/input.js";
import { recordsIn } from "../../src/io/records.js";
import { parquet, plainRows, split, workbook } from "../support/more-tool-files.js";
import { zip } from "../support/zip.js";

const fixture = (name) => fileURLToPath(new URL("fixtures/", import.meta.url)) + name;
const AGAINST_1100 = { n: 4, b: { mean: 0.75 }, counts: { aHigher: 1, bHigher: 2 } };
const EXAMPLES = plainRows("1011");

describe("Parquet", () => {
  test.for(["snappy", "zstd", "gzip", "brotli", "lz4"])("with %s pairs with the same rows as JSON", async (codec) => {
    const result = compare(plainRows("1100").toReversed(), await readRun(fixture(`${codec}.parquet`)));
    expect(result).toMatchObject({ ...AGAINST_1100, b: { name: codec }, pairedBy: ["id"] });
    expect(result.examples.broke).toMatchObject([{ input: "Capital of Kenya?", b: { output: "Paris" } }]);
  });

  test.for([1, 2])("pages of version %i give nested values, in order and when read again", async (version) => {
    const expected = Array.from({ length: 700 }, (_, n) => ({
      id: String(2n ** 60n + BigInt(n)),
      question: n % 7 === 0 ? null : n % 50 === 1 ? `Größe ${n}?` : `Size ${n}?`,
      topic: ["a", "b", null][n % 3],
      tags: n % 11 === 0 ? null : Array.from({ length: n % 5 }, (_, k) => `t${k}`),
      scores: n % 13 === 0 ? null : { exact: n % 2 === 0, count: -n, parts: [[n], []] },
    }));
    const { columnar } = await openInput(fixture(`nested-${version}.parquet`));
    const records = columnar.records(columnar.columns);
    expect([...recordsIn(records)]).toEqual(expected);
    for (const at of [512, 256, 600]) expect({ ...records.read(at).get(3) }).toEqual(expected[at + 3]);
  });

  test("results leave out embeddings, a devset keeps them, and a 32-bit 0.1 is 0.1", async () => {
    const run = await readRun(fixture("bulky.parquet"));
    expect(run.columns.map(({ name }) => name)).toEqual(["id", "question", "output", "correct", "graded"]);
    const exact = [0.1, 0.2, 0.7, 1].map((graded, index) => ({ id: `q${index}`, graded }));
    expect(compare(exact, run, { score: "graded" }).counts).toMatchObject({ aHigher: 0, bHigher: 0 });
    const { examples } = await loadDevset(fixture("bulky.parquet"), { inputs: ["question"] });
    expect(examples[0].embedding).toHaveLength(40);
  });

  test("a large file is read in a thread, and its rows are found again", async () => {
    const rows = (wrong) =>
      Array.from({ length: 90_000 }, (_, id) => ({
        id,
        question: `Item ${id * 7919}?`,
        noise: Math.sin(id),
        correct: id !== wrong,
      }));
    const files = { "a.parquet": parquet(rows(-1)), "b.parquet": parquet(rows(77_777).toReversed()) };
    expect(files["a.parquet"].length).toBeGreaterThan(2 ** 20);
    const report = await jsonReport(["compare", "a.parquet", "b.parquet", "--score", "correct"], {
      cwd: folderWith(files),
    });
    expect(report).toMatchObject({ n: 90_000, examples: { broke: [{ input: `Item ${77_777 * 7919}?` }] } });
  });

  test("a wrong checksum, a missing footer and data that its decoder would loop on are refused", async () => {
    const bytes = readFileSync(fixture("snappy.parquet"));
    const changed = Buffer.from(bytes.toString("latin1").replace("Kenya", "Kenyo"), "latin1");
    await expect(readRun(fileWith("a.parquet", changed))).rejects.toThrow("wrong checksum");
    await expect(readRun(fileWith("a.parquet", bytes.subarray(0, -20)))).rejects.toThrow(/a.parquet: .*cut off/);
    await expect(readRun(fixture("damaged-huffman-table.parquet"))).rejects.toThrow("damaged");
  });
});

describe("a workbook", () => {
  const book = fixture("book.xlsx");

  test("gives its first visible sheet, below a title, or the sheet that is named", async () => {
    const [first, named] = [await readRun(book), await readRun(`${book}#new`)];
    expect(compare(first, named)).toMatchObject({ ...AGAINST_1100, a: { name: "Old & slow" }, b: { name: "New" } });
    expect(summarize(await readRun(`${book}#Scratch`)).mean).toBe(0);
    expect(first.place(1)).toBe(`${book}#Old & slow, row 5`);
  });

  test("may hold versions in a sheet, where an error's cell is unscored", async () => {
    expect(compare(...(await readRuns(`${book}#Both`)))).toMatchObject({ n: 3, b: { name: "after", unscored: 1 } });
    expect(summarize(await readRun(`${book}#Both#before`)).mean).toBe(0.5);
  });

  test("does not pass a gate against its own sheet", async () => {
    const [a, b] = [await readRun(book), await readRun(`${book}#Old & slow`)];
    expect(() => gate(a, b, { margin: 0.1 })).toThrow("both the baseline and the candidate");
  });

  test("lists its sheets if the one named is not there", async () => {
    await expect(readRun(`${book}#Tuesday`)).rejects.toThrow('"Old & slow", "New", "Both"');
    await expect(loadDevset(`${book}#Tuesday`, { inputs: ["question"] })).rejects.toThrow('no sheet "Tuesday"');
  });

  test("is a devset", async () => {
    for (const path of [`${book}#New`, new URL("fixtures/book.xlsx#New", import.meta.url)]) {
      const { examples } = await loadDevset(path, { inputs: ["question"] });
      expect(examples[1]).toEqual({ ...EXAMPLES[1], correct: "0" });
    }
  });
});

test.for(["snappy.parquet", "book.xlsx#New"])("%s may hold labels", async (name) => {
  const judged = fileWith("judged.json", plainRows("1111"));
  const report = await jsonReport(["calibrate", judged, "--labels", fixture(name), "--reference", "correct"]);
  expect(report).toMatchObject({ n: 4, agreement: { count: 3 } });
});

describe("pandas' JSON", () => {
  const orientations = ["split", "records", "index", "columns", "table"];

  test.for(orientations.flatMap((orient) => [orient, `${orient}-indexed`]))(
    "%s is results and a devset",
    async (name) => {
      const path = fixture(`${name}.json`);
      expect(compare(plainRows("1100").toReversed(), await readRun(path))).toMatchObject(AGAINST_1100);
      const expected = name === "records-indexed" ? EXAMPLES.map(({ id: _, ...rest }) => rest) : EXAMPLES;
      expect((await loadDevset(path, { inputs: ["question"] })).examples).toEqual(expected);
    },
  );

  test("values has no names, so its columns are numbered and its score has no direction", async () => {
    const run = await readRun(fixture("values.json"));
    expect(summarize(run)).toMatchObject({ metric: "3", mean: 0.75, lowerIsBetter: null });
    const { examples } = await loadDevset(fixture("values.json"), { inputs: ["1"] });
    expect(examples[0][1]).toBe("Capital of Peru?");
  });

  test("a split series pairs on its index, not by position", async () => {
    const series = { name: "correct", index: ["q3", "q2", "q1", "q0"], data: [1, 1, 0, 1] };
    expect(compare(plainRows("1100"), await readRun(fileWith("b.json", series)))).toMatchObject(AGAINST_1100);
  });

  test("rows that do not fit the columns or the index are refused", async () => {
    const { columns, data } = split(EXAMPLES);
    const read = (table) => readRun(fileWith("a.json", table));
    await expect(read({ columns, data: data.with(2, ["q2", 1]) })).rejects.toThrow("item 3: expected 4 cells");
    await expect(read({ columns, data, index: [0, 1, 2] })).rejects.toThrow("4 rows, but its index has 3");
  });

  test("totals by model are no columns", async () => {
    const totals = { accuracy: { small: 0.7, large: 0.8 }, f1: { small: 0.6, large: 0.7 } };
    await expect(readRun(fileWith("a.json", totals))).rejects.toThrow("Totals cannot show");
  });
});

test.for([
  ["a Python pickle", Buffer.from("80049503000000000000005d942e", "hex")],
  ["an SQLite database", Buffer.from("SQLite format 3\0\x10\0")],
  ["an Arrow or Feather file", Buffer.from("ARROW1\0\0\0\0")],
  ["an old Excel (.xls)", Buffer.from("d0cf11e0a1b11ae100000000", "hex")],
  ["a PDF document", Buffer.from("%PDF-1.7\n")],
  ["a zip archive", zip([["results.json", EXAMPLES]])],
  ["XML. Of XML, only JUnit", '<?xml version="1.0"?><rows/>'],
  ["only Git LFS's pointer", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n"],
  ["not UTF-8", Buffer.from("\ufeffid,score\n1,1\n", "utf16le")],
  ["not UTF-8", Buffer.from("BM25,score\ncafé,1\n", "latin1")],
])("a file that is %s is named for it", async ([kind, content]) => {
  const path = fileWith("results.csv", content);
  await expect(readRun(path)).rejects.toThrow(`results.csv is ${kind}`);
  await expect(loadDevset(path, { inputs: ["question"] })).rejects.toThrow(`results.csv is ${kind}`);
});

describe("limits", () => {
  const cell = (address) => `<row r="${address.replace(/\D+/, "")}"><c r="${address}"><v>1</v></c></row>`;

  test.for([
    ["limit of 10,000,000 rows", () => fixture("too-long.parquet")],
    ["limit of 10,000,000 rows", () => fileWith("a.jsonl", "{}\n".repeat(10_000_001))],
    ["more than 50,000,000 lines", () => fileWith("a.csv.gz", gzipSync(`id,score${"\n".repeat(50_000_001)}`))],
    ["limit of 1,048,576 rows", () => fileWith("a.xlsx", workbook(cell("A1048577")))],
    ["reaches XFD9999, past the limit", () => fileWith("a.xlsx", workbook(cell("XFD9999")))],
    ["unpacks to more than the limit of 256 MB", () => fileWith("a.xlsx", workbook(cell("A1"), { size: 2 ** 29 }))],
  ])("%s", async ([message, path]) => {
    // The command, since a file this large is read in a thread that only the build has.
    const { stderr, status } = await evaldelta(["summary", path()]);
    expect({ stderr, status }).toEqual({ stderr: expect.stringContaining(message), status: 2 });
  });

  test("a long table of 300 versions is refused as that", async () => {
    const rows = Array.from({ length: 900 }, (_, at) => ({
      id: at % 3,
      model: `m${Math.floor(at / 3)}`,
      score: at % 2,
    }));
    await expect(readRuns(fileWith("a.jsonl", jsonl(rows)))).rejects.toThrow('"model" names 300 versions');
  });
});
