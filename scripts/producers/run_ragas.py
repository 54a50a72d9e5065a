from ragas import EvaluationDataset, evaluate
from ragas.metrics import ExactMatch
from sums import EXAMPLES, export, reply, report


class Brittle(ExactMatch):
    async def _single_turn_ascore(self, sample, callbacks):
        if sample.reference == "8":
            raise RuntimeError("The judge is down.")
        return await super()._single_turn_ascore(sample, callbacks)


dataset = EvaluationDataset.from_list(
    [{"user_input": e["question"], "response": reply(e["question"], False), "reference": e["answer"]} for e in EXAMPLES]
)
metrics = [Brittle()]
export(globals())
report(["a.csv", None, float(result._repr_dict["exact_match"])])
