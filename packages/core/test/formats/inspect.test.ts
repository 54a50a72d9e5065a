import { expect, test } from "vitest";
import { fileWith } from "../../../../test/support/files.js";
import { compare, readRun, summarize } from "../../src/index.js";
import { INSPECT_HEADER, inspectLog, inspectMembers, inspectSamples } from "../support/tool-files.js";
import { zip } from "../support/zip.js";

const readLog = (samples, task) => readRun(fileWith("log.json", inspectLog(samples, task)));
const readZip = (members, compression) => readRun(fileWith("log.eval", zip(members, compression)));
const scored = (...values) =>
  inspectSamples("1".repeat(values.length)).map((sample, at) => ({
    ...sample,
    scores: { grade: { value: values[at] } },
  }));

test("grades count as Inspect counts them, unless mapped", async () => {
  const run = await readLog(scored("C", "P", "I", "N"));
  expect(summarize(run).mean).toBe(0.375);
  expect(summarize(run, { map: { P: 0 } }).mean).toBe(0.25);
  expect(summarize(await readLog(scored("Yes", "false", "0.50", null)))).toMatchObject({ n: 3, mean: 0.5 });
});

test("free labels are refused until each is mapped, even one that reads as a verdict", async () => {
  const run = await readLog(scored("left", "right", "both", "both"));
  expect(() => summarize(run)).toThrow(/"left".*map: /);
  expect(() => summarize(run, { map: { both: 1, left: 0 } })).toThrow(/"right".*map: /);
  expect(summarize(run, { map: { both: 1, left: 0, right: 0 } }).mean).toBe(0.5);
});

test("among several scores, only a declared headline is taken unasked", async () => {
  const samples = scored({ tone: "C", facts: 0.5, steps: [1, 0] }, { tone: "I", facts: 1, steps: [] });
  const run = await readLog(samples);
  expect(() => summarize(run)).toThrow('"grade.tone", "grade.facts"');
  expect(summarize(run, { score: "facts" }).mean).toBe(0.75);
  expect(() => summarize(run, { score: "grade.steps" })).toThrow("several values");
  expect(summarize(await readLog(samples, { headline_metric: { scorer: "grade", score: "tone" } })).mean).toBe(0.5);
});

test("epochs are averaged, with a warning if the log reduces them otherwise", async () => {
  const samples = [...inspectSamples("11"), ...inspectSamples("10", 2)];
  const summary = summarize(await readLog(samples, { config: { epochs: 2, epochs_reducer: ["max"] } }));
  expect(summary).toMatchObject({ n: 2, rows: 4, mean: 0.75 });
  expect(summary.warnings[0].code).toBe("other-reducer");
});

test("a crashed sample fails, and a cancelled one is unscored", async () => {
  const samples = inspectSamples("111");
  Object.assign(samples[1], { scores: null, error: { message: "RuntimeError('boom')" } });
  Object.assign(samples[2], { scores: null, error: { message: "CancelledError()" } });
  expect(summarize(await readLog(samples))).toMatchObject({ n: 2, mean: 0.5, errors: 1, unscored: 1 });
});

test("ids that are positions in another order are refused, and shuffled choices are not", async () => {
  const run = await readLog(inspectSamples("10"));
  const swapped = await readLog(inspectSamples("10").map((sample) => ({ ...sample, id: 3 - sample.id })));
  expect(() => compare(run, swapped)).toThrow("Different examples share id");
  const asked = (target, choices) => readLog([{ ...inspectSamples("1")[0], target, choices }]);
  const first = await asked("A", ["Lima", "Paris"]);
  expect(compare(first, await asked("B", ["Paris", "Lima"])).n).toBe(1);
  const relabelled = await asked("B", ["Lima", "Paris"]);
  expect(() => compare(first, relabelled)).toThrow('"target"');
});

test("a long input that the summaries cut short pairs with the whole of it", async () => {
  const withInput = (input) => [{ ...inspectSamples("1")[0], input }];
  const cut = await readZip(inspectMembers(withInput(`${"🙂".repeat(5120)}...\n(content truncated)`)));
  expect(compare(await readLog(withInput("🙂".repeat(6000))), cut).n).toBe(1);
});

test("an unfinished log is read from its journal, where the last entry for a sample counts", async () => {
  const run = await readZip([
    ["_journal/start.json", { eval: INSPECT_HEADER.eval }],
    ["_journal/summaries/10.json", inspectSamples("1")],
    ["_journal/summaries/9.json", inspectSamples("010")],
  ]);
  expect(summarize(run)).toMatchObject({ n: 3, passes: 2, complete: false });
});

test("of members that share a name, the last counts", async () => {
  const run = await readZip([...inspectMembers(inspectSamples("00")), ...inspectMembers(inspectSamples("11"))]);
  expect(summarize(run).mean).toBe(1);
});

test("early logs get their metadata from the samples", async () => {
  const members = inspectMembers(inspectSamples("1011"));
  members[1][1] = members[1][1].map(({ metadata: _, ...summary }) => summary);
  expect(summarize(await readZip(members), { cluster: "half" }).clusters).toBe(2);
});

test("a member packed by the zstd program is read", async () => {
  const members = inspectMembers(inspectSamples("10"));
  // INSPECT_HEADER as JSON, through `zstd -c`.
  const packed =
    "KLUv/QRYDQIAUkQOFqAlzQHn+FYB/7WPFEL1vzWY8eT/JQLnjFikwxGraTwiQB4LxcpCUDYNaOWGxhrc4/bMSqdbsrKbAQClXcqxRD7o";
  members[0].push({ packed: Buffer.from(packed, "base64") });
  expect((await readZip(members, "zstd")).meta).toMatchObject({ model: "acme/small", complete: true });
});

test.for(["deflate", "zstd"])(
  "%s members past the size limit, or past their stated size, are refused",
  async (kind) => {
    const stating = (size) => [
      ["header.json", INSPECT_HEADER],
      ["summaries.json", inspectSamples("1"), { size }],
    ];
    await expect(readZip(stating(2 ** 30), kind)).rejects.toThrow(/summaries.json.*damaged/);
    const header = ["header.json", INSPECT_HEADER, { size: 2 ** 30 }];
    await expect(readZip([header], kind)).rejects.toThrow(/header.json.*limit of 256 MB/);
    await expect(readZip(stating(10), kind)).rejects.toThrow(/summaries.json.*damaged/);
  },
);

// The expected values below follow scorer/_model.py, ModelUsage and EvalResults in Inspect 0.3.299.
const withScores = (values) => [
  {
    ...inspectSamples("1")[0],
    scores: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }])),
  },
];

test("built-in scorers have a direction under their own names, and grades rise", async () => {
  const scorers = [{ name: "f1" }, { name: "f1" }, { name: "perplexity" }, { name: "includes", score_name: "leaked" }];
  const values = { f1: 0.5, f11: 0.5, perplexity: 2, leaked: "C", mine: "P" };
  const { meta } = await readLog(withScores(values), { scorers });
  const higher = { lowerIsBetter: false };
  expect(meta.scales).toEqual({ f1: higher, f11: higher, perplexity: { lowerIsBetter: true } });
  expect(meta.scoresRise).toBe(true);
  expect((await readLog(withScores({ ...values, mine: 0.5 }), { scorers })).meta.scoresRise).toBe(false);
});

test.for([
  ["model_graded_qa", {}, {}, "acme/small"],
  ["model_graded_qa", {}, { grader: { model: "acme/large" } }, "acme/large"],
  ["model_graded_qa", { model_role: null }, { grader: { model: "acme/large" } }, "acme/small"],
  ["model_graded_qa", { model_role: { name: "critic" } }, { critic: [{ model: "z" }, { model: "y" }] }, "y, z"],
  ["model_graded_fact", { model: { model: "acme/own" } }, { grader: { model: "acme/large" } }, "acme/own"],
  ["match", {}, { grader: { model: "acme/large" } }, undefined],
  ["mine", { judge_model: "acme/own" }, {}, "acme/own"],
  ["mine", {}, { grader: { model: "acme/large" }, attacker: { model: "z" } }, "acme/large"],
  ["mine", {}, {}, undefined],
])("%s with the options %j and the roles %j is judged by %s", async ([name, options, model_roles, judge]) => {
  const { meta } = await readLog(withScores({ [name]: "C" }), { scorers: [{ name, options }], model_roles });
  expect(meta.scales[name]?.judge).toBe(judge);
});

test.for([
  [{ input_tokens: 5, input_tokens_cache_read: 90, input_tokens_cache_write: 3, output_tokens: 2, total_tokens: 100 }],
  [{ input_tokens: 5, input_tokens_cache_read: 90, input_tokens_cache_write: 3, output_tokens: 2 }],
  [{ input_tokens: 98, input_tokens_cache_read: 90, output_tokens: 2, reasoning_tokens: 1, total_tokens: 100 }],
])("cached tokens count once in %j", async ([usage]) => {
  const run = await readLog([{ ...inspectSamples("1")[0], model_usage: { "acme/small": usage } }]);
  expect(summarize(run, { score: "tokens" }).mean).toBe(100);
});

test.for([
  ["a limit", { sample_ids: [1, 2, 3] }, { total_samples: 6 }, [3, 2]],
  ["no list of ids", {}, { total_samples: 6 }, [3, 2]],
  ["early stopping", { sample_ids: [1, 2, 3] }, { total_samples: 6, early_stopping: {} }, [undefined, undefined]],
])("the planned size of a log with %s", async ([, dataset, results, planned]) => {
  const log = inspectLog(inspectSamples("1"), { dataset: { samples: 100, ...dataset }, config: { epochs: 2 } });
  const { meta } = await readRun(fileWith("log.json", { ...log, results }));
  expect([meta.devset.size, meta.repeats]).toEqual(planned);
});

test("an archive whose dataset repeats an id is refused", async () => {
  const members = inspectMembers(inspectSamples("1"));
  members[0][1] = { ...INSPECT_HEADER, eval: { dataset: { sample_ids: [1, 1] } } };
  await expect(readZip(members)).rejects.toThrow("share an id");
});

test.for(["deflate", "zstd"])(
  "%s summaries that are too large for memory are read from a temporary file",
  async (kind) => {
    const [header, [name, summaries], ...samples] = inspectMembers(inspectSamples("1011"));
    const padded = Buffer.from(JSON.stringify(summaries).replace("},{", `},${" ".repeat(5 * 2 ** 20)}{`));
    expect(summarize(await readZip([header, [name, padded], ...samples], kind))).toMatchObject({ n: 4, mean: 0.75 });
  },
);
