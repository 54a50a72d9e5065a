from glob import glob

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.log import read_eval_log
from inspect_ai.model import ModelOutput
from inspect_ai.scorer import match
from inspect_ai.solver import solver
from sums import EXAMPLES, reply, report


@solver
def program():
    async def solve(state, generate):
        state.output = ModelOutput.from_content("mockllm/model", reply(state.input_text))
        return state

    return solve


@task
def sums():
    samples = [Sample(input=each["question"], target=each["answer"]) for each in EXAMPLES]
    return Task(dataset=samples, solver=program(), scorer=match(), epochs=2, fail_on_error=False)


if __name__ == "__main__":
    [path] = glob("a/*.eval")
    accuracy = read_eval_log(path).results.scores[0].metrics["accuracy"].value
    report([path, None, accuracy], ["a", None, accuracy])
