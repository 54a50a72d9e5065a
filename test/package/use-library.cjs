// Calls on each part of the library that is loaded late or leans on Node, however the caller got hold of the library.
// It has no `require` of its own, so that it can be bundled into an ES module.
const assert = process.getBuiltinModule("node:assert");
const { once } = process.getBuiltinModule("node:events");
const { writeFileSync } = process.getBuiltinModule("node:fs");
const { createServer } = process.getBuiltinModule("node:http");
const { gzipSync } = process.getBuiltinModule("node:zlib");

const rows = (n, passing) => Array.from({ length: n }, (_, id) => ({ id, passed: Number(id < passing), words: 10 }));
const jsonl = (records) => records.map((record) => JSON.stringify(record)).join("\n");

function statistics(_library, { mcnemar }) {
  assert.equal(mcnemar(1, 3).p, 0.625);
}

function scoreExpression({ compare }) {
  assert.equal(compare(rows(8, 2), rows(8, 6), { score: "passed * words" }).difference.mean, 5);
}

function htmlReport({ compare, formatReport }) {
  const result = compare(rows(8, 2), rows(8, 6), { score: "passed" });
  assert.match(formatReport(result, { format: "html" }), /<svg.*<script/s);
}

// Under Jest, what structuredClone or fetch makes has another Object.prototype than the test's own objects.
function nestedFieldsOfClonedRows({ summarize }) {
  const nested = rows(8, 2).map(({ id, passed }) => ({ id, checks: { passed } }));
  assert.equal(summarize(structuredClone(nested), { score: "checks.passed" }).mean, 0.25);
}

async function fileFormats({ readRun, summarize, writeRun }) {
  writeFileSync("packed.jsonl.gz", gzipSync(jsonl(rows(8, 2))));
  const run = await readRun("packed.jsonl.gz");
  for (const path of ["saved.jsonl", "saved.csv"]) {
    await writeRun(run, path);
    assert.equal(summarize(await readRun(path), { score: "passed" }).mean, 0.25);
  }
}

// EVALDELTA_FIXTURES is the folder of the container tests' files.
async function lateContainers({ readRun, summarize }) {
  for (const name of ["zstd.parquet", "snappy.parquet", "book.xlsx#New"]) {
    assert.equal(summarize(await readRun(`${process.env.EVALDELTA_FIXTURES}/${name}`)).mean, 0.75);
  }
  writeFileSync("report.xml", '<testsuite><testcase name="a"/></testsuite>');
  assert.equal(summarize(await readRun("report.xml")).mean, 1);
  writeFileSync("paper.pdf", "%PDF-1.7");
  await assert.rejects(readRun("paper.pdf"), /is a PDF document/);
}

async function filesReadInAThread({ compare, InputError, readRun }) {
  const text = (passing) => jsonl(rows(1000, passing).map((row) => ({ ...row, output: "word ".repeat(2000) })));
  writeFileSync("large-a.jsonl", text(250));
  writeFileSync("large-b.jsonl", text(750));
  const [a, b] = await Promise.all([readRun("large-a.jsonl"), readRun("large-b.jsonl")]);
  assert.equal(compare(a, b, { score: "passed" }).difference.mean, 0.5);
  writeFileSync("large-damaged.jsonl", text(250).replace('{"id":500,', "{,"));
  await assert.rejects(readRun("large-damaged.jsonl"), InputError);
}

async function modelOverHttp({ devset, evaluate, exactMatch, openAICompatible, predict }) {
  const reply = { choices: [{ message: { content: "yes" } }], usage: { prompt_tokens: 7, completion_tokens: 1 } };
  const server = createServer((_request, response) => response.end(JSON.stringify(reply))).listen(0, "127.0.0.1");
  await once(server, "listening");
  try {
    const model = openAICompatible({ model: "m", baseURL: `http://127.0.0.1:${server.address().port}`, apiKey: "k" });
    const examples = ["yes", "no"].map((answer, index) => ({ question: `Question ${index}`, answer }));
    const options = { devset: devset(examples, { inputs: ["question"] }), metric: exactMatch() };
    const { run } = await evaluate(predict("question -> answer", { model }), options);
    const seen = [...run.rows()].map(({ scores, usage }) => `${Object.values(scores)} ${usage.inputTokens}`);
    assert.equal(seen.join(), "1 7,0 7");
  } finally {
    server.close();
  }
}

/** Each takes `evaldelta` and `evaldelta/stats`, and writes to the working folder. */
module.exports = [
  statistics,
  scoreExpression,
  htmlReport,
  nestedFieldsOfClonedRows,
  fileFormats,
  lateContainers,
  filesReadInAThread,
  modelOverHttp,
];
