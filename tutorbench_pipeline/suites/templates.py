"""Prompt templates: sandboxed Jinja over what a tutor may see."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from jinja2 import TemplateSyntaxError

from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.files.text import trim_code, trim_value
from tutorbench_pipeline.suites.attachments import attachments_text, template_values
from tutorbench_pipeline.suites.case import TutorView
from tutorbench_pipeline.suites.sandbox import compile_template, render


def materials_text(view: TutorView) -> str:
    return attachments_text(view.materials)


def programs_text(view: TutorView, *, as_listing: bool = False) -> str:
    return attachments_text(view.programs, readable=as_listing)


_FROM_CASE: dict[str, Callable[[TutorView], Any]] = {
    "assignment": lambda view: view.assignment.text if view.assignment else "",
    "materials": materials_text,
    "programs": programs_text,
    "student_message": lambda view: view.student_message,
    "history": lambda view: view.history,
}


def own_variables(names: Iterable[str]) -> list[str]:
    """Those of a template's names that a question must give under `variables`."""
    return [name for name in names if name not in _FROM_CASE and name not in template_values()]


class Template:
    def __init__(self, text: str, path: Path, first_line: int = 1) -> None:
        self.text = text
        self._path = path
        self._first_line = first_line
        # Many cases share a system prompt, and sharing the string keeps large suites small.
        self._rendered: dict[tuple[str, ...], str] = {}
        try:
            self._template, names = compile_template(text)
        except TemplateSyntaxError as error:
            message = f"this template is broken: {error.message}. Wrap literal braces in {{% raw %}}."
            raise InputError.at(message, path, first_line + error.lineno - 1) from None
        except (RecursionError, SyntaxError, MemoryError):
            raise InputError.at("this template is nested too deeply. Flatten it.", path, first_line) from None
        self.names = sorted(names)
        self._fixed = {name: value() for name, value in template_values().items() if name in self.names}

    def render(self, view: TutorView) -> str:
        values = self._fixed | {name: _FROM_CASE[name](view) for name in self.names if name in _FROM_CASE}
        values |= {name: view.variables[name] for name in self.names if name in view.variables}
        if len(values) < len(self.names) or not all(isinstance(value, str) for value in values.values()):
            return self._render(values, view)
        key = tuple(values[name] for name in self.names)
        if key not in self._rendered:
            self._rendered[key] = self._render(values, view)
        return self._rendered[key]

    def _render(self, values: dict[str, Any], view: TutorView) -> str:
        try:
            text = render(self._template, values)
        except Exception as error:  # A template is user code and may raise anything.
            missing = next((name for name in self.names if name not in values and name in str(error)), None)
            if missing is None:
                raise InputError.at(f"this template fails: {error}.", self._path, self._first_line) from None
            line = self._first_line + self.text.count("\n", 0, self.text.find(missing))
            message = unknown("variable", missing, [*_FROM_CASE, *template_values(), *view.variables])
            raise InputError.at(message, self._path, line) from None
        # Blanks at the start are the template's own layout, unless they are the indent of some code.
        code = [trim_value(value) for value in values.values() if isinstance(value, str)]
        is_indent = any(it[:1].isspace() and trim_code(text).startswith(it) for it in code)
        return trim_code(text) if is_indent else text.strip()
