import json
from functools import partial

import braintrust
from sums import EXAMPLES, export, reply, report


def exact(input, output, expected):
    return float(output == expected)


def task_a(input):
    return reply(input)


data = [{"input": each["question"], "expected": each["answer"]} for each in EXAMPLES]
scores = [exact]
Eval = partial(braintrust.Eval, no_send_logs=True, trial_count=2)
export(globals())
report(["a.json", None, result.summary.scores["exact"].score])
