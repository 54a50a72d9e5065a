import json
import os
import sys
from glob import glob

from lighteval.metrics.metrics import Metrics
from lighteval.models.dummy.dummy_model import DummyModel, DummyModelConfig
from lighteval.models.model_output import ModelResponse
from lighteval.tasks.lighteval_task import LightevalTaskConfig
from lighteval.tasks.requests import Doc
from sums import EXAMPLES, reply, report

PARTS = {"few": EXAMPLES[:3], "more": EXAMPLES[3:]}


class Adder(DummyModel):
    tokenizer = None

    def __init__(self, config):
        super().__init__(DummyModelConfig())

    def greedy_until(self, docs):
        return [ModelResponse(text=[reply(doc.query, False)], output_tokens=[[1, 2]]) for doc in docs]


del DummyModel  # lighteval takes the first model class that it finds in this file.


def prompt(line, task_name):
    return Doc(task_name=task_name, query=line["question"], choices=[line["answer"]], gold_index=0)


TASKS_TABLE = [
    LightevalTaskConfig(
        name=name,
        prompt_function=prompt,
        hf_repo=name,
        hf_subset="default",
        evaluation_splits=["test"],
        metrics=[Metrics.exact_match],
        generation_size=5,
    )
    for name in PARTS
]

if __name__ == "__main__" and sys.argv[1] == "prepare":
    for name, examples in PARTS.items():
        os.mkdir(name)
        with open(f"{name}/test.jsonl", "w") as file:
            file.writelines(json.dumps(each) + "\n" for each in examples)
elif __name__ == "__main__" and sys.argv[1] == "custom":
    from lighteval.__main__ import app
    from lighteval.tasks.registry import Registry

    # This is the lighteval command without its built-in tasks, some of which download files as they are loaded.
    Registry._load_from_files = Registry._load_from_subdirs = lambda *args: {}
    app()
elif __name__ == "__main__":
    results = json.load(open(glob("a/results/**/results_*.json", recursive=True)[0]))["results"]
    [more] = glob("a/details/**/details_more*.parquet", recursive=True)
    report(["a", None, results["all"]["em"]], [more, None, results["more|0"]["em"]])
