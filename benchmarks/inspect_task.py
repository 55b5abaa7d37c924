"""The job as an Inspect AI task. It runs in Inspect's own environment, beside `inputs.json`."""

import json
from pathlib import Path

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser, GenerateConfig, ResponseSchema, get_model
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import TaskState, generate, system_message

INPUTS = json.loads(Path("inputs.json").read_text(encoding="utf-8"))
CONTEXTS = {sample["id"]: sample["context"] for sample in INPUTS["samples"]}
JUDGING = {
    kind: (
        text,
        GenerateConfig(
            response_schema=ResponseSchema(name="verdict", json_schema=schema), max_connections=64
        ),
    )
    for kind, (text, schema) in INPUTS["judging"].items()
}


@scorer(metrics=[mean(), stderr()])
def rubric() -> Scorer:
    judge = get_model("openai-api/lab/judge")

    async def score(state: TaskState, target: Target) -> Score:
        instructions, config = JUDGING[state.metadata["type"]]
        reply = f"{CONTEXTS[state.sample_id]}\n{state.output.completion}"
        output = await judge.generate(
            [ChatMessageSystem(content=instructions), ChatMessageUser(content=reply)], config=config
        )
        verdict = json.loads(output.completion)
        return Score(
            value=sum(item["score"] for item in verdict.values()) / 16, explanation=output.completion
        )

    return score


@task
def tutoring() -> Task:
    samples = [
        Sample(id=it["id"], input=it["input"], metadata={"type": it["type"]}) for it in INPUTS["samples"]
    ]
    return Task(dataset=samples, solver=[system_message(INPUTS["system"]), generate()], scorer=rubric())
