// Users' own clients, the real packages, against a loopback server. AI SDK 7 needs Node 22: see .ci/install-routes.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import Anthropic from "@anthropic-ai/sdk";
import * as ai6 from "ai";
import * as ai5 from "ai5";
import OpenAI from "openai";
import { createOpenAICompatible as createForSdk5 } from "openai-compatible1";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { folderWith } from "../../../../test/support/files.js";
import {
  configureModel,
  evaluate,
  openAICompatible,
  predict,
  scriptedModel,
  summarize,
  toolCallMatch,
  trackedFetch,
} from "../../src/index.js";
import { doubles, rejection } from "../evaluate/support.js";
import { faults } from "../support/model-server.mjs";
import { serve, temporaryCache } from "../support/served-model.js";

const apiKey = "made-up-0123456789abcdef";
const prices = { inputPerMillion: 1e6, outputPerMillion: 2e6, cachedInputPerMillion: 1e5 };
const usage = { prompt_tokens: 30, completion_tokens: 5, prompt_tokens_details: { cached_tokens: 20 } };
const COST = 10 + 20 * 0.1 + 5 * 2;

let cache = "";
beforeEach(() => {
  cache = temporaryCache();
  vi.stubGlobal("AI_SDK_LOG_WARNINGS", false);
});

const provider = (create) => (baseURL, settings) =>
  configureModel(create({ name: "sdk", baseURL, apiKey, includeUsage: true })("m"), settings);
const own = (baseURL, settings) => openAICompatible({ baseURL, model: "m", apiKey, ...settings });
const SDK_MODELS = [
  ["AI SDK 5", ai5, provider(createForSdk5)],
  ["AI SDK 6", ai6, provider(createOpenAICompatible)],
  ["AI SDK 5 on openAICompatible", ai5, own],
  ["AI SDK 6 on openAICompatible", ai6, own],
];

async function streamed(sdk, options) {
  let failure: unknown;
  const onError = ({ error }) => {
    failure = error;
  };
  const text = await joined(sdk.streamText({ ...options, onError }).textStream, (part) => part);
  if (failure) throw failure;
  return text;
}

async function joined(pieces, textOf) {
  let text = "";
  for await (const piece of await pieces) text += textOf(piece) ?? "";
  return text;
}

const openai = (baseURL, settings) => new OpenAI({ baseURL, apiKey, fetch: trackedFetch(settings) });
const anthropic = (baseURL, settings) => new Anthropic({ baseURL, apiKey, fetch: trackedFetch(settings) });
const chat = (content) => ({ model: "m", max_tokens: 9, messages: [{ role: "user", content }] });

/** Each connects, and then asks a question for its answer's text. */
const CLIENTS = [
  ...SDK_MODELS.flatMap(([name, sdk, connect]) => [
    [`${name}, generateText`, connect, async (model, prompt) => (await sdk.generateText({ model, prompt })).text],
    [`${name}, streamText`, connect, (model, prompt) => streamed(sdk, { model, prompt })],
  ]),
  ["openai", openai, async (client, q) => (await client.chat.completions.create(chat(q))).choices[0].message.content],
  [
    "openai, streamed",
    openai,
    // This would crash on a chunk that holds only usage.
    (client, q) =>
      joined(client.chat.completions.create({ ...chat(q), stream: true }), (it) => it.choices[0].delta.content),
  ],
  ["Responses", openai, async (client, input) => (await client.responses.create({ model: "m", input })).output_text],
  [
    "Responses, streamed",
    openai,
    (client, input) => joined(client.responses.create({ model: "m", input, stream: true }), ({ delta }) => delta),
  ],
  ["Anthropic", anthropic, async (client, q) => (await client.messages.create(chat(q))).content[0].text],
  ["Anthropic, streamed", anthropic, (client, q) => client.messages.stream(chat(q)).finalText()],
];

describe.each(CLIENTS)("%s", (_, connect, ask) => {
  function run({ baseURL }, options = {}, settings = {}) {
    const client = connect(baseURL, { prices, ...settings });
    return evaluate(({ n }) => ask(client, `q${n}`), { devset: doubles(2), metric: () => 1, ...options });
  }

  test("is counted and priced, and each repeat is cached apart", async () => {
    const server = await serve(({ index }) => ({ content: `réply ${index}`, usage, model: "m-1" }));
    const [fresh, again] = [await run(server, { repeats: 2 }), await run(server, { repeats: 2 })];
    const predictions = ({ results }) => results.map(({ prediction }) => prediction);
    expect(predictions(fresh).sort()).toEqual([0, 1, 2, 3].map((index) => `réply ${index}`));
    expect([predictions(again), server.requests.length]).toEqual([predictions(fresh), 4]);
    expect([fresh.spent, again.spent]).toEqual([4 * COST, 0]);
    const used = { calls: 1, inputTokens: 30, outputTokens: 5, cost: COST };
    expect(fresh.results[0]).toMatchObject({ usage: { ...used, cachedCalls: 0 }, steps: [{ servedModel: "m-1" }] });
    expect(again.results[0]).toMatchObject({ usage: { ...used, cachedCalls: 1 }, cached: true });
  });

  test("is checked on resuming: a new metric is applied for nothing, and a new prompt is refused", async () => {
    const server = await serve();
    const client = connect(server.baseURL, {});
    const options = { devset: doubles(2), runFile: join(folderWith(), "v.jsonl"), resume: true };
    const resume = (prompt, score) => evaluate(({ n }) => ask(client, prompt + n), { ...options, metric: () => score });
    await resume("q", 1);
    expect((await resume("q", 0)).score).toBe(0);
    await expect(resume("Q", 0)).rejects.toThrow(/run with other messages/);
    expect(server.requests).toHaveLength(2);
  });

  test("is retried through faults, and not again by the client", async () => {
    const passing = [faults.rateLimit(), faults.serverError(), faults.serverError(503), faults.rateLimit()];
    const flaky = await serve(({ index }) => passing[index] ?? "ok");
    expect((await run(flaky, { devset: doubles(1) })).results[0]).toMatchObject({ prediction: "ok" });
    const broken = await serve(() => faults.serverError());
    // A call left over from another test can have the failed row checked, so the program's own runs are counted.
    const client = connect(broken.baseURL, { maxRetries: 1 });
    let runs = 0;
    const { results } = await evaluate(() => ask(client, `q${runs++}`), { devset: doubles(1), metric: () => 1 });
    expect([results[0].error.message, broken.requests.length]).toEqual([
      expect.stringContaining("had an error"),
      2 * runs,
    ]);
  });

  test("keeps to the budget, marks a reply that was cut off, and stops at a bad key", async () => {
    const server = await serve(() => ({ content: "Well,", finishReason: "length", usage }));
    const { reason, result } = await rejection(run(server, { devset: doubles(30), maxCost: 3.5 * COST }));
    expect([reason, server.requests.length, summarize(result).rowCounts.cutOff]).toEqual(["max-cost", 3, 3]);
    const refusal = await rejection(run(await serve(() => faults.badKey(apiKey))));
    expect([refusal.reason, refusal.message]).toEqual(["model", expect.stringMatching(/401.*\[redacted\]/)]);
  });

  test("keeps tool calls, and lets no key reach a file", async () => {
    const toolCalls = [{ name: "find", arguments: { id: 7 } }];
    const server = await serve(({ index }) =>
      index === 0 ? { content: apiKey.repeat(2), toolCalls } : { status: 400, body: { error: { message: apiKey } } },
    );
    const client = connect(server.baseURL, {});
    const runFile = join(folderWith(), "v.jsonl");
    // The SDK refuses a call to a tool that it was not given, and that is no matter here.
    const program = ({ n }) => (n ? ask(client, "b") : ask(client, "a").then(Boolean, Boolean));
    const { results } = await evaluate(program, { devset: doubles(2), metric: () => 1, concurrency: 1, runFile });
    expect([results[0].steps[0].toolCalls, results[1].error.message]).toEqual([
      toolCalls,
      expect.stringContaining("[redacted]"),
    ]);
    const files = [runFile, ...readdirSync(cache).map((name) => join(cache, name))];
    expect(files.map((file) => readFileSync(file, "utf8")).join()).not.toContain(apiKey);
  });
});

describe.each(SDK_MODELS)("%s", (_, sdk, connect) => {
  const tools = { double: sdk.tool({ inputSchema: z.object({ n: z.number() }), execute: ({ n }) => 2 * n }) };
  const options = { tools, stopWhen: sdk.stepCountIs(5), prompt: "Double 4." };
  const devset = doubles(1);
  const toolCalls = [{ name: "double", arguments: { n: 4 } }];
  const metric = (_, prediction) => toolCallMatch()({ toolCalls }, prediction);

  test.each([
    ["generateText", async (model) => (await sdk.generateText({ ...options, model })).text],
    ["streamText", (model) => streamed(sdk, { ...options, model })],
  ])("runs tools over several steps in %s, fresh, cached and scripted", async (_, agent) => {
    const server = await serve(({ body, prompt }) => (body.messages.length > 1 ? `It is ${prompt}.` : { toolCalls }));
    const scripted = scriptedModel(({ toolResults: [result] }) => (result ? `It is ${result}.` : { toolCalls }));
    for (const model of [connect(server.baseURL, {}), connect(server.baseURL, {}), configureModel(scripted)]) {
      const { results } = await evaluate(() => agent(model), { devset, metric });
      expect(results[0]).toMatchObject({
        prediction: "It is 8.",
        score: 1,
        steps: [{ toolCalls }, { text: "It is 8." }],
      });
    }
    expect(server.requests.map(({ body }) => body.tools[0].function.name)).toEqual(["double", "double"]);
    expect(server.requests[1].body.messages[2]).toMatchObject({ role: "tool", tool_call_id: "call-0" });
  });

  test("works in generateObject, and sends images", async () => {
    const server = await serve(() => '{"n":8}');
    const image = { type: "image", image: new Uint8Array([1, 2, 3]), mediaType: "image/png" };
    const messages = [{ role: "user", content: [{ type: "text", text: "?" }, image] }];
    const given = { model: connect(server.baseURL, {}), schema: z.object({ n: z.number() }), messages };
    for (const _ of ["fresh", "cached"]) expect((await sdk.generateObject(given)).object).toEqual({ n: 8 });
    expect(server.requests).toMatchObject([
      { body: { response_format: {} }, prompt: [{ text: "?" }, { image_url: { url: "data:image/png;base64,AQID" } }] },
    ]);
  });
});

describe("a stream", () => {
  const STREAMS = CLIENTS.filter(([name]) => /^(AI SDK 6, stream|(openai|Anthropic|Responses), streamed)/.test(name));

  test.each(STREAMS)("of %s that breaks off is an error, and is not cached", async (_, connect, ask) => {
    const server = await serve(({ index }) => ({
      content: "whole",
      midway: (outgoing) => index === 0 && outgoing.end(),
    }));
    const client = connect(server.baseURL, {});
    const run = async () =>
      (await evaluate(() => ask(client, "?"), { devset: doubles(1), metric: () => 1 })).results[0];
    expect(await run()).toMatchObject({ error: { kind: "program" }, usage: { calls: 1 } });
    expect(await run()).toMatchObject({ prediction: "whole" });
  });

  test.each(SDK_MODELS.slice(0, 2))("of %s that the provider aborts is no answer", async (_, sdk, connect) => {
    const model = connect((await serve(() => ({ content: "half", finishReason: "abort" }))).baseURL, {});
    const program = () => sdk.streamText({ model, prompt: "?", onError() {} }).text;
    const { results } = await evaluate(program, { devset: doubles(1), metric: () => 1, timeoutMs: 30_000 });
    expect(results[0].error.kind).toBe("program");
  });

  test("arrives piece by piece, and one that is given up has an unknown cost", async () => {
    const client = openai((await serve(() => ({ content: "abcd", midway: faults.hang }))).baseURL, { prices });
    async function firstPiece() {
      for await (const { choices } of await client.chat.completions.create({ ...chat("?"), stream: true })) {
        if (choices[0].delta.content) return choices[0].delta.content;
      }
    }
    const [row] = (await evaluate(firstPiece, { devset: doubles(1), metric: () => 1 })).results;
    expect([row.prediction, row.usage]).toEqual(["ab", { calls: 1, cachedCalls: 0 }]);
  });

  test("goes without its usage to a server that refuses to report it", async () => {
    const server = await serve(({ body }) => (body.stream_options ? { status: 422, body: "extra_forbidden" } : "ok"));
    const [, connect, ask] = CLIENTS.find(([name]) => name === "openai, streamed");
    const client = connect(server.baseURL, {});
    expect([await ask(client, "a"), await ask(client, "b"), server.requests.length]).toEqual(["ok", "ok", 3]);
  });
});

test("a call inside another is counted once, at whichever has prices, and keeps to the budget", async () => {
  const server = await serve(() => ({ content: "ok", usage }));
  const { baseURL } = server;
  const viaFetch = (settings) => createOpenAICompatible({ name: "sdk", baseURL, fetch: trackedFetch(settings) })("m");
  for (const model of [
    ai6.wrapLanguageModel({
      model: provider(createOpenAICompatible)(baseURL, { prices, cache: false }),
      middleware: {},
    }),
    viaFetch({ prices, cache: false }),
    configureModel(viaFetch({ cache: false }), { prices }),
  ]) {
    const options = { devset: doubles(9), metric: () => 1, maxCost: 4 * COST };
    const { result } = await rejection(evaluate(predict("n -> a", { model }), options));
    expect([result.spent, result.results[0].usage.calls, result.results[0].steps.length]).toEqual([4 * COST, 1, 1]);
  }
});

test("trackedFetch prices by model, can be the global fetch, and leaves other requests alone", async () => {
  const server = await serve(() => ({ content: "ok", usage }));
  vi.stubGlobal("fetch", trackedFetch({ prices: { m: prices } }));
  onTestFinished(() => void vi.unstubAllGlobals());
  const post = (path, model) =>
    fetch(new Request(server.baseURL + path, { method: "POST", body: JSON.stringify({ ...chat("?"), model }) }));
  const paths = [
    ["/chat/completions", "m"],
    ["/chat/completions", "other"],
    ["/fine_tuning/jobs", "m"],
    ["/threads/1/messages", "m"],
  ];
  for (const _ of ["fresh", "cached"]) {
    const program = async ({ n }) => (await post(...paths[n])).status;
    const { results } = await evaluate(program, { devset: doubles(4), metric: (_, status) => status === 200 });
    expect(results.map(({ score, usage }) => [score, usage?.calls, usage?.cost])).toEqual([
      [1, 1, COST],
      [1, 1, undefined],
      [1, undefined, undefined],
      [1, undefined, undefined],
    ]);
  }
  expect(server.requests).toHaveLength(6);
});

test("a refusal reaches the user as their client's own error", async () => {
  const { baseURL } = await serve(faults.tooLong);
  await expect(openai(baseURL, {}).chat.completions.create(chat("?"))).rejects.toBeInstanceOf(OpenAI.BadRequestError);
  const model = provider(createOpenAICompatible)(baseURL, {});
  expect(ai6.APICallError.isInstance(await rejection(ai6.generateText({ model, prompt: "?" })))).toBe(true);
});

test("recordUsage counts any other call, and refuses what it cannot read", async () => {
  const given = [
    { model: "x", inputTokens: 30, outputTokens: 5, cachedInputTokens: 20, prices },
    { cost: 3 },
    usage,
    { cost: -1 },
  ];
  const result = await evaluate(({ n }, { recordUsage }) => recordUsage(given[n]), {
    devset: doubles(4),
    metric: () => 1,
  });
  expect([result.spent, result.summary.model]).toEqual([COST + 3, "x"]);
  expect(result.results.slice(2).map(({ error }) => error.message)).toEqual([
    expect.stringContaining("needs inputTokens"),
    expect.stringContaining("0 or more"),
  ]);
});
