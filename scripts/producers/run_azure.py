import json

from azure.ai.evaluation import F1ScoreEvaluator, evaluate
from sums import EXAMPLES, export, reply, report


def app_a(query):
    return {"response": reply(query, False)}


def overlap(*, query, response, ground_truth):
    reply(query)
    return F1ScoreEvaluator()(response=response, ground_truth=ground_truth)


with open("data.jsonl", "w") as file:
    file.writelines(json.dumps({"query": e["question"], "ground_truth": f"Is {e['answer']}"}) + "\n" for e in EXAMPLES)
evaluators = {"overlap": overlap}
export(globals())
report(["a.json", None, result["metrics"]["overlap.f1_score"]])
