// Small result files of benchmarks, tracking tools, test runners and binary containers, written after their sources.
import { parquetWriteBuffer } from "hyparquet-writer";
import { jsonl } from "../../../../test/support/files.js";
import { each } from "./capitals.js";
import { zip } from "./zip.js";

export const plainRows = (outcomes) =>
  each(outcomes, ({ index, question, answer, right }) => ({
    id: `q${index}`,
    question,
    output: answer,
    correct: Number(right),
  }));

export function parquet(rows) {
  const columnData = Object.keys(rows[0]).map((name) => ({ name, data: rows.map((row) => row[name]) }));
  return Buffer.from(parquetWriteBuffer({ columnData }));
}

/** A workbook of one sheet. `rows` is the XML inside sheetData. */
export function workbook(rows, overrides = {}) {
  return bookOf({ Sheet1: `<sheetData>${rows}</sheetData>` }, "", overrides);
}

/** A workbook as ECMA-376 lays it out, from the XML inside each worksheet. */
export function bookOf(sheets, settings = "", overrides = {}) {
  const type = 'Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"';
  const forEach = (make) => Object.keys(sheets).map((name, at) => make(at + 1, name));
  const listed = forEach((n, name) => `<sheet name="${name}" sheetId="${n}" r:id="r${n}"/>`).join("");
  const related = forEach((n) => `<Relationship Id="r${n}" ${type} Target="worksheets/sheet${n}.xml"/>`).join("");
  const parts = {
    "xl/workbook.xml": `<workbook><sheets>${listed}</sheets>${settings}</workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${related}</Relationships>`,
    ...Object.fromEntries(
      forEach((n, name) => [`xl/worksheets/sheet${n}.xml`, `<worksheet>${sheets[name]}</worksheet>`]),
    ),
  };
  return zip(
    Object.entries(parts).map(([name, text]) => [name, Buffer.from(text), name.includes("sheet1") ? overrides : {}]),
  );
}

export function sheetRows(rows) {
  const cell = (value, at) =>
    typeof value === "number"
      ? `<c r="${at}"><v>${value}</v></c>`
      : `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`;
  return [Object.keys(rows[0]), ...rows.map(Object.values)]
    .map(
      (cells, row) =>
        `<row r="${row + 1}">${cells.map((value, at) => cell(value, "ABCD"[at] + (row + 1))).join("")}</row>`,
    )
    .join("");
}

export const split = (rows) => ({ columns: Object.keys(rows[0]), data: rows.map(Object.values) });

export function terminalTrials(outcomes, attempt = "1-of-1") {
  return each(outcomes, ({ index, question, right }) => ({
    trial_name: `task-${index}.${attempt}.monday`,
    task_id: `task-${index}`,
    instruction: question,
    is_resolved: right,
    failure_mode: "unset",
  }));
}

/** @param rewards The trials' names, by their reward. */
export function harborJob(rewards, { exceptions = {}, mean = undefined, ...job } = {}) {
  const trials = new Set([...Object.values(rewards), ...Object.values(exceptions)].flat());
  const stats = { metrics: [{ mean }], reward_stats: { reward: rewards }, exception_stats: exceptions };
  return {
    finished_at: "2026-01-01T10:00:00",
    n_total_trials: trials.size,
    stats: { evals: { agent__model__tasks: stats } },
    ...job,
  };
}

export function tauResults(outcomes, trial = 0) {
  return each(outcomes, ({ index, question, answer, right }) => ({
    task_id: index,
    reward: Number(right),
    info: { task: { instruction: question }, reward_info: { reward: Number(right) } },
    traj: [{ role: "assistant", content: answer }],
    trial,
  }));
}

export function tau2Results(outcomes, domain_name = "airline") {
  return {
    info: { num_trials: 1, agent_info: { llm: "small" }, environment_info: { domain_name } },
    tasks: each(outcomes, ({ index }) => ({ id: String(index) })),
    simulations: each(outcomes, ({ index, right }) => ({
      id: `${outcomes}-${index}`,
      task_id: String(index),
      termination_reason: "user_stop",
      reward_info: { reward: Number(right) },
      trial: 0,
    })),
  };
}

export function bfclScores(outcomes, category = "simple") {
  const failures = [...outcomes].flatMap((outcome, index) =>
    outcome === "1"
      ? []
      : { id: `${category}_${index}`, test_category: category, valid: false, error: ["Wrong value."] },
  );
  const [total_count, correct_count] = [outcomes.length, outcomes.length - failures.length];
  return jsonl([{ accuracy: correct_count / total_count, correct_count, total_count }, ...failures]);
}

export function mtJudgment(question_id, turn, score, model = "small") {
  return { question_id, model, judge: ["large", "single-v1"], judgment: "Fair.", score, turn };
}

export const trecLine = (measure, query, value) => `${measure.padEnd(22)}\t${query}\t${value}\n`;

export function azureRows(outcomes) {
  return each(outcomes, ({ index, question, capital, answer, right }) => ({
    "inputs.query": question,
    "inputs.ground_truth": capital,
    "inputs.response": answer,
    "outputs.overlap.f1_score": Number(right),
    "outputs.overlap.f1_result": right ? "pass" : "fail",
    "outputs.overlap.f1_threshold": 0.5,
    line_number: index,
  }));
}

export function mlflowTraces(outcomes) {
  const assessments = [{ assessment_name: "population", expectation: { value: 1 } }];
  return each(outcomes, ({ index, question, answer, right }) => ({
    trace_id: `tr-${outcomes}-${index}`,
    "exact/value": right,
    "population/value": 1,
    trace: JSON.stringify({ info: { assessments } }),
    state: "OK",
    request: question,
    response: answer,
  }));
}

export function langsmithRows(outcomes) {
  return each(outcomes, ({ index, question, capital, answer, right }) => ({
    "inputs.question": question,
    "outputs.answer": answer,
    error: null,
    "reference.answer": capital,
    "feedback.exact": right,
    execution_time: 0.5,
    example_id: `example-${index}`,
    id: `run-${outcomes}-${index}`,
  }));
}

export function braintrustSpans(outcomes, trial = 0) {
  return each(outcomes, ({ index, question, capital, answer, right }) => {
    const root = `root-${trial}-${index}`;
    const scorer = {
      span_id: `score-${trial}-${index}`,
      root_span_id: root,
      span_parents: [root],
      scores: { exact: Number(right) },
    };
    return [
      scorer,
      {
        span_id: root,
        root_span_id: root,
        span_parents: null,
        input: question,
        output: answer,
        expected: capital,
        scores: null,
      },
    ];
  }).flat();
}

export function langfuseTraces(outcomes, run = "monday") {
  return each(outcomes, ({ index, question, answer, right }) => ({
    id: `${run}-${index}`,
    sessionId: null,
    tags: ["eval"],
    bookmarked: false,
    input: question,
    output: answer,
    metadata: { experiment_run_name: run },
    exact: [Number(right)],
  }));
}

export function lightevalDetails(outcomes, task_name = "capitals|0") {
  return each(outcomes, ({ index, question, capital, answer, right }) => ({
    doc: { query: question, choices: [capital], gold_index: 0, id: String(index), task_name },
    metric: { em: Number(right) },
    model_response: { text: [answer] },
  }));
}

export function junitReport(outcomes) {
  const tests = each(
    outcomes,
    ({ index, right }) =>
      `<testcase classname="capitals" name="test ${index}" time="0.5">${right ? "" : '<failure message="Not equal"/>'}</testcase>`,
  );
  return `<?xml version="1.0"?>\n<testsuites><testsuite name="pytest">${tests.join("\n")}</testsuite></testsuites>`;
}

const trialNames = (outcomes, wanted) =>
  [...outcomes].flatMap((outcome, index) => (outcome === wanted ? `task-${index}__${outcomes}abc` : []));

export const MORE_LAYOUTS = [
  ["plain rows", "rows.parquet", (outcomes) => parquet(plainRows(outcomes))],
  ["plain rows", "rows.xlsx", (outcomes) => workbook(sheetRows(plainRows(outcomes)))],
  ["plain rows", "split.json", (outcomes) => ({ ...split(plainRows(outcomes)), index: [0, 1, 2, 3] })],
  [
    "plain rows",
    "columns.json",
    (outcomes) => {
      const { columns, data } = split(plainRows(outcomes));
      return Object.fromEntries(columns.map((name, at) => [name, { ...data.map((cells) => cells[at]) }]));
    },
  ],
  ["Terminal-Bench", "trials.json", (outcomes) => ({ results: terminalTrials(outcomes) })],
  [
    "Harbor",
    "job.json",
    (outcomes) => harborJob({ "1.0": trialNames(outcomes, "1"), "0.0": trialNames(outcomes, "0") }),
  ],
  ["tau-bench", "tau.json", tauResults],
  ["tau-bench", "tau2.json", tau2Results],
  ["BFCL", "score.jsonl", bfclScores],
  [
    "MT-Bench",
    "pair.jsonl",
    (outcomes) =>
      jsonl(
        each(outcomes, ({ index, right }) => {
          const winner = right ? "model_1" : "model_2";
          return {
            question_id: index,
            model_1: "small",
            model_2: "large",
            g1_winner: winner,
            g2_winner: winner,
            judge: ["j"],
            turn: 1,
          };
        }),
      ),
  ],
  [
    "trec_eval",
    "trec.txt",
    (outcomes) => each(outcomes, ({ index, right }) => trecLine("P_1", 301 + index, Number(right))).join(""),
  ],
  ["Azure AI Evaluation", "azure.json", (outcomes) => ({ rows: azureRows(outcomes), metrics: {}, studio_url: null })],
  [
    "MLflow",
    "table.json",
    (outcomes) =>
      split(
        each(outcomes, ({ question, answer, right }) => ({
          inputs: question,
          outputs: answer,
          "exact_match/v1/score": Number(right),
        })),
      ),
  ],
  ["MLflow", "traces.jsonl", (outcomes) => jsonl(mlflowTraces(outcomes))],
  ["LangSmith", "frame.jsonl", (outcomes) => jsonl(langsmithRows(outcomes))],
  [
    "LangSmith",
    "download.csv",
    (outcomes) =>
      [
        "id,inputs,reference_outputs,outputs,run,status,error,latency,exact",
        ...each(outcomes, ({ index, question, capital, answer, right }) =>
          [`e${index}`, question, capital, answer, outcomes, "success", "", 0.5, Number(right)].join(),
        ),
      ].join("\n"),
  ],
  [
    "Braintrust",
    "returned.json",
    (outcomes) => ({
      summary: { project_name: "p", experiment_name: "e" },
      results: each(outcomes, ({ question, answer, right }) => ({
        input: question,
        output: answer,
        scores: { exact: Number(right) },
      })),
    }),
  ],
  ["Braintrust", "spans.json", (outcomes) => ({ events: braintrustSpans(outcomes) })],
  ["Langfuse", "langfuse.json", langfuseTraces],
  ["lighteval", "details.jsonl", (outcomes) => jsonl(lightevalDetails(outcomes))],
  ["JUnit XML", "junit.xml", junitReport],
];
