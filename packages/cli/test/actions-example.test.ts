import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { BIN, ROOT } from "../../../test/support/cli.js";
import { folderWith } from "../../../test/support/files.js";
import { runWorkflow } from "./support/workflow.js";

const workflow = readFileSync(`${ROOT}examples/github-actions-gate.yml`, "utf8");
const BOT = { login: "github-actions[bot]" };
/** More than a page of them, with one from another workflow and one that imitates ours. */
const OTHERS = [
  ...Array.from({ length: 30 }, () => ({ user: { login: "ann" }, body: "Looks good" })),
  { user: BOT, body: "Coverage: 90%" },
  { user: { login: "bob" }, body: "<!-- evaldelta-gate -->\n\nCopied" },
].map((comment, at) => ({ id: at + 1, ...comment }));

/** A program that is wrong on the first `wrong` examples, on a devset whose last `mislabelled` labels are wrong. */
const evalFile = ({ size = 400, wrong = 0, mislabelled = 0, reply = "no idea" }) => `
import { defineEval, devset, exactMatch } from "evaldelta";
const examples = Array.from({ length: ${size} }, (_, n) => ({ n, answer: n < ${size - mislabelled} ? \`number \${n}\` : "typo" }));
export default defineEval({
  devset: devset(examples, { inputs: ["n"] }),
  metric: exactMatch(),
  versions: { app: ({ n }) => ({ answer: n < ${wrong} ? ${JSON.stringify(reply)} : \`number \${n}\` }) },
});`;

/** A repository with its remote, on which each event runs the workflow in a fresh shallow clone. */
function project() {
  const command = (script) => `#!/bin/sh\nexec "${process.execPath}" "${script}" "$@"\n`;
  const root = folderWith({
    "bin/evaldelta": command(BIN),
    "bin/gh": command(`${ROOT}packages/cli/test/support/gh.mjs`),
    "comments.json": OTHERS,
    "work/evals/app.eval.ts": "",
    gitconfig: "",
  });
  for (const name of ["evaldelta", "gh"]) chmodSync(join(root, "bin", name), 0o755);
  const env = {
    PATH: join(root, "bin") + delimiter + process.env.PATH,
    GIT_CONFIG_GLOBAL: join(root, "gitconfig"),
    GIT_CONFIG_NOSYSTEM: "1",
    COMMENTS: join(root, "comments.json"),
    GITHUB_REPOSITORY: "team/app",
  };
  const remote = pathToFileURL(join(root, "remote")).href;
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], {
      cwd: join(root, "work"),
      env,
      encoding: "utf8",
    }).trim();
  git("init", "-q");
  git("init", "-q", "--bare", join(root, "remote"));

  function push(branch, content, context) {
    writeFileSync(join(root, "work/evals/app.eval.ts"), typeof content === "string" ? content : evalFile(content));
    git("add", ".");
    git("commit", "-q", "--allow-empty", "-m", "Change");
    git("push", "-q", remote, `HEAD:refs/heads/${branch}`);
    const [cwd, temp, sha] = [folderWith(), folderWith({ "summary.md": "" }), git("rev-parse", "HEAD")];
    git("clone", "-q", "--depth", "1", "--branch", branch, remote, cwd);
    const { status, log } = runWorkflow(workflow, {
      cwd,
      env: { ...env, RUNNER_TEMP: temp, GITHUB_STEP_SUMMARY: join(temp, "summary.md"), GITHUB_SHA: sha },
      context: {
        "secrets.OPENAI_API_KEY": "",
        "github.token": "token",
        "github.repository": "team/app",
        "github.event.pull_request.head.sha": sha,
        ...context,
      },
      skipped: ["Install"],
    });
    const comments = JSON.parse(readFileSync(env.COMMENTS, "utf8"));
    expect(comments.slice(0, OTHERS.length)).toEqual(OTHERS);
    const ours = comments.slice(OTHERS.length).map(({ body }) => body);
    return { status, log, sha, cwd, temp, comments: ours, summary: readFileSync(join(temp, "summary.md"), "utf8") };
  }
  return {
    pushToMain: (content) => push("main", content, { "github.event_name": "push", "github.ref": "refs/heads/main" }),
    pushToPullRequest: (content, from = "team/app") =>
      push("change", content, {
        "github.event_name": "pull_request",
        "github.ref": "refs/pull/7/merge",
        "github.event.pull_request.number": "7",
        "github.event.pull_request.head.repo.full_name": from,
      }),
  };
}

function expectReport(run, status, text) {
  expect(run.status, run.log).toBe(status);
  expect(run.comments).toEqual([expect.stringMatching(text)]);
  expect(run.comments[0]).toContain(run.sha);
  expect(run.summary).toMatch(text);
}

describe.skipIf(process.platform === "win32")("the example workflow", { timeout: 120_000 }, () => {
  test("does not pass without a baseline, and gates on the latest one in a single comment", () => {
    const { pushToMain, pushToPullRequest } = project();
    expectReport(pushToPullRequest({ wrong: 40 }), 3, /### No baseline yet.*90\.00%/s);

    expect(pushToMain({ wrong: 40 }).status).toBe(0);
    const passing = pushToPullRequest({ wrong: 40 });
    expectReport(passing, 0, /### ✅ Gate passed/);
    expect(existsSync(join(passing.temp, "report.html"))).toBe(true);

    expect(pushToMain({ wrong: 0 }).status).toBe(0);
    expectReport(pushToPullRequest({ wrong: 40 }), 1, /### ❌ Gate failed/);
    expectReport(pushToPullRequest("export default 1 +"), 2, /### The gate did not run/);
  });

  test("passes a pull request that adds examples, and keeps the baseline if main is broken", () => {
    const { pushToMain, pushToPullRequest } = project();
    pushToMain({});
    expect(pushToMain("export default 1 +").status).toBe(2);
    expectReport(pushToPullRequest({ size: 450 }), 0, /### ✅ Gate passed.*50 new examples/s);
  });

  test("rescores the baseline, so that corrected labels neither stop the gate nor hide a loss", () => {
    const { pushToMain, pushToPullRequest } = project();
    pushToMain({ mislabelled: 40 });
    expectReport(pushToPullRequest({ size: 400 }), 0, /### ✅ Gate passed.*400\/400.*400\/400/s);
    expectReport(pushToPullRequest({ size: 390 }), 3, /lost or rewritten 10 examples/);
    expectReport(
      pushToPullRequest({ size: 420, wrong: 40 }),
      1,
      /### ❌ Gate failed.*400\/400.*360\/400.*20 new examples/s,
    );
  });

  test("leaves a program's output as text, and gives a fork a summary but no comment", () => {
    const { pushToMain, pushToPullRequest } = project();
    pushToMain({});
    const reply = "$(touch made) @ann <img src=x>\n::error::x";
    expect(pushToPullRequest({ wrong: 40, reply }, "fork/app")).toMatchObject({
      status: 1,
      comments: [],
      summary: expect.stringContaining("Gate failed"),
    });
    const { comments, log, cwd, temp } = pushToPullRequest({ wrong: 40, reply });
    expect(comments[0]).toContain("touch");
    expect(comments[0].replace(/`[^`\n]*`/g, "")).not.toMatch(/@ann|(?<!\\)<img/);
    expect(log).not.toContain("::error::");
    expect([cwd, temp].filter((folder) => existsSync(join(folder, "made")))).toEqual([]);
  });

  test("puts no expression into a script, where its value would be run", () => {
    expect(workflow.match(/^ +run: .*\n(?: {10}.*\n)*/gm).join("")).not.toMatch(/\$\{\{/);
  });
});
