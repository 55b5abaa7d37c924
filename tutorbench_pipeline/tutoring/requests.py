"""What is sent to a tutor. Nothing here is given a case's scorer view."""

from collections.abc import Sequence
from dataclasses import replace
from pkgutil import resolve_name

from tutorbench_pipeline import plugins
from tutorbench_pipeline.calls.call import UnusableReplyError
from tutorbench_pipeline.config.roles import Tutor
from tutorbench_pipeline.providers.answer import is_blank, split_thinking
from tutorbench_pipeline.providers.base import Message, Reply, Request, Tool
from tutorbench_pipeline.suites.briefing import briefing
from tutorbench_pipeline.suites.case import TutorView
from tutorbench_pipeline.suites.settings import SuiteFile
from tutorbench_pipeline.suites.suite import TutorSetup
from tutorbench_pipeline.suites.templates import materials_text, programs_text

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
    if api and (own_layout := plugins.providers[api].tutor_request):
        request: Request = resolve_name(own_layout)(tutor_setup, view, tutor, trial, later)
        return request
    settings = tutor_setup.settings
    messages = (*opening(tutor_setup, view, tutor.prompt), *later)
    params = {**settings.params, **tutor.model.params}
    if (tutor.mode or settings.mode) == "completion":
        # A raw completion runs to its token limit unless stopped, but a stop could fire inside thinking.
        stop = () if params.get("thinking") else tuple(settings.stop)
        prompt = (Message("user", _as_one_prompt(messages), images=view.pictures),)
        return Request(tutor.model.id, prompt, params, mode="completion", stop=stop)
    tools = tuple(Tool(tool.name, tool.description, tool.parameters) for tool in settings.tools)
    return Request(tutor.model.id, messages, params, tools=tools)


def read_answer(settings: SuiteFile, reply: Reply) -> Reply:
    """The reply with the suite's labels and stops applied. Raises UnusableReplyError if nothing is left."""
    if reply.is_blocked:
        raise UnusableReplyError(f"The provider blocked it ({reply.stop_reason}).")
    # The ledger may hold a reply whose thinking is in tags that its client did not know.
    text, thinking = (reply.text, reply.thinking) if reply.thinking else split_thinking(reply.text)
    text = text.strip()
    for prefix in settings.strip_prefixes:
        text = text.removeprefix(prefix).lstrip()
    end = min((at for stop in settings.stop if stop and (at := text.find(stop)) >= 0), default=None)
    text = text[:end].rstrip()
    text = "" if is_blank(text) else text
    if not text and not (reply.tool_calls and settings.tools):
        raise UnusableReplyError(_why_empty(reply, thinking, is_cut=reply.is_truncated and end is None))
    if text == reply.text:
        return reply
    return replace(reply, text=text, thinking=thinking, is_truncated=reply.is_truncated and end is None)


def _why_empty(reply: Reply, thinking: str, *, is_cut: bool) -> str:
    if reply.stop_reason == "repetition":
        return "It repeated itself until the server stopped it, and gave no answer."
    if is_cut:
        return "It reached max_tokens before any answer. Raise it, or turn thinking off."
    is_odd = reply.stop_reason and reply.stop_reason.lower() not in ("stop", "end_turn", "completed")
    note = f' It stopped with "{reply.stop_reason}".' if is_odd else ""
    return ("It gave nothing but thinking." if thinking else "The reply was empty.") + note


def opening(
    tutor_setup: TutorSetup, view: TutorView, prompt: str, *, with_briefing: bool = True
) -> list[Message]:
    """The system prompt, and the conversation up to the student's first message."""
    template = tutor_setup.prompts[prompt]
    system = template.render(view) if view.tutor_prompt is None else view.tutor_prompt
    shown = template.names if view.tutor_prompt is None else ()
    preface = ""
    if not tutor_setup.user_template:
        parts = [briefing(view.variables, shown) if with_briefing else "", background(view, shown)]
        preface = "\n\n".join(filter(None, parts))
    return [*([Message("system", system)] if system else []), *student_turns(tutor_setup, view, preface)]


def student_turns(tutor_setup: TutorSetup, view: TutorView, preface: str) -> list[Message]:
    """The history and the student's message, which the suite's user template may lay out instead."""
    history = [Message("user" if turn.role == "student" else "assistant", turn.text) for turn in view.history]
    if template := tutor_setup.user_template:
        history, said = [] if "history" in template.names else history, template.render(view)
    else:
        said = f"{preface}\n\nThe student says:\n{view.student_message}" if preface else view.student_message
    return [*history, Message("user", said, images=view.pictures)]


def background(view: TutorView, shown: Sequence[str]) -> str:
    """The materials, unless the system prompt has shown them, and the programs."""
    materials = "" if "materials" in shown else materials_text(view)
    return "\n\n".join(filter(None, [materials, "" if "programs" in shown else programs_text(view)]))


def _as_one_prompt(messages: Sequence[Message]) -> str:
    if all(message.role != "assistant" for message in messages):
        return "\n\n".join(message.content for message in messages)
    lines = [f"{_SPEAKERS[m.role]}: {m.content}" if m.role in _SPEAKERS else m.content for m in messages]
    return "\n\n".join([*lines, "Tutor:"])
