"""The simulated student. Any change to these words bills users for its calls again."""

import re
from collections.abc import Sequence

from tutorbench_pipeline.calls.call import UnusableReplyError
from tutorbench_pipeline.config.roles import ModelChoice
from tutorbench_pipeline.providers.base import Message, Reply, Request
from tutorbench_pipeline.suites.case import Dialogue, Turn, TutorView
from tutorbench_pipeline.suites.settings import SuiteFile
from tutorbench_pipeline.suites.task import task_for_student
from tutorbench_pipeline.suites.templates import materials_text, programs_text

STUDENT_ASKS = 2
NO_STUDENT = "No student model is configured."
STUDENT_FAILED = "The simulated student failed, not the tutor."

_LABEL = r"^[*_]*{}[*_]*:[*_]*"
_STUDENT_LABEL = re.compile(_LABEL.format("student"), re.IGNORECASE)
_TUTOR_LABEL = re.compile(_LABEL.format("tutor"), re.IGNORECASE | re.MULTILINE)

_RULES = """\
Play a student who is getting help from a tutor in a chat. You will be shown the chat so far. Write the \
student's next message and nothing else.
- Keep it under 50 words, in the casual way that this student has written so far.
- You know only what your situation says and what the tutor has explained. Don't suddenly understand: if \
an explanation skips a step or uses a word you wouldn't know, say so or get it wrong.
- When the tutor asks you something, have a real try at it.
- Never teach, grade the tutor, or mention that you are playing a part."""

_ATTEMPT_RULES = """\
Play a student. You will be shown a chat in which the student asked for help, and will then do a task as \
that student would.
- You know only what the student has shown that they know, and what the chat has taught or led them to see.
- Don't suddenly understand: a mistake that nothing in the chat has made the student notice stays."""


def student_request(
    settings: SuiteFile, view: TutorView, dialogue: Dialogue, model: ModelChoice, turns: Sequence[Turn]
) -> Request:
    rules = settings.student_prompt or _RULES
    messages = _messages(rules, view, dialogue, turns, "Write the student's next message.")
    return Request(model.id, messages, model.params)


def attempt_messages(
    view: TutorView, dialogue: Dialogue, turns: Sequence[Turn], instruction: str
) -> tuple[Message, ...]:
    """For an attempt at a suite's test. Before the dialogue there are no `turns`."""
    return _messages(_ATTEMPT_RULES, view, dialogue, turns, instruction)


def _messages(
    rules: str, view: TutorView, dialogue: Dialogue, turns: Sequence[Turn], instruction: str
) -> tuple[Message, ...]:
    system = [rules]
    if dialogue.situation:
        system.append(f"Your situation:\n{dialogue.situation}")
    given = [task_for_student(view), materials_text(view), programs_text(view, as_listing=True)]
    if shared := "\n\n".join(filter(None, given)):
        system.append(f"What you have in front of you:\n{shared}")
    # Shown as a script, since models drift into the tutor's part when the roles are swapped in a chat.
    spoken = [*view.history, Turn("student", view.student_message), *turns]
    chat = "\n\n".join(f"{turn.role.title()}: {turn.text}" for turn in spoken if turn.role != "tool")
    asked = Message("user", f"{chat}\n\n{instruction}", images=view.pictures)
    return Message("system", "\n\n".join(system)), asked


def read_student(reply: Reply) -> str:
    """Small models carry on with the script, so anything from a line in the tutor's name on is dropped."""
    text = _STUDENT_LABEL.sub("", _TUTOR_LABEL.split(reply.text.strip())[0]).strip()
    if reply.is_blocked or not text:
        raise UnusableReplyError("It was blocked." if reply.is_blocked else "It wrote no message.")
    return text
