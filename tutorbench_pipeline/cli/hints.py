"""What `check` notes without refusing it: things that are valid, and probably not what was meant."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path

from tutorbench_pipeline.config.load import Config, load_code
from tutorbench_pipeline.config.roles import DEFAULT_PROMPT
from tutorbench_pipeline.config.schema import JudgeEntry, TutorEntry
from tutorbench_pipeline.errors import counted, display_path, unknown
from tutorbench_pipeline.files.text import visible_entries
from tutorbench_pipeline.scoring.rules import idle_gates
from tutorbench_pipeline.suites.ratings import ratings_file, read_ratings
from tutorbench_pipeline.suites.recordings import read_recording, recording_file
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.workspace import Workspace

_USUAL_PARAMS = ("max_tokens", "temperature", "top_p", "top_k", "seed", "thinking", "reasoning_effort")
_MOST_IDS = 30


def suite_hints(workspace: Workspace, suite: Suite) -> Iterator[str]:
    yield from _doubtful_types(suite)
    yield from _unsent_assignment(suite)
    yield from _idle_gates(workspace, suite)
    yield from _misspelt_params("suite.yaml", suite.settings.params)
    for folder in visible_entries(workspace.recorded_dir):
        if recording := read_recording(workspace, folder.name, suite.name):
            path = recording_file(workspace, folder.name, suite.name)
            yield from _unmatched_ids(suite, path, (it.case_id for it in recording.replies))
    for stored in read_ratings(workspace, suite.name):
        path = ratings_file(workspace, stored.header.rater, suite.name)
        yield from _unmatched_ids(suite, path, (it.case_id for it in stored.ratings))


def model_hints(config: Config) -> Iterator[str]:
    settings = config.settings
    entries: list[TutorEntry | JudgeEntry] = [*settings.tutors, *settings.judges]
    for entry in entries:
        yield from _misspelt_params(entry.name, entry.params)
    if settings.student:
        yield from _misspelt_params("student", settings.student.params)


def _doubtful_types(suite: Suite) -> Iterator[str]:
    """`debug` for `debugging` is too far off to refuse, and may be meant."""
    named = sorted(suite.rubric.named_types)
    for case_type in sorted({case.type for case in suite.cases}.difference(named)):
        if alike := get_close_matches(case_type, named, n=1, cutoff=0.45):
            yield f'type "{case_type}" does not get the criteria for "{alike[0]}".'


def _unsent_assignment(suite: Suite) -> Iterator[str]:
    templates = filter(None, [suite.tutor_setup.prompts[DEFAULT_PROMPT], suite.tutor_setup.user_template])
    if any("assignment" in template.names for template in templates):
        return
    if any(case.tutor_view.assignment and not case.tutor_view.tutor_prompt for case in suite.cases):
        yield "tutors don't see the assignment. Add {{ assignment }} to prompts/default.txt."


def _idle_gates(workspace: Workspace, suite: Suite) -> Iterator[str]:
    """Such a gate is passed for free, which flatters a tutor's pass rate."""
    code = load_code(workspace)
    cases: dict[tuple[str, str], list[str]] = {}
    for case in suite.cases:
        for gate in idle_gates(suite, case, code).items():
            cases.setdefault(gate, []).append(case.id)
    for (name, reason), ids in cases.items():
        listed = ", ".join(ids[:_MOST_IDS]) + (", ..." if len(ids) > _MOST_IDS else "")
        share = f"{len(ids)} of {counted(len(suite.cases), 'case')}"
        yield f'the gate "{name}" has nothing to protect in {share} ({listed}): {reason}.'


def _misspelt_params(owner: str, params: Mapping[str, object]) -> Iterator[str]:
    """A server may know any name, and most ignore those that they don't."""
    for name in params:
        alike = get_close_matches(name.lower(), _USUAL_PARAMS, n=1, cutoff=0.85)
        if alike and name not in _USUAL_PARAMS:
            yield f'{owner}: the param "{name}" is sent as it is written. Did you mean "{alike[0]}"?'


def _unmatched_ids(suite: Suite, path: Path, case_ids: Iterable[str]) -> Iterator[str]:
    known = {case.id for case in [*suite.cases, *suite.excluded]}
    if unmatched := [name for name in case_ids if name not in known]:
        rows, first = counted(len(unmatched), "row"), unknown("id", unmatched[0], known)
        yield f"{display_path(path)}: no question matches {rows}, starting with the {first}"
