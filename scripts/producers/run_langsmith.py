from functools import partial
from uuid import UUID

import langsmith
from langsmith.schemas import Example
from sums import EXAMPLES, export, reply, report


def app_a(inputs):
    return {"answer": reply(inputs["question"])}


def exact(outputs, reference_outputs):
    return outputs["answer"] == reference_outputs["answer"]


data = [
    Example(id=UUID(int=n + 1), dataset_id=UUID(int=0), inputs={"question": e["question"]}, outputs={"answer": e["answer"]})
    for n, e in enumerate(EXAMPLES)
]
evaluators = [exact]
evaluate = partial(langsmith.evaluate, upload_results=False, num_repetitions=2)
export(globals())
# The service shows the mean of the feedback that has a score.
scores = [each.score for row in results for each in row["evaluation_results"]["results"] if each.score is not None]
report(["a.csv", None, sum(scores) / len(scores)])
