// The errors here are shaped as the providers' documents give them.
import { once } from "node:events";
import { createServer, request } from "node:http";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { createGateway } from "ai";
import OpenAI from "openai";
import { createOpenAICompatible as createForSdk5 } from "openai-compatible1";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { evaldelta } from "../../../../test/support/cli.js";
import { folderWith } from "../../../../test/support/files.js";
import {
  compare,
  configureModel,
  evaluate,
  FatalModelError,
  openAICompatible,
  predict,
  readRun,
  runEval,
  scriptedModel,
  trackedFetch,
  yesNoJudge,
} from "../../src/index.js";
import { doubles, rejection } from "../evaluate/support.js";
import { inScope, serve, temporaryCache } from "../support/served-model.js";

beforeEach(() => void temporaryCache());

const prices = { inputPerMillion: 1e6, outputPerMillion: 1e6 };
const own = ({ baseURL }, settings = {}) => openAICompatible({ baseURL, model: "m", ...settings });
const asking =
  (model, options = {}) =>
  async (q = "?") =>
    (await predict("q -> a", { model, ...options })({ q })).a;
const viaSdk =
  (create) =>
  ({ baseURL }) =>
    asking(configureModel(create({ name: "sdk", baseURL })("m"), { prices }));
const failingOnce = (fault) => serve(({ index }) => (index === 0 ? fault : "ok"));
const error = (code, message, metadata?) => ({ error: { code, message, metadata } });
const inChoice = (failure) => ({
  body: { choices: [{ message: { content: "half" }, finish_reason: "error", ...failure }] },
});

describe.each([
  ["own client", (server) => asking(own(server, { prices }))],
  ["AI SDK 5 provider", viaSdk(createForSdk5)],
  ["AI SDK 6 provider", viaSdk(createOpenAICompatible)],
  [
    "trackedFetch",
    ({ baseURL }) => {
      const { chat } = new OpenAI({ baseURL, apiKey: "none", fetch: trackedFetch({ prices }) });
      return async () =>
        (await chat.completions.create({ model: "m", messages: [{ role: "user", content: "?" }] })).choices[0].message
          .content;
    },
  ],
])("%s", (_, connect) => {
  test.each([
    ["the finish reason abort", { content: "half", finishReason: "abort" }, 30],
    ["insufficient_system_resource", { content: "half", finishReason: "insufficient_system_resource" }, 30],
    ["a 502 inside a choice", inChoice(error(502, "Provider disconnected")), 15],
    ["a 429 inside a choice", inChoice(error(429, "Rate limit exceeded")), 15],
    ["a 402 with Retry-After", { status: 402, headers: { "retry-after": "0.2" }, body: error(402, "In flight") }, 15],
  ])("waits after %s, then sends the same request", async (_, fault, spent) => {
    const server = await failingOnce(fault);
    const ask = connect(server);
    const { result, scope } = await inScope(ask);
    expect([result, await ask(), scope.spent]).toEqual(["ok", "ok", spent]);
    const [first, second, ...more] = server.requests;
    expect([second.body, more]).toEqual([first.body, []]);
    expect(second.at - first.at).toBeGreaterThan(150);
  });

  const flagged = error(403, "Your chosen model requires moderation", {
    reasons: ["x"],
    flagged_input: "insufficient_quota",
  });
  test.each([
    ["moderation", { status: 403, body: flagged }, false],
    ["moderation inside a choice", inChoice(flagged), false],
    ["a guardrail", { status: 403, body: error(403, "Request blocked: prompt injection patterns detected") }, false],
    ["a 403 for the key", { status: 403, body: error(403, "Key limit exceeded") }, true],
    ["a plain 402", { status: 402, body: error(402, "Insufficient credits") }, true],
    [
      "Anthropic's usage limit",
      { status: 400, body: error(null, "You have reached your specified API usage limits.") },
      true,
    ],
  ])("%s is not retried, and stops the run: %#", async (_, fault, isFatal) => {
    const server = await serve(() => fault);
    const { scope } = await inScope(() => rejection(connect(server)()));
    expect([scope.fatal instanceof FatalModelError, server.requests.length]).toEqual([isFatal, 1]);
  });

  test("reasoning that shows only in the total is paid for", async () => {
    const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 1015 };
    const { scope } = await inScope(connect(await serve(() => ({ content: "ok", usage }))));
    expect(scope.usage).toMatchObject({ outputTokens: 1005, cost: 1015 });
  });
});

test("the AI Gateway's Retry-After is heeded", async () => {
  const body = { error: { type: "rate_limit_exceeded", message: "Slow down" } };
  const { baseURL } = await serve(() => ({ status: 429, headers: { "retry-after": "10800" }, body }));
  await expect(asking(createGateway({ baseURL, apiKey: "none" })("m"))()).rejects.toThrow(/wait of 3 hours/);
});

test("a server that asks for max_completion_tokens gets it, from then on", async () => {
  const refusal = error("unsupported_parameter", "'max_tokens' is not supported. Use 'max_completion_tokens' instead.");
  const server = await serve(({ body }) => (body.max_tokens ? { status: 400, body: refusal } : "ok"));
  const ask = asking(own(server), { maxOutputTokens: 9 });
  expect([await ask(1), await ask(2)]).toEqual(["ok", "ok"]);
  expect(server.requests.map(({ body }) => body.max_completion_tokens)).toEqual([undefined, 9, 9]);
});

test.each([
  ["It could be {no}.\n</think>\n\nyes", "?", "yes"],
  ["Hm.</think>yes", "?", "yes"],
  ["Hm.\n</think>\nIt ends thinking.", "What is </think>?", "It ends thinking."],
  ["The tag </think> ends it.", "What is </think>?", "The tag </think> ends it."],
  ["Write <think>this</think>.", "?", "Write <think>this</think>."],
  ['{"a":"x </think> y"}', "?", "x </think> y"],
])("the answer in %j", async (reply, question, answer) => {
  expect(await asking(scriptedModel([reply]))(question)).toBe(answer);
});

describe("structured output", () => {
  const route = (model, q = 1) => predict("q -> team: a | b", { model })({ q });
  const formats = ({ requests }) => requests.map(({ body }) => body.response_format?.json_schema.schema.properties);
  const team = { team: { type: "string", enum: ["a", "b"] } };

  test("is asked of the server for JSON replies, unless it is turned off", async () => {
    const server = await serve(() => '{"team":"a","reasoning":"","verdict":"no"}');
    await route(own(server));
    await route(own(server, { structuredOutput: false }));
    await yesNoJudge({ model: own(server) })({ answer: "x" }, "y");
    const verdict = { reasoning: { type: "string" }, verdict: { type: "string", enum: ["yes", "no"] } };
    expect(formats(server)).toEqual([team, undefined, verdict]);
  });

  test("is dropped for a server that refuses it, but not after a refusal of something else", async () => {
    const refusal = { status: 400, body: error("unsupported_parameter", "Bad request") };
    const plain = await serve(({ body }) => (body.response_format ? refusal : "a"));
    expect([await route(own(plain)), await route(own(plain), 2)]).toEqual([{ team: "a" }, { team: "a" }]);
    expect(formats(plain)).toEqual([team, undefined, undefined]);
    const picky = await serve(({ prompt }) => (prompt === "q: 1" ? { status: 400, body: "no" } : "a"));
    await rejection(route(own(picky)));
    await route(own(picky), 2);
    expect(formats(picky)).toEqual([team, undefined, team]);
  });
});

test.each([
  ["v2", { type: "unsupported-setting", setting: "temperature" }],
  ["v3", { type: "unsupported", feature: "temperature", details: "reasoning models" }],
])(
  "a %s provider's warning is stored with the run, also when the cache answers",
  async (specificationVersion, warning) => {
    const doGenerate = async ({ temperature }) => ({
      content: [{ type: "text", text: "x" }],
      warnings: temperature ? [warning] : [],
    });
    const model = configureModel({ specificationVersion, provider: "p", modelId: "m", doGenerate }, { cacheKey: "k" });
    const versions = { a: predict("n -> a", { model }), b: predict("n -> a", { model, temperature: 1 }) };
    for (const _ of ["fresh", "cached"]) {
      const results = await runEval({ devset: doubles(3), metrics: { correct: () => 1 }, versions, out: folderWith() });
      const { warnings } = compare(await readRun(results[0].file), await readRun(results[1].file));
      expect(warnings.filter(({ code }) => code === "provider-warning").map(({ message }) => message)).toEqual([
        expect.stringMatching(/^B: .*m: temperature is not supported, and was not sent/),
      ]);
    }
  },
);

test("a provider's remark on the format that evaldelta added is no warning", async () => {
  const { baseURL } = await serve(() => "a");
  const program = predict("n -> team: a | b", { model: createOpenAICompatible({ name: "sdk", baseURL })("m") });
  expect((await evaluate(program, { devset: doubles(1), metric: () => 1 })).run.meta.warnings).toBeUndefined();
});

describe("a proxy", () => {
  const EVAL = `
    import { defineEval, devset, openAICompatible, predict, trackedFetch } from "evaldelta";
    const post = (path) => trackedFetch()(process.env.OPENAI_BASE_URL + path, { method: "POST", body: '{"model":"m"}' });
    export default defineEval({
      devset: devset([{ n: 1 }], { inputs: ["n"] }), metrics: { correct: () => 1 }, maxErrors: 1,
      versions: {
        own: predict("n -> a", { model: openAICompatible({ model: "m", maxRetries: 0 }) }),
        tracked: () => post("/chat/completions").then(() => post("/files")),
      },
    });`;

  async function throughProxy(variablesFor, scheme = "http") {
    const target = await serve();
    const seen = [];
    const proxy = createServer((incoming, outgoing) => {
      const { pathname } = new URL(incoming.url);
      seen.push(pathname);
      const options = { method: "POST", headers: incoming.headers };
      incoming.pipe(request(new URL(pathname, target.baseURL), options, (reply) => reply.pipe(outgoing)));
    }).on("connect", (_, socket) => {
      seen.push("CONNECT");
      // The command may exit before it has read the refusal.
      socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n");
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void proxy.close().closeAllConnections());
    const unset = Object.fromEntries(
      ["http_proxy", "https_proxy", "no_proxy", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"].map((name) => [
        name,
        undefined,
      ]),
    );
    const address = `http://127.0.0.1:${proxy.address().port}`;
    const env = { ...unset, OPENAI_BASE_URL: target.baseURL.replace("http", scheme), ...variablesFor(address) };
    const { status } = await evaldelta(["run", "x.eval.ts"], { cwd: folderWith({ "x.eval.ts": EVAL }), env });
    return [status, [...seen].sort()];
  }

  test("in HTTP_PROXY carries every request, unless NO_PROXY names the server", async () => {
    const paths = ["/v1/chat/completions", "/v1/chat/completions", "/v1/files"];
    expect(await throughProxy((HTTP_PROXY) => ({ HTTP_PROXY }))).toEqual([0, paths]);
    expect(await throughProxy((HTTP_PROXY) => ({ HTTP_PROXY, NO_PROXY: "127.0.0.1" }))).toEqual([0, []]);
  });

  test("that is no URL stops the run", async () => {
    expect(await throughProxy((address) => ({ HTTP_PROXY: address.slice(7) }))).toEqual([4, []]);
  });

  test("in HTTPS_PROXY is asked for a tunnel, and its refusal stops the run", async () => {
    expect(await throughProxy((HTTPS_PROXY) => ({ HTTPS_PROXY }), "https")).toEqual([
      4,
      expect.arrayContaining(["CONNECT"]),
    ]);
  });
});
