"""The `regex` rule."""

import regex
from pydantic import Field, PrivateAttr, field_validator

from tutorbench_pipeline.scoring.rules.base import Finding, Rule, RuleError, Subject

_TIMEOUT_S = 1.0
# A pattern that has proved slow gets less patience, or a large suite would take a second a reply.
_SLOW_REPLIES, _SHORT_TIMEOUT_S = 3, 0.01
_LONGEST_EVIDENCE = 200


class Regex(Rule):
    """Full points if every tutor turn has a match or, where it is forbidden, if none has."""

    pattern: str = Field(min_length=1)
    forbidden: bool = False
    ignore_case: bool = False

    _too_slow: set[str] = PrivateAttr(default_factory=set)

    @field_validator("pattern")
    @classmethod
    def _compiles(cls, pattern: str) -> str:
        if "\b" in pattern:
            raise ValueError("in double quotes, YAML makes \\b a backspace. Use single quotes")
        try:
            regex.compile(pattern)
        except (regex.error, OverflowError, RecursionError) as error:
            raise ValueError(f"this is not a regular expression: {error}. Correct it") from None
        return pattern

    def apply(self, subject: Subject) -> Finding:
        matches = [self._search(reply) for reply in subject.replies]
        found = [match[0][:_LONGEST_EVIDENCE] for match in matches if match]
        is_matched = bool(found) if self.forbidden else len(found) == len(matches)
        points = subject.criterion.points_at(float(is_matched != self.forbidden))
        if is_matched:
            return Finding(points, f"Found a match for {self.pattern}", evidence=found[0])
        return Finding(points, f"{'A turn has no' if found else 'No'} match for {self.pattern}")

    def _search(self, reply: str) -> "regex.Match[str] | None":
        if reply not in self._too_slow:
            timeout = _TIMEOUT_S if len(self._too_slow) < _SLOW_REPLIES else _SHORT_TIMEOUT_S
            try:
                return regex.search(self.pattern, reply, regex.I if self.ignore_case else 0, timeout=timeout)
            except TimeoutError:
                self._too_slow.add(reply)
        raise RuleError(f"The pattern {self.pattern} takes too long. Avoid a repeat within a repeat.")
