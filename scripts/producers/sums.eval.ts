import { evalite } from "evalite";
import { EXAMPLES, reply } from "./sums.mjs";

evalite("Sums", {
  data: EXAMPLES.map(({ question, answer }) => ({ input: question, expected: answer })),
  task: async (input) => reply(input),
  scorers: [{ name: "exact", scorer: ({ output, expected }) => Number(output === expected) }],
  trialCount: 2,
});
