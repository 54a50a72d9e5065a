// Calls that begin in another row's async context, or in none. Expected figures are the server's own.

import { AsyncResource } from "node:async_hooks";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { beforeEach, describe, expect, test } from "vitest";
import { folderWith } from "../../../../test/support/files.js";
import { estimateRun, setUp } from "../../src/evaluate/index.js";
import { evaluate, openAICompatible, predict, runEval, trackedFetch, withModel } from "../../src/index.js";
import { faults } from "../support/model-server.mjs";
import { serve, temporaryCache } from "../support/served-model.js";
import { doubles, linesOf, rejection } from "./support.js";

beforeEach(() => void temporaryCache());

/** Starts each task from the end of the one before, as p-queue and p-limit 3 do. */
function chain(size = 2) {
  const waiting = [];
  let active = 0;
  const next = () => active < size && waiting.length > 0 && ++active && waiting.shift()();
  const end = () => active-- && next();
  return (task) =>
    new Promise((resolve, reject) => waiting.push(() => task().then(resolve, reject).finally(end)) && next());
}

/** Starts every task from a loop that was running before the first row. */
function worker() {
  const waiting = [];
  let wake = () => {};
  void (async () => {
    for (;;) {
      while (waiting.length > 0) waiting.shift()();
      await new Promise((resolve) => {
        wake = resolve;
      });
    }
  })();
  return (task) => new Promise((resolve, reject) => waiting.push(() => task().then(resolve, reject)) && wake());
}

/** Spaces tasks by a timer that the first row starts, as rate limiters do. */
function paced() {
  let last: Promise<unknown> | undefined;
  let later: AsyncResource | undefined;
  return (task) => {
    later ??= new AsyncResource("timer");
    last = Promise.resolve(last).then(() => sleep(1));
    return last.then(() => later.runInAsyncScope(task));
  };
}

/** Each call costs 1, and is answered with its own prompt. */
async function echo(more = () => ({})) {
  const usage = { prompt_tokens: 1, completion_tokens: 0 };
  const server = await serve(async (request) => ({
    content: request.prompt,
    usage,
    delayMs: 3,
    ...(await more(request)),
  }));
  const prices = { inputPerMillion: 1e6, outputPerMillion: 0 };
  const modelNamed = (model) => openAICompatible({ baseURL: server.baseURL, model, prices });
  const program = predict("q -> a", { model: modelNamed("m"), maxOutputTokens: 9 });
  return { server, modelNamed, program, ask: async (q) => (await program({ q })).a };
}

const options = { devset: doubles(12), metric: () => true };
const spentOn = (results) => results.reduce((total, { spent }) => total + spent, 0);
const textsOf = (steps = []) => steps.map(({ text }) => text.slice(3));

/** The rows as the file has them, the last attempt at each. */
const savedRows = ({ file }) => [
  ...new Map(linesOf(file).flatMap((row) => (row.scores && row.id ? [[`${row.id} ${row.repeat}`, row]] : []))).values(),
];

describe.each([chain, worker, paced])("under a queue like %o", (queue) => {
  test("each row has its own steps, cost and cut-off mark, fresh and cached", async () => {
    const { server, ask } = await echo(({ prompt }) => (prompt === "q: b5." ? { finishReason: "length" } : {}));
    for (const isFresh of [true, false]) {
      const limit = queue();
      const version =
        (name) =>
        async ({ n }) => [await limit(() => ask(`${name}${n}`)), await limit(() => ask(`${name}${n}.`))];
      const results = await runEval({ ...options, versions: { a: version("a"), b: version("b") }, out: folderWith() });
      for (const result of results) {
        expect(savedRows(result)).toHaveLength(12);
        for (const { id, steps, usage, cutOff, error } of [...result.results, ...savedRows(result)]) {
          const q = result.name + id.slice(1);
          expect([textsOf(steps), usage.cost, cutOff, error]).toEqual([
            [q, `${q}.`],
            2,
            q === "b5" || undefined,
            undefined,
          ]);
        }
      }
      expect([server.requests.length, spentOn(results)]).toEqual([48, isFresh ? 48 : 0]);
    }
  });

  test("repeats are separate samples, and withModel holds", async () => {
    const { server, modelNamed, program } = await echo(({ index, body }) => ({ content: `${body.model} ${index}` }));
    const limit = queue();
    const queued = ({ n }) => limit(() => program({ q: n }));
    const versions = { a: withModel(queued, modelNamed("a")), b: withModel(queued, modelNamed("b")) };
    const results = await runEval({ ...options, versions, repeats: 2 });
    for (const { name, results: rows } of results) {
      expect(new Set(rows.map(({ prediction }) => prediction.a)).size).toBe(24);
      expect(rows.filter(({ prediction }) => !prediction.a.startsWith(name))).toEqual([]);
    }
    expect(spentOn(results)).toBe(server.requests.length);
  });

  test("a judge's calls stay with its row", async () => {
    const { ask } = await echo();
    const limit = queue();
    const metric = async ({ n }) => Boolean(await limit(() => ask(`j${n}`)));
    const { results, spent } = await evaluate(({ n }) => ask(`p${n}`), { ...options, metric });
    expect(results.map((row) => [textsOf(row.steps), textsOf(row.judgeSteps)])).toEqual(
      results.map((_, n) => [[`p${n}`], [`j${n}`]]),
    );
    expect(spent).toBe(24);
  });

  test.each([1, 2, 3, 5, 9, 15])("a limit of %d holds, and no refusal is scored", async (maxCost) => {
    for (const onRefusal of [undefined, () => "swallowed"]) {
      temporaryCache();
      const { server, ask } = await echo();
      const limit = queue();
      const program = async ({ n }) => {
        await limit(() => ask(`${n}`)).catch(onRefusal);
        return limit(() => ask(`${n}.`)).catch(onRefusal);
      };
      const runFile = join(folderWith(), "a.jsonl");
      const { reason, result } = await rejection(evaluate(program, { ...options, maxCost, runFile }));
      expect([reason, result.spent]).toEqual(["max-cost", server.requests.length]);
      expect(result.spent).toBeLessThanOrEqual(maxCost);
      for (const { id, prediction, steps } of [...result.results, ...(result.file ? savedRows(result) : [])]) {
        expect([prediction, textsOf(steps)]).toEqual([`q: ${id.slice(1)}.`, [id.slice(1), `${id.slice(1)}.`]]);
      }
    }
  });

  test("a dry run counts every call", async () => {
    const { ask } = await echo();
    const limit = queue();
    const versions = { a: ({ n }) => limit(() => ask(`a${n}`)), b: ({ n }) => limit(() => ask(`b${n}`)) };
    expect(await estimateRun({ ...options, devset: doubles(40), versions })).toMatchObject({
      calls: 80,
      cost: 80,
      spent: 10,
    });
  });

  test("a row that times out takes no other with it", async () => {
    const { ask } = await echo(({ prompt }) => (prompt === "q: 1" ? faults.hang() : {}));
    const limit = queue();
    const { results } = await evaluate(({ n }) => limit(() => ask(n)), { ...options, timeoutMs: 700 });
    expect(results.map(({ steps, error }) => error?.kind ?? textsOf(steps).join())).toEqual(
      results.map((_, n) => (n === 1 ? "timeout" : `${n}`)),
    );
  });

  test("a resumed run keeps its rows", async () => {
    const { server, ask } = await echo();
    const limit = queue();
    const program = ({ n }) => limit(() => ask(n));
    const resumed = { ...options, devset: doubles(30), runFile: join(folderWith(), "a.jsonl"), resume: true };
    await rejection(evaluate(program, { ...resumed, maxCost: 20 }));
    const { results } = await evaluate(program, resumed);
    expect(results.map(({ steps }) => textsOf(steps))).toEqual(results.map((_, n) => [`${n}`]));
    expect(server.requests).toHaveLength(30);
  });

  test("a resumed run sees a changed prompt, and recomputes its rows from the cache", async () => {
    const { server, ask } = await echo();
    const limit = queue();
    let prompt = "new";
    const program = ({ n }) => limit(() => ask(`${prompt}${n}`));
    await evaluate(program, options);
    const resumed = { ...options, runFile: join(folderWith(), "a.jsonl"), resume: true };
    prompt = "old";
    await evaluate(program, resumed);
    prompt = "new";
    const { results } = await evaluate(program, resumed);
    expect(results.map(({ steps }) => textsOf(steps))).toEqual(results.map((_, n) => [`new${n}`]));
    expect(server.requests.length).toBe(24);
    prompt = "other";
    await expect(evaluate(program, resumed)).rejects.toThrow(/keepRows/);
  });
});

test("calls that land in rows which are still open are found too", async () => {
  const { ask } = await echo(({ prompt }) => ({ delayMs: prompt.includes("answer") ? 150 : 3 }));
  const limit = chain();
  const program = ({ n }) => limit(() => ask(`find ${n}`)).then(() => ask(`answer ${n}`));
  const { results, spent } = await evaluate(program, { ...options, devset: doubles(8) });
  expect(results.map(({ steps }) => textsOf(steps))).toEqual(results.map((_, n) => [`find ${n}`, `answer ${n}`]));
  expect(spent).toBe(16);
});

describe("rows stay side by side", () => {
  /** The most rows that were under way at once in the last half of the run. */
  async function widthOf(program, more = {}) {
    let [open, widest] = [0, 0];
    const counted = async (inputs) => {
      open++;
      if (inputs.n > 30) widest = Math.max(widest, open);
      return program(inputs).finally(() => open--);
    };
    const result = await evaluate(counted, { ...options, devset: doubles(60), ...more });
    return { ...result, widest };
  }

  test("when the queued task is bound", async () => {
    const { ask } = await echo();
    const limit = chain();
    const { widest, results } = await widthOf(({ n }) => limit(AsyncResource.bind(() => ask(n))));
    expect([widest, results.map(({ steps }) => textsOf(steps))]).toEqual([8, results.map((_, n) => [`${n}`])]);
  });

  test.each([0, 2])("when calls that nobody awaits begin after %d ms, and those are counted", async (ms) => {
    const { server, ask } = await echo();
    const { widest, results, spent } = await widthOf(async ({ n }) => {
      const answer = await ask(n);
      void (ms && n < 50 ? sleep(ms).then(() => ask(`log ${n}`)) : ask(`log ${n}`));
      return answer;
    });
    expect([widest, spent]).toEqual([8, server.requests.length]);
    // A row that is checked may ask again for a reply that is still on its way to the cache.
    expect(spent).toBeLessThan(130);
    expect(results.map(({ steps }) => textsOf(steps)[0])).toEqual(results.map((_, n) => `${n}`));
  });

  test("when a row goes on calling after its timeout", async () => {
    const { server, ask } = await echo(() => ({ delayMs: 60 }));
    const program = async ({ n }) => (n === 0 ? sleep(330).then(() => ask("late")) : ask(n));
    const { widest, errors } = await widthOf(program, { timeoutMs: 300 });
    expect([widest >= 8, errors, server.requests.length]).toEqual([true, 1, 59]);
  });
});

describe("work that is done once", () => {
  const indexWith = (ask) => Promise.all(Array.from({ length: 20 }, (_, n) => ask(`doc ${n}`)));

  test("before the first row counts towards the spend, the limit and a dry run", async () => {
    const { server, ask } = await echo();
    const load = async () =>
      (await indexWith(ask).catch(() => [])) && { ...options, versions: { a: ({ n }) => ask(n) } };
    expect(await rejection(setUp(5, load))).toMatchObject({ reason: "max-cost" });
    expect(server.requests).toHaveLength(5);
    const { versions } = await rejection(runEval({ ...(await setUp(18, load)), maxCost: 18 }));
    expect([spentOn(versions), server.requests.length]).toEqual([18, 23]);
    expect(await estimateRun(await setUp(undefined, load))).toMatchObject({ calls: 32, cost: 32 });
  });

  test("on first use counts once in a dry run", async () => {
    const { server, ask } = await echo();
    let index: Promise<unknown> | undefined;
    const version =
      (name) =>
      async ({ n }) => {
        index ??= indexWith(ask);
        return (await index) && ask(`${name}${n}`);
      };
    const definition = { ...options, devset: doubles(100), versions: { a: version("a"), b: version("b") } };
    expect(await estimateRun(definition)).toMatchObject({ calls: 220, cost: 220, spent: 30 });
    expect(server.requests).toHaveLength(30);
  });
});

test("a price that one version has shown keeps the others' first calls within the limit", async () => {
  const { server, ask } = await echo();
  const metric = async ({ n }, name) => Boolean(await ask(`${name}${n}`));
  const versions = { a: () => "a", b: () => "b", c: () => "c" };
  await rejection(runEval({ ...options, versions, metric, maxCost: 2.5 }));
  expect(server.requests).toHaveLength(2);
});

describe("through trackedFetch", () => {
  const fetcher = trackedFetch();
  const chat = async ({ baseURL }, n) => {
    const body = JSON.stringify({ model: "m", max_tokens: 5, messages: [{ role: "user", content: `${n}` }] });
    const response = await fetcher(`${baseURL}/chat/completions`, { method: "POST", body });
    return (await response.json()).choices[0].message.content;
  };

  test("the limit is renamed when the server asks, and calls without a price are counted", async () => {
    const error = { code: "unsupported_parameter", message: "Use 'max_completion_tokens' instead." };
    const server = await serve(({ body }) => (body.max_tokens ? { status: 400, body: { error } } : "ok"));
    const result = await evaluate(({ n }) => chat(server, n), { ...options, concurrency: 1 });
    expect([result.errors, result.unpricedCalls, server.requests.length]).toEqual([0, 12, 13]);
    expect(server.requests.at(-1).body.max_completion_tokens).toBe(5);
  });

  test("filtered replies and thinking that was scored are reported", async () => {
    const server = await serve(({ prompt }) =>
      prompt === "0" ? { content: "", finishReason: "content_filter" } : "Hmm.</think>yes",
    );
    const { results, summary } = await evaluate(({ n }) => chat(server, n), options);
    expect(results.filter(({ cutOff }) => cutOff)).toHaveLength(1);
    expect(summary.warnings.map(({ message }) => message).join()).toMatch(/<\/think>/);
  });
});
