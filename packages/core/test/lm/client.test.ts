import { inspect } from "node:util";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { configureModel, FatalModelError, openAICompatible, predict } from "../../src/index.js";
import { CallScope } from "../../src/lm/call-scope.js";
import { runInScope } from "../../src/lm/place.js";
import { faults } from "../support/model-server.mjs";
import { inScope, serve, temporaryCache } from "../support/served-model.js";

const KEY = "made-up-0123456789abcdef";
const call = (model, options = {}, q = "?") => predict("q -> a", { model, ...options })({ q });
const failureOf = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );

beforeEach(() => void temporaryCache());

const clients = {
  "own client": ({ baseURL }, settings) => openAICompatible({ baseURL, model: "m", apiKey: KEY, ...settings }),
  "AI SDK provider": ({ baseURL }, settings) =>
    configureModel(createOpenAICompatible({ name: "sdk", baseURL, apiKey: KEY })("m"), settings ?? {}),
};

// Running every case through the AI SDK's provider too checks the own client against an independent one.
describe.each(Object.entries(clients))("%s", (_, connect) => {
  test("sends a chat-completions request and prices the reply", async () => {
    const server = await serve(() => "hello");
    const model = connect(server, { prices: { inputPerMillion: 2, outputPerMillion: 10 } });
    const sampling = { temperature: 0, topP: 0.5, maxOutputTokens: 9, stopSequences: ["\n"], seed: 7, rolloutId: 1 };
    const { result, scope } = await inScope(() => call(model, sampling, "héllo 東京"), { repeat: 2 });

    expect(result).toEqual({ a: "hello" });
    expect(scope.usage).toEqual({ calls: 1, cachedCalls: 0, inputTokens: 10, outputTokens: 5, cost: 70e-6 });
    expect(scope.waitedMs).toBe(0);
    const [{ url, headers, body }] = server.requests;
    expect(url).toBe("/v1/chat/completions");
    expect(headers).toMatchObject({ authorization: `Bearer ${KEY}`, "content-type": "application/json" });
    expect(body).toEqual({
      model: "m",
      messages: [
        { role: "system", content: expect.any(String) },
        { role: "user", content: "q: héllo 東京" },
      ],
      temperature: 0,
      top_p: 0.5,
      max_tokens: 9,
      stop: ["\n"],
      seed: 9,
    });
  });

  test.each([
    ["500", faults.serverError()],
    ["503 as a web page", { status: 503, body: "<html>", headers: { "retry-after": "0" } }],
    ["529", faults.serverError(529)],
    ["a dropped connection", faults.reset()],
    ["a garbled body", { body: '{"choices": [' }],
  ])("retries after %s", async (_, fault) => {
    const server = await serve(({ index }) => (index === 0 ? fault : "ok"));
    const { result, scope } = await inScope(() => call(connect(server)));
    expect(result).toEqual({ a: "ok" });
    expect(scope.usage.calls).toBe(1);
  });

  test.each([
    ["a bad key", faults.badKey(KEY), /HTTP 401.*\[redacted\].*Check the API key/],
    ["an exhausted quota", faults.quota(), /quota is used up/],
    ["an unknown model", faults.unknownModel(), /Check the model name/],
    ["a wait of hours", faults.rateLimit({ "retry-after": "10800" }), /wait of 3 hours/],
    [
      "a wait until a date",
      faults.rateLimit({ "retry-after": new Date(Date.now() + 864e5).toUTCString() }),
      /24 hours/,
    ],
    ["a wait in the body", { status: 429, body: { error: { message: "Please try again in 4h59m30s." } } }, /5 hours/],
  ])("stops at once on %s", async (_, fault, message) => {
    const server = await serve(() => fault);
    const scope = new CallScope();
    const error = await failureOf(runInScope(scope, () => call(connect(server))));
    expect(error).toBeInstanceOf(FatalModelError);
    expect(error.message).toMatch(message);
    expect(inspect(error, { depth: 9 })).not.toContain(KEY);
    expect(scope.fatal).toBe(error);
    expect(server.requests).toHaveLength(1);
  });

  test("stops at once when nothing listens", async () => {
    const server = await serve();
    await server.close();
    await expect(call(connect(server))).rejects.toThrow(/ECONNREFUSED.*server is running/);
  });

  test.each([
    ["an overlong prompt", faults.tooLong(), 1],
    ["a request above the token limit", { status: 429, body: { error: { message: "Request too large for m" } } }, 1],
    ["a lasting 500", faults.serverError(), 7],
  ])("%s fails that call alone", async (_, fault, attempts) => {
    const server = await serve(() => fault);
    expect(await failureOf(call(connect(server)))).not.toBeInstanceOf(FatalModelError);
    expect(server.requests).toHaveLength(attempts);
  });

  test("rate limits never use up the retries", async () => {
    const limit = faults.rateLimit({ "retry-after-ms": "2" });
    const server = await serve(({ index }) => (index % 3 === 2 ? "ok" : limit));
    const model = connect(server, { maxRetries: 0 });
    const answers = await Promise.all(Array.from({ length: 40 }, (_, q) => call(model, {}, q)));
    expect(answers).toEqual(Array(40).fill({ a: "ok" }));
  });

  test("a cut-off reply is an error unless the user set the limit", async () => {
    const model = connect(await serve(() => ({ content: "The ans", finishReason: "length" })));
    await expect(call(model)).rejects.toThrow(/token limit/);
    expect(await call(model, { maxOutputTokens: 2 })).toEqual({ a: "The ans" });
  });

  test.each([
    ["a request", faults.hang],
    ["a wait", () => faults.rateLimit({ "retry-after": "500" })],
  ])("aborting ends %s", async (_, fault) => {
    const controller = new AbortController();
    const server = await serve(() => {
      setTimeout(() => controller.abort(), 50);
      return fault();
    });
    await expect(inScope(() => call(connect(server)), controller)).rejects.toMatchObject({ name: "AbortError" });
    expect(server.requests).toHaveLength(1);
  });
});

describe("pacing", () => {
  const connect = clients["own client"];

  test("one call's Retry-After holds back the others, and counts as waiting", async () => {
    const server = await serve(({ index }) => (index === 0 ? faults.rateLimit({ "retry-after": "1" }) : "ok"));
    const scope = new CallScope();
    const first = runInScope(scope, () => call(connect(server), {}, 1));
    await vi.waitUntil(() => scope.waitedMs > 0, { interval: 5, timeout: 30_000 });
    await Promise.all([first, call(connect(server), {}, 2)]);
    const [refused, ...later] = server.requests;
    expect(later.map(({ at }) => at - refused.at >= 1000)).toEqual([true, true]);
    expect(scope.waitedMs).toBeGreaterThan(900);
  });

  test("requestsPerMinute spaces the requests", async () => {
    const model = connect(await serve(), { requestsPerMinute: 1200 });
    const start = performance.now();
    await Promise.all([1, 2, 3, 4, 5].map((q) => call(model, {}, q)));
    expect(performance.now() - start).toBeGreaterThanOrEqual(200);
  });

  test("a limit that never lifts stops the run", async () => {
    const model = connect(await serve(() => faults.rateLimit()), { maxWaitMs: 100 });
    await expect(call(model)).rejects.toThrow(/refused every request/);
  });

  test.each([
    ["Gemini's per-minute quota", { status: 429, body: [{ error: { message: "You exceeded your current quota" } }] }],
    ["a gateway's 429 inside a 200", { body: { error: { code: 429, message: "Slow down" } } }],
  ])("%s is waited out", async (_, fault) => {
    const server = await serve(({ index }) => (index === 0 ? fault : "ok"));
    expect(await call(connect(server, { maxRetries: 0 }))).toEqual({ a: "ok" });
  });
});

describe("keys", () => {
  test("OPENAI_API_KEY goes only to the server at OPENAI_BASE_URL", async () => {
    const [named, other] = [await serve(), await serve(() => faults.badKey())];
    vi.stubEnv("OPENAI_API_KEY", `${KEY}\n`);
    vi.stubEnv("OPENAI_BASE_URL", `${named.baseURL}/`);
    await call(openAICompatible({ model: "m" }));
    await expect(call(openAICompatible({ model: "m", baseURL: other.baseURL }))).rejects.toThrow(/no key was sent/);
    expect(named.requests[0]).toMatchObject({
      url: "/v1/chat/completions",
      headers: { authorization: `Bearer ${KEY}` },
    });
    expect(other.requests[0].headers.authorization).toBeUndefined();
  });

  test("a redirect is not followed", async () => {
    const elsewhere = await serve();
    const server = await serve(() => ({ status: 307, headers: { location: elsewhere.baseURL }, body: "" }));
    await expect(call(clients["own client"](server))).rejects.toThrow(/HTTP 307.*base URL/);
    expect(elsewhere.requests).toEqual([]);
  });

  test("keys in URLs and terminal codes do not reach a message", async () => {
    const server = await serve(({ url }) => ({ status: 400, body: `\x1b[2J${url} http://u:pass1@h/?token=other1` }));
    const model = openAICompatible({ model: "m", baseURL: `${server.baseURL}?api-version=1&key=short1` });
    const { message } = await failureOf(call(model));
    expect(message).toContain("/v1/chat/completions?api-version=1&key=[redacted]");
    for (const hidden of ["short1", "pass1", "other1", "\x1b"]) expect(message).not.toContain(hidden);
    expect(inspect(model, { depth: 9 })).not.toContain("short1");
  });
});

test("unreported tokens make the cost unknown, not zero", async () => {
  const server = await serve(() => ({ content: "ok", usage: null }));
  const model = clients["own client"](server, { prices: { inputPerMillion: 1, outputPerMillion: 1 } });
  expect((await inScope(() => call(model))).scope.usage).toEqual({ calls: 1, cachedCalls: 0 });
});

test("bad settings are refused when the model is made", () => {
  vi.stubEnv("OPENAI_BASE_URL", undefined);
  const baseURL = "http://127.0.0.1:1";
  expect(() => openAICompatible({ model: "m" })).toThrow(/needs a baseURL/);
  expect(() => openAICompatible({ model: "m", baseURL: "localhost:11434" })).toThrow(/http:\/\//);
  expect(() => openAICompatible({ model: "m", baseURL, prices: { input: 1 } })).toThrow(/prices.inputPerMillion/);
  expect(() => openAICompatible({ model: "m", baseURL, requestsPerMinute: 0 })).toThrow(/requestsPerMinute/);
});
