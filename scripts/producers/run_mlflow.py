import mlflow
import pandas as pd
from mlflow.genai import scorer
from mlflow.metrics import MetricValue, make_metric
from sums import EXAMPLES, export, reply, report

mlflow.set_tracking_uri("sqlite:///mlflow.db")


@scorer
def exact(inputs, outputs, expectations):
    reply(inputs["question"])
    return outputs == expectations["answer"]


def predict_a(question):
    return reply(question, False)


data = [{"inputs": {"question": each["question"]}, "expectations": {"answer": each["answer"]}} for each in EXAMPLES]
scorers = [exact]
export(globals())


def same(predictions, targets):
    scores = [float(predicted == target) for predicted, target in zip(predictions, targets)]
    return MetricValue(scores=scores, aggregate_results={"mean": sum(scores) / len(scores)})


table = pd.DataFrame({"inputs": e["question"], "truth": e["answer"], "outputs": predict_a(e["question"])} for e in EXAMPLES)
metric = make_metric(eval_fn=same, greater_is_better=True, name="same", version="v1")
with mlflow.start_run() as run:
    classic = mlflow.models.evaluate(data=table, targets="truth", predictions="outputs", extra_metrics=[metric])
path = mlflow.artifacts.download_artifacts(run_id=run.info.run_id, artifact_path="eval_results_table.json", dst_path=".")
report(["a.csv", None, result.metrics["exact/mean"]], [path, None, classic.metrics["same/v1/mean"]])
