import { EXAMPLES, reply } from "./sums.mjs";

export default {
  prompts: ["{{question}}"],
  providers: [async (prompt) => ({ output: reply(prompt) })],
  evaluateOptions: { repeat: 2 },
  // Weights that differ between tests set promptfoo's named score apart from a plain mean.
  tests: EXAMPLES.map(({ question, answer }, index) => ({
    vars: { question },
    assert: [{ type: "equals", value: answer, metric: "exact", weight: 1 + index }],
  })),
};
