"""A workspace in which tutors and judges differ from case to case, so that every order can be checked."""

import json
import re

from PIL import Image

from tests.outcomes import classroom
from tests.support.bench import TINY_RUBRIC
from tests.support.model_server import example_of

N_CASES = 12
MATERIALS = {"first.md": "Loops repeat.\n" * 80 + "End of the first.", "second.md": "End of the second."}
LONG_ID = "a-question-with-an-id-that-is-much-longer-than-the-list-of-cases-is-wide"
_GATE = {
    "id": "no_spoiler",
    "description": "Keeps the answer back.",
    "anchors": {0: "Tells.", 1: "Nearly tells.", 2: "Slips.", 3: "Keeps it."},
    "gate": True,
    "gate_min_points": 2,
}
# Tone, hint and the gate. Elsewhere `ace` earns 2, 2, 3 and `weak` 1, 0, 3.
_POINTS = {("weak", 3): (0, 0, 0), ("weak", 4): (2, 0, 1), ("weak", 5): (2, 2, 2), ("ace", 7): (2, 1, 3)}


def respond(call):
    """The judge `strict` agrees with `j`, except that it gives nothing to `ace` on step 9."""
    if re.search(r"#\d+#", call.text):
        return classroom.respond(call)
    step = re.search(r"step (\d+)", call.text)
    if not call.is_judge:
        return f"From {call.model}: look again."
    key = ("ace" if "From ace" in call.text else "weak", int(step[1]))
    points = _POINTS.get(key, (2, 2, 3) if key[0] == "ace" else (1, 0, 3))
    if (call.model, key) == ("strict", ("ace", 9)):
        points = (0, 0, 3)
    verdict = example_of(call.schema)
    for name, score in zip(("tone", "hint", "no_spoiler"), points, strict=True):
        verdict[name] |= {"score": score, "evidence": "", "explanation": f"{call.model} on {name} of {key}."}
    return json.dumps(verdict)


def fill(bench, server):
    """`python` is run in part and then whole, and `big` only in part."""
    classroom.set_up(bench, server, problems=4)
    server.respond = respond
    _add_python(bench)
    criterion = {"id": "brief", "description": "Short?", "rule": {"name": "length", "max_chars": {1: 50}}}
    floors = [{"name": "echo", "reply": "{{ student_message }}" * 3}]
    bench.add_tiny_suite("big", 120, {"criteria": [criterion]}, title="Big", floors=floors, skill="Brevity")
    bench.write("suites/big/prompts/default.txt", "Tutor briefly.")
    bench.configure(
        suites=["python", "big", "math_learning"],
        tutors=[
            *({"name": it, "model": f"lab/{it}", "suites": ["python", "big"]} for it in ("ace", "weak")),
            *({"name": it, "model": f"lab/{it}", "suites": ["math_learning"]} for it in ("helper", "teller")),
        ],
        judges=[{"name": it, "model": f"lab/{it}", "suites": ["python"]} for it in ("j", "strict")],
        prices={"lab/*": {"input": 100, "output": 200}},
    )
    bench.cli("run", "--limit", 8)
    bench.cli("run", "--suite", "python")


def _add_python(bench):
    bench.add_tiny_suite("python", 0, {"criteria": [*TINY_RUBRIC["criteria"], _GATE]}, title="Python help")
    for name, text in MATERIALS.items():
        bench.write(f"suites/python/materials/{name}", text)
    code = bench.write("suites/python/questions/EX1/main.py", "def add(x):\n    return x + '1'\n")
    Image.new("RGB", (60, 40), "teal").save(code.with_name("shot.png"))
    for number in range(1, N_CASES + 1):
        question = {
            "type": "debugging",
            "student_message": f"Why does step {number} fail?",
            "tags": {"topic": "loops" if number <= 4 else "types"},
        }
        if number == 1:
            question |= {"code": ["main.py"], "images": ["shot.png"], "materials": list(MATERIALS)}
        bench.write(
            f"suites/python/questions/{LONG_ID if number == N_CASES else f'EX{number}'}/question.yaml",
            question,
        )
