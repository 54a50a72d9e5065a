import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../../../test/support/files.js";
import { pairwiseJudge, prefer, readRun, scriptedModel } from "../../src/index.js";
import { fail } from "./support.js";

const runOf = (outputs) => outputs.map((output, id) => ({ id, input: `q${id}`, expected: "secret", output }));
const repeated = (...counts) => counts.flatMap(([times, output]) => Array(times).fill(output));

/** Prefers the longer output. Between two of one length it picks the first. */
function byLength(isDown = () => false) {
  const asked = [];
  const model = scriptedModel(({ prompt }) => {
    const { first, second } = JSON.parse(prompt);
    asked.push(prompt);
    return isDown(prompt)
      ? "nonsense"
      : { reasoning: "By length.", winner: second.length > first.length ? "second" : "first" };
  });
  return { asked, judge: pairwiseJudge({ model, invalidReplyRetries: 0 }) };
}

const A = runOf(repeated([20, "aa"]));

// Two-sided sign tests, from SciPy's binomtest.
test.each([
  [10, 2, "better", 0.038574],
  [9, 2, "inconclusive", 0.06543],
  [2, 10, "worse", 0.038574],
])("%i wins and %i losses are %s", async (wins, losses, verdict, p) => {
  const { asked, judge } = byLength();
  const b = runOf(repeated([wins, "bbb"], [losses, "b"], [3, "bb"], [17 - wins - losses, "aa"]));
  const result = await prefer(A, b.toReversed(), { judge });
  const ties = 20 - wins - losses;
  expect(result).toMatchObject({ wins, ties, losses, verdict, orderDisagreements: 3, identical: ties - 3, gate: null });
  expect(result.comparison).toMatchObject({
    n: 20,
    test: { p: expect.closeTo(p, 5) },
    difference: { value: expect.closeTo((wins - losses) / 20) },
  });
  expect([asked.length, asked.join().includes("secret")]).toEqual([2 * (wins + losses + 3), false]);
});

test("a crash loses, and what is unjudged or missing holds a gate back", async () => {
  const wins = runOf(repeated([20, "bbb"]));
  const outcome = async (b, isDown?) => await prefer(A, b, { judge: byLength(isDown).judge, requireGain: true });
  expect((await outcome(wins)).gate.outcome).toBe("pass");
  expect(await outcome(wins.map((row) => ({ ...row, error: row.id > 0 ? "down" : "" })))).toMatchObject({
    wins: 1,
    losses: 19,
    gate: { outcome: "fail" },
  });
  expect(await outcome(wins.slice(1))).toMatchObject({ wins: 19, gate: { outcome: "inconclusive" } });
  expect(await outcome(wins, (prompt) => prompt.includes('"q7"'))).toMatchObject({
    wins: 19,
    unjudged: 1,
    gate: { outcome: "inconclusive" },
  });
});

test("repeats of an example are one piece of evidence", async () => {
  const often = (output) =>
    runOf(repeated([3, output])).flatMap((row) => [0, 1, 2, 3].map((repeat) => ({ ...row, repeat })));
  expect(await prefer(often("a"), often("bb"), { judge: byLength().judge })).toMatchObject({
    wins: 12,
    verdict: "inconclusive",
    comparison: { n: 3 },
  });
});

test("verdicts are kept, so only failed or changed pairs are paid for again", async () => {
  const out = folderWith();
  const b = runOf(repeated([20, "bbb"]));
  await prefer(A, b, { judge: byLength((prompt) => prompt.includes('"q7"')).judge, out });
  const { asked, judge } = byLength();
  expect(await prefer(A, b.with(3, { ...b[3], output: "b" }), { judge, out })).toMatchObject({ wins: 19, losses: 1 });
  expect(asked).toHaveLength(4);
});

test("a mistake in the options costs nothing", async () => {
  const judge = pairwiseJudge({ model: scriptedModel(() => fail("asked")) });
  const b = runOf(repeated([20, "b"]));
  await expect(prefer(A, b, { judge, margin: 5 })).rejects.toThrow(/margin/);
  await expect(prefer(A, b, { judge, by: "topic" })).rejects.toThrow(/topic/);
  const scores = await readRun(join(folderWith({ "s.csv": "id,score\n1,1\n" }), "s.csv"));
  await expect(prefer(A, scores, { judge })).rejects.toThrow(/holds scores but no outputs/);
});
