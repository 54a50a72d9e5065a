import { pairwiseJudge, scriptedModel } from "evaldelta";

export default pairwiseJudge({
  model: scriptedModel(({ prompt }) => ({ reasoning: "", winner: prompt.includes('"first":"b') ? "first" : "second" })),
});
