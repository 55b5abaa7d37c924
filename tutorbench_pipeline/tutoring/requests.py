"""What is sent to a tutor. Nothing here is given a case's scorer view."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tutorbench_pipeline.calls.call import UnusableReplyError
from tutorbench_pipeline.config.roles import Tutor
from tutorbench_pipeline.providers.base import Message, Reply, Request, Tool
from tutorbench_pipeline.suites.briefing import briefing
from tutorbench_pipeline.suites.case import TutorView
from tutorbench_pipeline.suites.settings import SuiteFile
from tutorbench_pipeline.suites.suite import TutorSetup
from tutorbench_pipeline.suites.templates import materials_text, programs_text

_PRODUCT_APIS = ("respond", "generate")
_SPEAKERS = {"user": "Student", "assistant": "Tutor"}


def tutor_request(
    tutor_setup: TutorSetup,
    view: TutorView,
    tutor: Tutor,
    api: str | None,
    trial: int,
    later: Sequence[Message] = (),
) -> Request:
    """The request for the next tutor turn. `later` is what followed the student's first message."""
    settings = tutor_setup.settings
    messages = (*_opening(tutor_setup, view, tutor.prompt, api), *later)
    params = {**settings.params, **tutor.model.params}
    if api in _PRODUCT_APIS:
        context = _context(tutor_setup, view, tutor, trial, holds_everything=api == "respond")
        return Request(tutor.model.id, messages, {} if api == "respond" else params, context=context)
    if (tutor.mode or settings.mode) == "completion":
        # A raw completion runs to its token limit unless stopped, but a stop could fire inside thinking.
        stop = () if params.get("thinking") else tuple(settings.stop)
        prompt = (Message("user", _as_one_prompt(messages)),)
        return Request(tutor.model.id, prompt, params, mode="completion", stop=stop)
    tools = tuple(Tool(tool.name, tool.description, tool.parameters) for tool in settings.tools)
    return Request(tutor.model.id, messages, params, tools=tools)


def read_answer(settings: SuiteFile, reply: Reply) -> Reply:
    """The reply with the suite's labels and stops applied. Raises UnusableReplyError if nothing is left."""
    if reply.is_blocked:
        raise UnusableReplyError(f"The provider blocked it ({reply.stop_reason}).")
    text = reply.text.strip()
    for prefix in settings.strip_prefixes:
        text = text.removeprefix(prefix).lstrip()
    end = min((at for stop in settings.stop if stop and (at := text.find(stop)) >= 0), default=None)
    text = text[:end].rstrip()
    if not text and not (reply.tool_calls and settings.tools):
        if reply.is_truncated and end is None:
            raise UnusableReplyError(
                "It reached max_tokens before any answer. Raise it, or turn thinking off."
            )
        raise UnusableReplyError(
            "It gave nothing but thinking." if reply.thinking else "The reply was empty."
        )
    if text == reply.text:
        return reply
    return replace(reply, text=text, is_truncated=reply.is_truncated and end is None)


def _opening(tutor_setup: TutorSetup, view: TutorView, prompt: str, api: str | None) -> list[Message]:
    """A product behind `/respond` has its own prompt, and gets the rest of the case as context."""
    is_bare = api == "respond"
    template = tutor_setup.prompts[prompt]
    system = "" if is_bare else template.render(view) if view.tutor_prompt is None else view.tutor_prompt
    history = [Message("user" if turn.role == "student" else "assistant", turn.text) for turn in view.history]
    if tutor_setup.user_template:
        user = tutor_setup.user_template.render(view)
        history = [] if "history" in tutor_setup.user_template.names else history
    elif is_bare:
        user = view.student_message
    else:
        shown = template.names if view.tutor_prompt is None else ()
        # An execution packet has a message of its own for the briefing.
        parts = ["" if api == "generate" else briefing(view.variables, shown), _background(view, shown)]
        background = "\n\n".join(filter(None, parts))
        user = (
            f"{background}\n\nThe student says:\n{view.student_message}"
            if background
            else view.student_message
        )
    return [*([Message("system", system)] if system else []), *history, Message("user", user)]


def _background(view: TutorView, shown: Sequence[str]) -> str:
    """The materials, unless the system prompt has shown them, and the programs."""
    materials = "" if "materials" in shown else materials_text(view)
    return "\n\n".join(filter(None, [materials, "" if "programs" in shown else programs_text(view)]))


def _context(
    tutor_setup: TutorSetup, view: TutorView, tutor: Tutor, trial: int, *, holds_everything: bool
) -> dict[str, Any]:
    variables = view.variables
    parts = [variables.get("problem_context")]
    if holds_everything:
        parts += [view.assignment and view.assignment.text, _background(view, shown=())]
    return {
        "suite": tutor_setup.settings.dataset_id or tutor_setup.suite,
        "suite_version": tutor_setup.settings.dataset_version or "1",
        "case_id": view.case_id,
        "case_version": str(variables.get("version", "1")),
        "trial": trial,
        "locale": variables.get("locale", "en"),
        "learning_objective": variables.get("learning_objective"),
        "problem_context": "\n\n".join(str(part) for part in parts if part),
        "student_profile": variables.get("student_profile", {}),
        "prompt_name": None if holds_everything else tutor.prompt,
    }


def _as_one_prompt(messages: Sequence[Message]) -> str:
    if all(message.role != "assistant" for message in messages):
        return "\n\n".join(message.content for message in messages)
    lines = [f"{_SPEAKERS[m.role]}: {m.content}" if m.role in _SPEAKERS else m.content for m in messages]
    return "\n\n".join([*lines, "Tutor:"])
