"""The task that every tool is given: eight sums, and a program that gets some wrong and crashes on one."""

import json
import os
from collections import Counter

EXAMPLES = [{"question": f"What is {n} plus {n}?", "answer": str(2 * n)} for n in range(1, 9)]
_asked = Counter()


def reply(question, crashes=True):
    """Wrong on 2 and 5, wrong on 7 only when asked again, and a crash on 4."""
    n = int(question.split("What is ")[-1].split()[0])
    _asked[n] += 1
    if n == 4 and crashes:
        raise RuntimeError("The model is down.")
    return "Many" if n in (2, 5) or (n == 7 and _asked[n] > 1) else str(2 * n)


def export(names, block=0):
    """Runs the Python that the manual gives for this tool."""
    exec(json.loads(os.environ["MANUAL_BLOCKS"])[block], names)


def report(*figures):
    """Each figure is a result file, a score or None for the default, and the tool's own mean of it."""
    with open("figures.json", "w") as file:
        json.dump(figures, file)
