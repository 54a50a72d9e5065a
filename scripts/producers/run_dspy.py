import dspy
from dspy.utils import DummyLM
from sums import EXAMPLES, export, reply, report

dspy.configure(lm=DummyLM({each["question"]: {"answer": reply(each["question"], False)} for each in EXAMPLES}))


class Program(dspy.Module):
    def __init__(self):
        self.predict = dspy.Predict("question -> answer")

    def forward(self, question):
        reply(question)
        return self.predict(question=question)


def metric(example, prediction, trace=None):
    return example.answer == prediction.answer


devset = [dspy.Example(**each).with_inputs("question") for each in EXAMPLES]
program_a = Program()
export(globals())
report(["a.json", None, result.score / 100])
