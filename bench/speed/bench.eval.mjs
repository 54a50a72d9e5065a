import { defineEval, devset, exactMatch, openAICompatible, predict } from "evaldelta";
import { classify, examples } from "./task.mjs";

const { MODEL_URL, ONLY_A, NEW_METRIC } = process.env;
const model = MODEL_URL && openAICompatible({ baseURL: MODEL_URL, model: "m" });
const version = (instructions) => (model ? predict("question -> answer", { model, instructions }) : classify);

export default defineEval({
  devset: devset(examples(Number(process.env.EXAMPLES)), { inputs: ["question"] }),
  metric: exactMatch(),
  metrics: NEW_METRIC && { short: (_, prediction) => String(prediction).length < 3 },
  versions: { a: version("Answer."), ...(!ONLY_A && { b: version("Answer yes or no.") }) },
});
