"""A small maths suite, with a scripted student and scripted tutors."""

import json
import re

import yaml

HINT = "Which number did you add that the story takes away?"
WRONG = 3


def answer_to(number):
    return 100 + number


def mathdial_row(number):
    hint = f"Reread story {'abcdefghij'[number]}."
    return {
        "qid": number,
        "question": f"Problem #{number}#: how many are left?",
        "ground_truth": f"Take them away.\n {answer_to(number)}",
        "student_incorrect_solution": f"I added them.\n {WRONG}",
        "student_profile": "Sam rushes.",
        "conversation": f"Teacher: (generic)Hi|EOM|Sam: Hi|EOM|Teacher: (focus){hint}",
    }


def set_up(bench, server, problems=8, tutors=("helper", "teller"), **outcome):
    """The shipped `math_learning`, on problems of our own."""
    bench.add_shipped_suite("math_learning")
    write_problems(bench, range(problems))
    edit_settings(
        bench, "math_learning", {"format": "mathdial", "files": [{"path": "rows.jsonl"}]}, **outcome
    )
    bench.configure(
        server,
        suites=["math_learning"],
        tutors=[{"name": name, "model": f"lab/{name}"} for name in tutors],
        judges=[],
        student={"model": "lab/student"},
    )
    server.respond = respond


def write_problems(bench, numbers):
    bench.write(
        "suites/math_learning/rows.jsonl", "".join(json.dumps(mathdial_row(it)) + "\n" for it in numbers)
    )


def edit_settings(bench, suite, dataset=None, **outcome):
    settings = yaml.safe_load((bench.data / "suites" / suite / "suite.yaml").read_text())
    settings["outcome"] |= {"attempts": 2, "turns": 2} | outcome
    bench.write(f"suites/{suite}/suite.yaml", settings | ({"dataset": dataset} if dataset else {}))


def is_attempt(call):
    return "do a task as that student would" in call.text


def respond(call):
    """The student solves the first two problems alone, and the rest when hinted at or told."""
    if call.is_judge:
        return None
    number = int(re.search(r"#(\d+)#", call.text)[1])
    answer = answer_to(number)
    if call.model != "student":
        return {"helper": HINT, "teller": f"The answer is {answer}.", "muddler": "Try multiplying."}[
            call.model
        ]
    if not is_attempt(call):
        return "hm, ok"
    knows = number < 2 or HINT in call.text or str(answer) in call.text
    return f"Final answer: {answer if knows and 'multiplying' not in call.text else WRONG}"


def metrics(bench, judge="rules"):
    found = {}
    for tutor, name, value in bench.values(
        f"SELECT tutor, metric, value FROM metrics WHERE judge = '{judge}'"
    ):
        found.setdefault(tutor, {})[name] = value
    return found
