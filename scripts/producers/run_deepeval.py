import json
from glob import glob

import pytest
from deepeval import assert_test
from deepeval.metrics import BaseMetric
from deepeval.test_case import LLMTestCase
from sums import EXAMPLES, reply, report


class Exact(BaseMetric):
    __name__ = "Exact"

    def __init__(self):
        self.threshold = 0.5

    def measure(self, test_case, *args, **kwargs):
        self.score = float(reply(test_case.input) == test_case.expected_output)
        return self.score

    async def a_measure(self, test_case, *args, **kwargs):
        return self.measure(test_case)

    def is_successful(self):
        self.success = self.error is None and self.score >= self.threshold
        return self.success


@pytest.mark.parametrize("example", EXAMPLES)
def test_sum(example):
    case = LLMTestCase(input=example["question"], actual_output="A number", expected_output=example["answer"])
    assert_test(case, [Exact()])


if __name__ == "__main__":
    [path] = glob("a/test_run_*.json")
    run = json.load(open(path))
    scores = run["metricsScores"][0]["scores"]
    passed = run["testPassed"] / (run["testPassed"] + run["testFailed"])
    report([path, None, passed], [path, "Exact", sum(scores) / len(scores)])
