import xml.etree.ElementTree as xml

import pytest
from sums import EXAMPLES, reply, report


@pytest.fixture
def answer(example):
    return reply(example["question"])


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["question"])
def test_sum(example, answer, record_property):
    record_property("length", len(answer))
    assert answer == example["answer"]


@pytest.mark.skip
def test_skipped():
    pass


if __name__ == "__main__":
    suite = xml.parse("a.xml").find("testsuite")
    tests, failures, errors, skipped = (int(suite.get(name)) for name in ["tests", "failures", "errors", "skipped"])
    report(["a.xml", None, 1 - (failures + errors) / (tests - skipped)])
