import { describe, expect, test } from "vitest";
import * as zod4 from "zod";
import * as zodMini from "zod/mini";
import * as zod3 from "zod3";
import * as earlyZod4 from "zod3/v4";
import { chainOfThought, FatalModelError, predict, scriptedModel, withModel } from "../../src/index.js";
import { CallScope } from "../../src/lm/call-scope.js";
import { runInScope } from "../../src/lm/place.js";

const reply = (signature, text) => predict(signature, { model: scriptedModel(() => text) })({ q: "?" });

describe("text signatures", () => {
  test("the model sees the instructions and only the signature's inputs", async () => {
    const model = scriptedModel(["Lisbon"]);
    const program = predict("question, facts -> answer", { model, instructions: "Be brief." });
    expect(await program({ question: "Where?", facts: [1], answer: "secret" })).toEqual({ answer: "Lisbon" });
    expect(model.calls[0].prompt).toBe("question: Where?\n\nfacts: [1]");
    expect(model.calls[0].system).toMatch(/^Be brief\./);
  });

  test.each([
    ["q -> a", '{"a": "x"}', { a: "x" }],
    ["q -> a", 'const b = {"a": 1};', { a: 'const b = {"a": 1};' }],
    ["q -> a", "<think>hm</think>\nx", { a: "x" }],
    ["q -> a: number", "4.5", { a: 4.5 }],
    ["q -> a: yes | no", "Yes", { a: "yes" }],
    ["q -> a: 'x y' | 'z'", 'Sure: {"a": "x y"}', { a: "x y" }],
    ["q -> a: boolean, b: number[]", '```json\n{"a": false, "b": [1, "2"], "c": 0}\n```', { a: false, b: [1, 2] }],
  ])("%s reads %j", async (signature, text, outputs) => expect(await reply(signature, text)).toEqual(outputs));

  test.each([
    ["q -> a", "", /it was empty/],
    ["q -> a", "<think>never finished", /it was empty/],
    ["q -> a: number", '{"a": ""}', /a: expected a number/],
    ["q -> a: yes | no", "maybe", /one of yes, no/],
    ["q -> a, b", '{"a": "x"}', /b: expected a string/],
  ])("%s refuses %j", (signature, text, message) => expect(reply(signature, text)).rejects.toThrow(message));

  test.each(["question", "a -> b -> c", "a -> ", "a b -> c", "a -> b: date", "a -> b, b"])("%j is refused", (text) => {
    expect(() => predict(text)).toThrow(SyntaxError);
  });

  test("a missing input is named", async () => {
    await expect(reply("question -> a", "x")).rejects.toThrow('needs the input "question". The inputs are: q');
  });

  test("chainOfThought asks for the reasoning first", async () => {
    const model = scriptedModel([{ reasoning: "2+2", a: 4 }]);
    expect(await chainOfThought("q -> a: number", { model })({ q: "?" })).toEqual({ reasoning: "2+2", a: 4 });
    expect(model.calls[0].system).toContain('"required":["reasoning","a"]');
  });
});

describe.each(Object.entries({ zod4, earlyZod4, zod3 }))("schemas of %s", (_, z) => {
  const signature = {
    input: z.object({ text: z.string() }),
    output: z.object({ mood: z.enum(["up", "down"]).describe("The tone"), stars: z.number().transform((n) => n * 2) }),
  };

  test("are shown to the model, enforced, and applied", async () => {
    const model = scriptedModel([
      { mood: "flat", stars: 1 },
      { mood: "up", stars: 2 },
    ]);
    expect(await predict(signature, { model })({ text: "t", label: "up" })).toEqual({ mood: "up", stars: 4 });
    expect(model.calls[0].prompt).toBe("text: t");
    expect(model.calls[0].system).toContain('["up","down"]');
    expect(model.calls[0].system).toContain("The tone");
    expect(model.calls[1].system).toContain("could not be used: mood:");
  });

  test("check the inputs", async () => {
    await expect(predict(signature, { model: scriptedModel([]) })({ text: 1 })).rejects.toThrow(/do not fit.*text:/);
  });
});

test("zod/mini schemas work, and a strict schema allows a chain of thought", async () => {
  const model = scriptedModel([{ reasoning: "r", n: 1 }]);
  const output = zodMini.strictObject({ n: zodMini.number() });
  expect(await chainOfThought({ output }, { model })({ q: "?" })).toEqual({ reasoning: "r", n: 1 });
});

describe("choosing the model", () => {
  const step = predict("q -> a");
  const program = async (inputs) => (await step({ q: (await step(inputs)).a })).a;
  const saying = (word) => scriptedModel(({ prompt }) => `${prompt.slice(3)}${word}`, { name: word });

  test("one program runs against two models at once", async () => {
    const runs = ["x", "y"].map((word) => withModel(program, saying(word))({ q: "-" }));
    expect(await Promise.all(runs)).toEqual(["-xx", "-yy"]);
  });

  test("a scope's model applies and is recorded", async () => {
    const scope = new CallScope({ model: saying("z") });
    expect(await runInScope(scope, () => program({ q: "-" }))).toBe("-zz");
    expect(scope.models).toEqual(["z"]);
    expect(scope.usage).toEqual({ calls: 2, cachedCalls: 0, inputTokens: 0, outputTokens: 0, cost: undefined });
  });

  test("no model stops the run, and a model's name is not a model", async () => {
    await expect(program({ q: "-" })).rejects.toThrow(FatalModelError);
    expect(() => predict("q -> a", { model: "gpt" })).toThrow(/model must be/);
  });
});

describe("scriptedModel", () => {
  test("a list is used in order, never cached, and running out is an error", async () => {
    const program = predict("q -> a", { model: scriptedModel(["one", new Error("down"), "two"]) });
    expect(await program({ q: "?" })).toEqual({ a: "one" });
    await expect(program({ q: "?" })).rejects.toThrow("down");
    expect(await program({ q: "?" })).toEqual({ a: "two" });
    await expect(program({ q: "?" })).rejects.toThrow(/no reply for call 4/);
  });

  test("a scripted FatalModelError stays fatal", async () => {
    const program = predict("q -> a", { model: scriptedModel([new FatalModelError("bad key")]) });
    await expect(program({ q: "?" })).rejects.toThrow(FatalModelError);
  });

  test("the longest key found in the inputs wins", async () => {
    const program = predict("q -> a", { model: scriptedModel({ n1: "one", n10: "ten" }, { fallback: "other" }) });
    const answers = await Promise.all(["n10", "n1", "n2"].map(async (q) => (await program({ q })).a));
    expect(answers).toEqual(["ten", "one", "other"]);
  });
});
