// Each case writes its inputs and returns what to time: `ours` and, where there is one, a `baseline`.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { writeVersions } from "./inputs.mjs";
import { TOOLS } from "./layouts.mjs";
import { KINDS } from "./scores.mjs";
import { writePredictions } from "./statistic-inputs.mjs";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const node = (...args) => [process.execPath, ...args.map(String)];
const python = (script, ...args) => ["python3", here(`baselines/${script}`), ...args.map(String)];
// A gate may be inconclusive.
const evaldelta = (...args) => ({ command: node(here("../../dist/bin.js"), ...args), statuses: [0, 3] });
const parsing = (files) => ({ name: "read and parse", command: node(here("baselines/read-and-parse.cjs"), ...files) });
const bareNode = { name: "Node's start", command: node(here("baselines/empty.cjs")) };
const library = (call, ...args) => ({ command: node(here("library.mjs"), call, ...args) });

/** A command on freshly written files, against the cost of just parsing them. */
function onFiles(name, [command, ...flags], layout, kind, versions) {
  return {
    name,
    prepare(input) {
      const files = writeVersions(input, layout, kind, versions);
      return { ours: evaldelta(command, ...files, ...flags), baseline: parsing(files) };
    },
  };
}

const reading = [
  onFiles("compare, two numbers", ["compare"], "two numbers"),
  ...KINDS.map((kind) => onFiles(`compare, ${kind}`, ["compare"], "JSONL", kind)),
  ...["id and score", "no ids", "JSON", "CSV", "run file", "long JSONL"].map((layout) =>
    onFiles(`compare, ${layout}`, ["compare"], layout, "continuous"),
  ),
  {
    name: "compare, long JSON",
    // At a gigabyte it is past Node's limit on strings, so the baseline parses the same rows as lines.
    prepare: (input) => ({
      ours: evaldelta("compare", ...writeVersions(input, "long JSON", "continuous")),
      baseline: parsing(writeVersions(input, "long JSONL", "continuous")),
    }),
  },
  {
    name: "compare, gzip",
    prepare(input) {
      const files = writeVersions(input, "JSONL");
      for (const file of files) writeFileSync(`${file}.gz`, gzipSync(readFileSync(file), { level: 1 }));
      return { ours: evaldelta("compare", ...files.map((file) => `${file}.gz`)), baseline: parsing(files) };
    },
  },
  ...["snappy", "zstd"].map((compression) => ({
    name: `compare, Parquet (${compression})`,
    prepare(input) {
      const files = writeVersions(input, "JSONL");
      const [program, ...script] = python("../to_parquet.py", compression);
      execFileSync(program, [...script, ...files]);
      return {
        ours: evaldelta("compare", ...files.map((file) => `${file}.parquet`)),
        baseline: { name: "the same in JSONL", ...evaldelta("compare", ...files) },
      };
    },
  })),
  ...Object.keys(TOOLS).map((tool) => onFiles(`compare, ${tool}`, ["compare"], tool)),
  {
    name: "compare, Inspect .eval",
    prepare(input) {
      const files = writeVersions(input, "Inspect JSON");
      const [program, ...script] = python("../inspect_archive.py");
      execFileSync(program, [...script, ...files]);
      return { ours: evaldelta("compare", ...files.map((file) => `${file}.eval`)), baseline: parsing(files) };
    },
  },
];

const features = [
  onFiles("compare, repeats", ["compare"], "repeats"),
  onFiles("compare --cluster", ["compare", "--cluster", "passage"], "tagged"),
  onFiles("compare --by", ["compare", "--by", "topic"], "tagged"),
  onFiles("compare --strict", ["compare", "--strict"], "JSONL", "continuous"),
  onFiles("compare, expression", ["compare", "--score", "0.9*f1 - latency/10000"], "run file", "continuous"),
  ...["json", "markdown", "html"].map((format) =>
    onFiles(`compare --format ${format}`, ["compare", "--format", format], "JSONL"),
  ),
  onFiles("summary", ["summary"], "JSONL", "0/1", 1),
  onFiles("gate", ["gate", "--margin", "2%"], "JSONL"),
  ...KINDS.map((kind) => onFiles(`rank 20, ${kind}`, ["rank"], "id and score", kind, 20)),
  ...KINDS.map((kind) => ({ ...onFiles(`rank 100, ${kind}`, ["rank"], "id and score", kind, 100), sizes: [1000] })),
  onFiles("calibrate", ["calibrate", "--score", "score", "--reference", "human"], "labelled", "0/1", 1),
  onFiles("plan from runs", ["plan", "--gain", "0.1%"], "JSONL"),
  ...[
    ["--discordance", "20%"],
    ["--sd", "0.3"],
  ].map((noise) => ({
    name: `plan 0.1 points, ${noise[0]}`,
    sizes: [0],
    prepare: () => ({ ours: evaldelta("plan", "--gain", "0.1%", ...noise), baseline: bareNode }),
  })),
  {
    name: "init",
    sizes: [0],
    prepare({ folder }) {
      const file = join(folder, "new.eval.ts");
      return { ours: { ...evaldelta("init", file), before: () => rmSync(file, { force: true }) }, baseline: bareNode };
    },
  },
];

/** `run` on the benchmark's eval file, with an empty output folder and cache each time. */
function running({ folder, n }, env, ...flags) {
  const out = join(folder, "out");
  return {
    ...evaldelta("run", here("bench.eval.mjs"), "--out", out, ...flags),
    env: { EXAMPLES: n, EVALDELTA_CACHE_DIR: join(out, "cache"), ...env },
    before: () => rmSync(out, { recursive: true, force: true }),
  };
}
const limitLoop = (folder, rows) => ({
  name: "p-limit loop",
  command: node(here("baselines/limit-loop.mjs"), rows, join(folder, "rows.jsonl")),
});

const EVALUATOR_SIZES = [100, 10_000, 100_000, 1_000_000];

const evaluating = [
  {
    name: "run, in process",
    sizes: EVALUATOR_SIZES,
    prepare: (input) => ({ ours: running({ ...input, n: input.n / 2 }), baseline: limitLoop(input.folder, input.n) }),
  },
  {
    name: "run, loopback model (CPU)",
    sizes: [100, 4000],
    figure: "cpu",
    prepare: (input) => ({
      ours: running({ ...input, n: input.n / 2 }, { MODEL_URL: input.modelUrl }),
      baseline: { name: "fetch loop", command: node(here("baselines/fetch-loop.mjs"), input.n, input.modelUrl) },
    }),
  },
  ...["openai", "openai, streamed", "Anthropic", "AI SDK"].map((client) => ({
    name: `tracked ${client} (CPU)`,
    sizes: [4000],
    figure: "cpu",
    prepare({ folder, n, modelUrl }) {
      const loop = (...rest) => node(here("client-loop.mjs"), client, n, modelUrl, ...rest);
      const cache = join(folder, "cache");
      const before = () => rmSync(cache, { recursive: true, force: true });
      return {
        ours: { command: loop("tracked"), env: { EVALDELTA_CACHE_DIR: cache }, before },
        baseline: { name: "untracked", command: loop() },
      };
    },
  })),
  {
    name: "merge 2 shards",
    prepare({ folder, n }) {
      const shards = [1, 2].map((shard) => {
        const out = runOnce({ folder: join(folder, `${shard}`), n }, { ONLY_A: 1 }, "--shard", `${shard}/2`);
        return join(out, `a.shard-${shard}-of-2.jsonl`);
      });
      const out = join(folder, "merged");
      const before = () => rmSync(out, { recursive: true, force: true });
      return { ours: { ...evaldelta("merge", ...shards, "--out", out), before }, baseline: parsing(shards) };
    },
  },
];

/** The folder that one run of the benchmark's eval file leaves. */
function runOnce(input, env, ...flags) {
  const { command, env: own } = running(input, env, ...flags);
  execFileSync(command[0], command.slice(1), { env: { ...process.env, ...own }, stdio: "ignore" });
  return join(input.folder, "out");
}

/** A job that starts each time from a fresh copy of those runs. */
function onStoredRuns(input, jobOn) {
  const stored = runOnce(input);
  const copy = join(input.folder, "copy");
  const before = () => {
    rmSync(copy, { recursive: true, force: true });
    cpSync(stored, copy, { recursive: true });
  };
  const baseline = parsing(["a", "b"].map((name) => join(stored, `${name}.jsonl`)));
  return { ours: { ...jobOn(copy), before }, baseline };
}

const STORED_SIZES = [100, 10_000, 100_000];

const daily = [
  ...["history", "library: history"].map((name) => ({
    name: `${name}, runs of 1,000 rows`,
    sizes: [10, 1000],
    prepare(input) {
      const out = runOnce({ ...input, n: 1000 }, { ONLY_A: 1 });
      mkdirSync(join(out, "history"));
      for (let run = 1; run < input.n; run++) {
        const time = new Date(run * 86_400_000).toISOString().replace(/[-:]/g, "");
        cpSync(join(out, "a.jsonl"), join(out, "history", `a.${time}.jsonl`));
      }
      return { ours: name === "history" ? evaldelta("history", out) : library("history", out), baseline: bareNode };
    },
  })),
  ...[
    ["score, a new metric", ["score"], (n) => ({ EXAMPLES: n, NEW_METRIC: 1 })],
    ["run --resume, 10% more examples", ["run", "--resume"], (n) => ({ EXAMPLES: n + n / 10 })],
  ].map(([name, args, envFor]) => ({
    name,
    sizes: STORED_SIZES,
    prepare: (input) =>
      onStoredRuns(input, (out) => ({
        ...evaldelta(...args, here("bench.eval.mjs"), "--out", out),
        env: envFor(input.n),
      })),
  })),
  {
    name: "prefer, scripted judge",
    sizes: STORED_SIZES,
    prepare({ folder, n }) {
      const files = ["a", "b"].map((name) => {
        const rows = Array.from({ length: n }, (_, id) => ({ id, input: `Question ${id}`, output: `${name} ${id}` }));
        writeFileSync(join(folder, `${name}.json`), JSON.stringify(rows));
        return join(folder, `${name}.json`);
      });
      const out = join(folder, "out");
      const before = () => rmSync(out, { recursive: true, force: true });
      const ours = { ...evaldelta("prefer", ...files, "--judge", here("judge.mjs"), "--out", out), before };
      return { ours, baseline: limitLoop(folder, 2 * n) };
    },
  },
];

const calls = [
  {
    name: "library: readRun, compare",
    prepare(input) {
      const files = writeVersions(input, "JSONL", "continuous");
      return { ours: library("files", ...files), baseline: parsing(files) };
    },
  },
  {
    name: "library: evaluate",
    sizes: EVALUATOR_SIZES,
    prepare: ({ folder, n }) => ({
      ours: library("evaluate", n, join(folder, "run.jsonl")),
      baseline: limitLoop(folder, n),
    }),
  },
  ...["compare", "comparePaired"].flatMap((call) =>
    KINDS.map((kind) => ({
      name: `library: ${call}, ${kind}`,
      prepare: ({ n, seed }) => ({ ours: library(call, n, kind, seed) }),
    })),
  ),
];

// SciPy needs minutes at a million rows, so these have sizes of their own.
const againstSciPy = ["0/1", "continuous"].flatMap((kind) => [
  {
    name: `SciPy: compare, ${kind}`,
    sizes: [1000, 100_000],
    prepare(input) {
      const files = writeVersions(input, "JSONL", kind);
      return {
        ours: evaldelta("compare", ...files),
        baseline: { name: "SciPy script", command: python("scipy_compare.py", ...files) },
      };
    },
  },
  {
    name: `SciPy: bootstrapMean, ${kind}`,
    sizes: [1000, 10_000, 100_000],
    prepare(input) {
      const [file] = writeVersions(input, "id and score", kind, 1);
      return {
        ours: library("bootstrapMean", file),
        baseline: { name: "SciPy in process", command: python("scipy_bootstrap.py", file) },
      };
    },
  },
]);

const STATISTICS = Object.entries({
  classes: ["exact_match", "macro_f1", "mcc"],
  probabilities: ["auc"],
  calls: ["p95(latency)", "cost_per_success"],
  repeats: ["pass@2"],
  texts: ["bleu", "chrf", "token_f1"],
}).flatMap(([kind, names]) => names.map((score) => ({ kind, score })));

function statistic(name, { kind, score }, baselineOf = parsing) {
  return {
    name: `${name}: ${score}`,
    prepare(input) {
      const files = writePredictions(input, kind);
      return { ours: evaldelta("compare", ...files, "--score", score), baseline: baselineOf(files) };
    },
  };
}

/** sacreBLEU reads one text a line. */
function sacreBleu([a, b], metric) {
  const lines = (file, field) => {
    const rows = readFileSync(file, "utf8").trim().split("\n");
    writeFileSync(`${file}.${field}`, rows.map((row) => `${JSON.parse(row)[field]}\n`).join(""));
    return `${file}.${field}`;
  };
  const inputs = [lines(a, "reference"), "-i", lines(a, "output"), lines(b, "output")];
  return {
    name: "sacreBLEU",
    command: ["python3", "-m", "sacrebleu", ...inputs, "-m", metric, "--paired-ar", "-f", "text"],
  };
}

const statistics = [
  ...[
    ...["bleu", "chrf"].map((score) => statistic("peer", { kind: "texts", score }, (files) => sacreBleu(files, score))),
    statistic("peer", { kind: "classes", score: "macro_f1" }, (files) => ({
      name: "SciPy and scikit-learn",
      command: python("sklearn_macro_f1.py", ...files),
    })),
  ].map((each) => ({ ...each, sizes: [3000] })),
  ...STATISTICS.map((each) => statistic("statistic", each)),
];

export const CASES = [...againstSciPy, ...statistics, ...reading, ...features, ...evaluating, ...daily, ...calls];
