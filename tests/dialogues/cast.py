"""A one-question dialogue suite, and a tutor, student and judge whose words depend only on the chat."""

import json

from tests.support.model_server import Raw, example_of

SITUATION = "You secretly believe that loops run backwards."
LOOK_UP = {"name": "look_up", "description": "Searches the notes.", "result": "A loop repeats its body."}


def add_dialogue(bench, server, settings=None, rubric=None, **question):
    bench.add_tiny_suite("talk", questions=0, **({"rubric": rubric} if rubric else {}), **settings or {})
    ask(bench, "EX1", **question)
    bench.configure(server, student={"model": "lab/s"})
    server.respond = speak


def ask(bench, case_id, **question):
    first = {"type": "concept", "student_message": f"What is a loop? ({case_id})"}
    bench.write(f"suites/talk/questions/{case_id}/question.yaml", first | question)


def turn_of(call):
    """Which tutor turn this call asks for, or for the student, which one it answers."""
    if call.model == "s":
        return call.body["messages"][-1]["content"].count("Tutor: ")
    return sum(message["role"] == "user" for message in call.body["messages"])


def speak(call):
    if call.is_judge:
        return None
    return f"Question {turn_of(call)}?" if call.model == "s" else f"Lesson {turn_of(call)}."


def verdict(call, **points):
    scores = example_of(call.schema)
    return json.dumps({name: it | {"score": points.get(name, it["score"])} for name, it in scores.items()})


def tool_call(name="look_up", text=None, **arguments):
    function = {"name": name, "arguments": json.dumps(arguments)}
    message = {"role": "assistant", "content": text}
    message["tool_calls"] = [{"id": "c1", "type": "function", "function": function}]
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls"}
    return Raw(200, {"id": "1", "object": "chat.completion", "created": 1, "model": "a", "choices": [choice]})


def models_called(server):
    return "".join(call.model for call in server.calls)


def transcript(bench, case_id="EX1"):
    [turns] = bench.values(f"SELECT transcript FROM responses WHERE case_id = '{case_id}'")
    return [(turn["role"], turn["text"]) for turn in json.loads(turns)]
