"""What one run covers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RunOptions:
    """Left as it is, everything that `models.yaml` asks for."""

    suites: tuple[str, ...] = ()
    """Names or patterns."""
    models: tuple[str, ...] = ()
    """Tutors' names, or `provider/id`."""
    judges: tuple[str, ...] = ()
    trials: int | None = None
    new_trial: bool = False
    questions: str | None = None
    limit: int | None = None
    retry_absent: bool = False
    responses: frozenset[tuple[str, int, str]] | None = None
    """If given, only these are spent on, by tutor, trial and case."""
