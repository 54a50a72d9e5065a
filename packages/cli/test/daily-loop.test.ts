import { execFileSync } from "node:child_process";
import { readFileSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { evaldelta, jsonReport, start } from "../../../test/support/cli.js";
import { folderWith } from "../../../test/support/files.js";
import { serve } from "../../core/test/support/served-model.js";

const FILES = {
  "x.eval.ts": `
    import { defineEval, devset } from "evaldelta";
    import { correct, program } from "./app.js";
    export default defineEval({
      devset: devset(Array.from({ length: 100 }, (_, n) => ({ n })), { inputs: ["n"], split: "val" }),
      metric: correct,
      versions: { a: program },
    });`,
  "app.ts": `
    const WRONG = 10;
    export const program = ({ n }, { recordUsage }) => recordUsage({ cost: 1 }) ?? (n < WRONG ? "no" : "yes, " + WRONG);
    export const correct = (_, prediction) => prediction.startsWith("yes");`,
};
const RUN = ["run", "x.eval.ts"];

function project() {
  const cwd = folderWith(FILES);
  const edit = (name, from, to) =>
    writeFileSync(join(cwd, name), readFileSync(join(cwd, name), "utf8").replace(from, to));
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      cwd,
      encoding: "utf8",
    }).trim();
  const commit = (...paths) => git("add", ...paths) + git("commit", "-qm", "Change") + git("rev-parse", "HEAD");
  return {
    cwd,
    edit,
    git,
    commit,
    json: (...args) => jsonReport(args.flat(), { cwd }),
    cli: (...args) => evaldelta(args.flat(), { cwd }),
  };
}

test("runs record their commit and note, and are found by it", async () => {
  const { edit, git, commit, json, cli } = project();
  git("init", "-q", "-b", "main");
  commit("x.eval.ts");
  expect((await json(RUN)).dirty).toBe(true);
  const first = commit("app.ts");
  expect(await json(RUN, "--note", "\x1b[31m<b>first")).toMatchObject({ commit: first, dirty: false });
  edit("app.ts", "10", "30");
  expect(await json(RUN)).toMatchObject({ commit: first, dirty: true, passes: 70 });
  for (const place of [first, first.slice(0, 7).toUpperCase(), "main", "HEAD"]) {
    expect((await json("summary", `runs/a.jsonl@${place}`)).passes).toBe(90);
  }
  const { stdout, status } = await cli("gate", "runs/a.jsonl@main", "runs/a.jsonl", "--margin", "2%");
  expect(status).toBe(1);
  expect(stdout.replace(/\s+/g, " ")).toMatch(
    new RegExp(`A was run on 20.* UTC, at commit ${first.slice(0, 7)}, with the note ".*first". B was .* uncommitted`),
  );
  expect((await cli("gate", "runs/a.jsonl@0", "runs/a.jsonl", "--margin", "2%")).stderr).toContain(
    "both the baseline and the candidate",
  );

  // Run files that are tracked change with every run.
  commit(".");
  await json(RUN);
  expect((await json(RUN)).dirty).toBe(false);
  const pages = await Promise.all(["text", "markdown", "html"].map((format) => cli("history", "--format", format)));
  for (const page of pages) expect(page.stdout).toMatch(/first/);
  expect([
    pages[0].stdout.includes("\x1b"),
    pages[1].stdout.includes("<b>first"),
    pages[2].stdout.includes("<b>first"),
  ]).toEqual([false, false, false]);
});

test("a program and a metric that share a file are told apart", async () => {
  const { edit, json, cli } = project();
  await json(RUN);
  edit("app.ts", "10;", '20; console.log(WRONG); const unused = String("x");');
  edit("x.eval.ts", "defineEval,", "defineEval, tokenF1,");
  await json(RUN);
  expect((await json("compare", "runs/a.jsonl@1", "runs/a.jsonl")).warnings).toEqual([]);
  edit("app.ts", '"yes")', '"no")');
  const { stdout, stderr } = await cli(RUN, "--resume", "--format", "json");
  expect([JSON.parse(stdout).passes, stderr.includes("Spent")]).toEqual([20, false]);
  expect((await json("compare", "runs/a.jsonl@1", "runs/a.jsonl")).warnings).toMatchObject([{ code: "other-metric" }]);
});

test.each([
  ["run", RUN],
  ["score", ["score", "x.eval.ts"]],
])("a kill at any change that %s makes to the folder loses no run", async (_, args) => {
  for (let changes = 1, isKilled = true; isKilled && changes < 12; changes += Math.ceil(changes / 3)) {
    const { cwd, edit, json } = project();
    await json(RUN, "--note", "paid for");
    edit("app.ts", '"yes")', '"yes") && true');
    const { child, done } = start(args, { cwd });
    let seen = 0;
    const watcher = watch(join(cwd, "runs"), () => ++seen === changes && child.kill("SIGKILL"));
    isKilled = (await done).signal !== null;
    watcher.close();
    const { reference } = (await json("history")).versions[0].runs.find(({ note }) => note === "paid for");
    expect(await json("score", "x.eval.ts", reference)).toMatchObject({ complete: true, n: 100, passes: 90 });
  }
});

test("prefer judges two stored runs through a server, and gates on them", async () => {
  const server = await serve(({ prompt }) =>
    JSON.stringify({ reasoning: "", winner: JSON.parse(prompt).first === "yes, 10" ? "first" : "second" }),
  );
  const { cwd, edit, json } = project();
  await json(RUN);
  edit("app.ts", "10", "20");
  await json(RUN);
  const prefer = (...args) =>
    evaldelta(["prefer", ...args, "--model", "m", "--criterion", "It says ten."], {
      cwd,
      env: { OPENAI_BASE_URL: server.baseURL, EVALDELTA_CACHE: "off" },
    });
  const runs = ["runs/a.jsonl@1", "runs/a.jsonl"];
  expect(await prefer(...runs)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^A is preferred: B has 0 wins, 10 ties and 90 losses/),
  });
  expect((await prefer(...runs, "--margin", "5%", "-o", "page.html")).status).toBe(1);
  expect([server.requests.length, server.requests[0].body.messages[0].content]).toEqual([
    180,
    expect.stringContaining("It says ten."),
  ]);
  expect((await prefer(...runs.toReversed(), "--require-gain")).status).toBe(0);
});

test("a changed metric holds a gate back even where no output is the same", async () => {
  const { edit, json, cli } = project();
  edit("app.ts", "export const correct", 'const words = ["yes"];\nwords.push("ja");\nexport const correct');
  edit("app.ts", 'prediction.startsWith("yes")', "words.some((word) => prediction.startsWith(word))");
  await json(RUN);
  edit("app.ts", "10;", "40;");
  edit("app.ts", '"ja"', '"no"');
  await json(RUN);
  const gate = async () => (await cli("gate", "runs/a.jsonl@1", "runs/a.jsonl", "--require-gain")).stdout;
  expect(await gate()).toMatch(/^Gate inconclusive.*The metric or its judge's instructions changed/s);
  await json("score", "x.eval.ts", "runs/a.jsonl@1");
  expect(await json("compare", "runs/a.jsonl@1", "runs/a.jsonl")).toMatchObject({ a: { passes: 100 }, warnings: [] });
});
