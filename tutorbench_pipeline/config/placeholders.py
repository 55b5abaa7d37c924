"""`${VARIABLE}` and `{{ value }}` in a provider's headers and body."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from tutorbench_pipeline.errors import unknown

TUTOR_VALUES = (
    *("messages", "student_message", "history", "system", "context", "images"),
    *("conversation_id", "case_id", "trial", "model", "params"),
)
"""What a body or a Python tutor may ask for. `providers/own_tutor.py` works them out."""

_VARIABLE = re.compile(r"\$\{(?P<variable>[A-Za-z_]\w*)\}")
_VALUE = re.compile(r"\{\{\s*(?P<value>[^\s{](?:[^{}]|\{[^{}]*\})*)\}\}")
_EITHER = re.compile(f"{_VARIABLE.pattern}|{_VALUE.pattern}")


def variables_in(template: Any) -> list[str]:
    return list(dict.fromkeys(name for text in _texts(template) for name in _VARIABLE.findall(text)))


def with_variables(text: str, variable: Callable[[str], str]) -> str:
    return _VARIABLE.sub(lambda found: variable(found[1]), text)


def fill(template: Any, values: Mapping[str, Any], variable: Callable[[str], str] | None = None) -> Any:
    """In one pass over parsed JSON, so that nothing a student wrote is read as JSON or as a placeholder.

    Without `variable`, those of the environment stay as they are written.
    """
    import jmespath

    def replace(found: re.Match[str]) -> str:
        if found["variable"]:
            return variable(found["variable"]) if variable else found[0]
        value = jmespath.search(found["value"], values)
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

    if isinstance(template, dict):
        return {key: fill(item, values, variable) for key, item in template.items()}
    if isinstance(template, list):
        return [fill(item, values, variable) for item in template]
    if not isinstance(template, str):
        return template
    alone = _VALUE.fullmatch(template.strip())
    return jmespath.search(alone["value"], values) if alone else _EITHER.sub(replace, template)


def values_in(template: Any) -> set[str]:
    return {_first_name(path) for text in _texts(template) for path in _VALUE.findall(text)}


def check_variables(text: str) -> None:
    if "${" in _VARIABLE.sub("", text) or re.search(r"(^|\s)\$[A-Z_][A-Z0-9_]{2,}$", text):
        raise ValueError("write a variable of the environment as ${NAME}")


def check_body(body: Any) -> Any:
    for text in _texts(body):
        check_variables(text)
        if re.search(r"\{\{|\{%", _VALUE.sub("", text)):
            raise ValueError('write each value as "{{ name }}", such as "{{ student_message }}"')
        for path in _VALUE.findall(text):
            if _first_name(path) not in TUTOR_VALUES:
                raise ValueError(unknown("value", _first_name(path), TUTOR_VALUES))
            if re.search(r"(?<!\|)\|\s*\w", path):
                raise ValueError("values take no filters. One that stands alone is sent as JSON already")
            check_path(path)
    if body is not None and not values_in(body) & {"messages", "student_message"}:
        raise ValueError('it sends nothing that the student said. Add such as "{{ student_message }}"')
    return body


def check_path(path: str) -> str:
    import jmespath

    try:
        jmespath.compile(path)
    except jmespath.exceptions.JMESPathError:
        raise ValueError(f'"{path}" is not a JMESPath. Write it like choices[0].message.content') from None
    return path


def _first_name(path: str) -> str:
    return re.split(r"\W", path)[0] or path


def _texts(template: Any) -> Iterator[str]:
    if isinstance(template, str):
        yield template
    elif isinstance(template, dict | list):
        for item in template.values() if isinstance(template, dict) else template:
            yield from _texts(item)
