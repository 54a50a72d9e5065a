import { expect, test } from "vitest";
import { evaldelta, jsonReport } from "../../../test/support/cli.js";
import { folderWith } from "../../../test/support/files.js";

const FILES = {
  "e.eval.mjs": `
    import { hash } from "node:crypto";
    import { defineEval, devset } from "evaldelta";
    // From the note, since a changed variable would count as a change of the versions.
    const KILL_AT = process.argv[process.argv.indexOf("--note") + 1];
    const { RATES = "0.5,0.2,0.8,0.7" } = process.env;
    let calls = 0;
    const program = (rate, version) => async ({ n }, { recordUsage }) => {
      if (++calls === Number(KILL_AT)) process.kill(process.pid, "SIGKILL");
      recordUsage({ cost: 1 });
      if (n % 5 === 0) await new Promise(setImmediate);
      return Number.parseInt(hash("md5", version + " " + n).slice(0, 8), 16) / 2 ** 32 < Number(rate);
    };
    export default defineEval({
      devset: devset(Array.from({ length: 300 }, (_, n) => ({ n })), { inputs: ["n"] }),
      metrics: { correct: (_, prediction) => prediction },
      versions: Object.fromEntries(RATES.split(",").map((rate, version) => ["v" + version, program(rate, version)])),
    });`,
};
const RACE = ["run", "e.eval.mjs", "--race"];
const oneLine = (text) => text.replace(/\s+/g, " ");

test("a race that is killed in its first round, later, and in its confirmation resumes to the same result", async () => {
  const decisions = ({ winner, versions, calls, comparison }) => [winner, versions, calls, comparison.difference];
  const whole = await jsonReport(RACE, { cwd: folderWith(FILES) });
  const cwd = folderWith(FILES);
  for (const [calls, concurrency] of [
    [50, 3],
    [90, 16],
    [whole.calls - 200, 1],
  ]) {
    const args = [...RACE, "--resume", "--concurrency", String(concurrency), "--note", String(calls)];
    const { signal, stderr } = await evaldelta(args, { cwd });
    expect(signal, stderr).toBe("SIGKILL");
  }
  const unfinished = await evaldelta(["compare", "runs/v0.jsonl", "runs/v2.jsonl"], { cwd });
  expect([unfinished.status, unfinished.stderr]).toEqual([2, expect.stringContaining("Run it with --resume")]);
  const resumed = await jsonReport(["run", "e.eval.mjs", "--resume", "--concurrency", "64"], { cwd });
  expect(decisions(resumed)).toEqual(decisions(whole));
});

test.each(["text", "markdown", "html"])("the %s report has the pick, its verdict and the saving", async (format) => {
  const { stdout, stderr } = await evaldelta([...RACE, "--format", format], { cwd: folderWith(FILES) });
  expect(stderr).toContain("4 of 4 still in after 0 examples: v0, v1, v2, v3");
  const calls = Number(/Spent (\d+)/.exec(stderr)[1]);
  for (const words of [
    "Pick confirmed",
    "v2 won a race of 4 versions on correct. It beats the baseline v0 on the 100 examples set aside.",
    `That took ${calls} calls of the programs, where every version on every example takes 1,200, which saved ${1200 - calls}.`,
  ]) {
    expect(oneLine(stdout)).toContain(words);
  }
  expect(oneLine(stdout.replace(/<[^>]*>|\|/g, " "))).toContain("v1 dropped 30");
});

test.each([
  ["0.5,0.2,0.8", ["--confirm", "0"], /^Pick, with no verdict: v2 won/],
  ["0.9,0.2,0.3", [], /^The baseline is the pick: v0 won.* on 100 examples\. The true score/],
  ["0.5,0.2,0.8", ["--confirm", "1%"], /^Pick not confirmed: v2 won.*the 3 examples set aside do not show/],
  ["0,1,1", ["--confirm", "0"], /It tied with v2, and won by being listed first.*v2 tied at the end 300/],
  ["0.5,0.2,0.8,0.7", ["--dry-run"], /about 1,000 model calls.*a race in which no version is dropped/],
])("rates of %s with %j", async (RATES, flags, wording) => {
  const { stdout } = await evaldelta([...RACE, ...flags], { cwd: folderWith(FILES), env: { RATES } });
  expect(oneLine(stdout)).toMatch(wording);
});

test.each([
  [["--score", "latency"], "Leave out --score and --cluster"],
  [["--stop-early", "--gain", "3%"], "--race picks one of many versions, and --stop-early tests two"],
])("%j is refused", async (flags, message) => {
  const { status, stderr } = await evaldelta([...RACE, ...flags], { cwd: folderWith(FILES) });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
