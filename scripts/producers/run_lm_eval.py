import json
import sys
from glob import glob

from sums import EXAMPLES, report

if sys.argv[1] == "prepare":
    # Two tasks of different sizes, so that the group's mean of means differs from the mean of their documents.
    for name, examples in {"few": EXAMPLES[:3], "more": EXAMPLES[3:]}.items():
        with open(f"{name}.jsonl", "w") as file:
            file.writelines(json.dumps(each) + "\n" for each in examples)
        config = {
            "task": name,
            "dataset_path": "json",
            "dataset_kwargs": {"data_files": {"test": f"{name}.jsonl"}},
            "test_split": "test",
            "output_type": "multiple_choice",
            "doc_to_text": "{{question}}",
            "doc_to_choice": "{{[answer, 'Many']}}",
            "doc_to_target": 0,
            "metric_list": [{"metric": "acc", "aggregation": "mean", "higher_is_better": True}],
        }
        json.dump(config, open(f"{name}.yaml", "w"))
    mean = {"metric": "acc", "weight_by_size": False}
    json.dump({"group": "sums", "task": ["few", "more"], "aggregate_metric_list": [mean]}, open("sums.yaml", "w"))
else:
    results = json.load(open(glob("a/*/results_*.json")[0]))["results"]
    report(["a", None, results["sums"]["acc,none"]], [glob("a/*/samples_more_*")[0], None, results["more"]["acc,none"]])
