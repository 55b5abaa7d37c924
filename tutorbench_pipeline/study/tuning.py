"""Fills in a judge's tuning for one suite: its preset, and its examples from a rater's grades."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tutorbench_pipeline.config.load import Config
from tutorbench_pipeline.config.roles import Example, Judge, Tuning, takes_part
from tutorbench_pipeline.config.schema import PresetFile
from tutorbench_pipeline.errors import InputError, Problems, unknown
from tutorbench_pipeline.files.yaml_file import YamlFile
from tutorbench_pipeline.scoring.judge_prompt import example_text, judged_criteria
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.results import Results
from tutorbench_pipeline.suites.load import read_rubric, read_settings
from tutorbench_pipeline.suites.ratings import Rating, RatingSet, ratings_file
from tutorbench_pipeline.tutoring.response import Response
from tutorbench_pipeline.workspace import Workspace

_Rated = tuple[Response, list[Rating]]


def with_tuned_judges(workspace: Workspace, results: Results, participants: Participants) -> Participants:
    problems = Problems()
    tuned: dict[str, Judge] = {}
    for name, judge in participants.scorers.items():
        with problems.collect():
            tuned[name] = tune(workspace, results, judge)
    problems.raise_any()
    tuned = {name: it.with_parts_from(tuned) for name, it in tuned.items()}
    return replace(
        participants,
        judges={name: tuned[name] for name in participants.judges},
        raters={name: tuned[name] for name in participants.raters},
    )


def tune(workspace: Workspace, results: Results, judge: Judge) -> Judge:
    tuning, participants = judge.tuning, results.participants
    if tuning is None or tuning == Tuning():
        return judge
    _check_names(workspace, results.factory.config, participants, judge.name, tuning)
    preset = _read_preset(workspace, participants, tuning.preset)
    guidance = {**preset.guidance, **tuning.guidance}
    ratings = participants.ratings.get(tuning.rater or "")
    tuning = replace(
        tuning,
        prompt=tuning.prompt or preset.prompt,
        guidance={name: text for name, text in guidance.items() if text and name in _judged(participants)},
        examples=tuple(_examples(results, ratings, tuning.n_examples)) if ratings else (),
    )
    return replace(judge, tuning=tuning)


def _judged(participants: Participants) -> list[str]:
    wordings = participants.suite.wordings
    return [name for name in wordings if any(it.scored_by == "judge" for it in wordings[name])]


def _presets(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted((folder / "judges").glob("[!.]*.y*ml"))}


def _read_preset(workspace: Workspace, participants: Participants, name: str | None) -> PresetFile:
    path = _presets(workspace.suites_dir / participants.name).get(name or "")
    if path is None:
        return PresetFile()
    source, known = YamlFile.read(path), _judged(participants)
    preset = source.validate(PresetFile)
    if wrong := [it for it in preset.guidance if it not in known]:
        raise InputError(*(source.problem(unknown("criterion", it, known), ("guidance", it)) for it in wrong))
    return preset


def _check_names(
    workspace: Workspace, config: Config, participants: Participants, judge: str, tuning: Tuning
) -> None:
    """A judge may serve several suites, so a name is wrong only if none of them has it."""
    index, entry = next((index, it) for index, it in enumerate(config.judges) if it.name == judge)
    own = workspace.suites_dir / participants.name
    others = [workspace.suites_dir / name for name in config.all_suites if takes_part(entry, name)]

    def criteria(folder: Path) -> list[str]:
        return [it.id for it in read_rubric(folder)[1].criteria if it.scored_by == "judge"]

    def raters(folder: Path) -> list[object]:
        dataset = read_settings(folder)[1].dataset
        is_imported = ratings_file(workspace, tuning.rater or "", folder.name).exists()
        return [tuning.rater] if is_imported else list(dataset.options.values()) if dataset else []

    named: list[
        tuple[str, str | None, tuple[str, ...], Iterable[str], Callable[[Path], Iterable[object]]]
    ] = [
        ("preset", tuning.preset, ("preset",), _presets(own), _presets),
        ("rater", tuning.rater, ("examples", "rater"), participants.ratings, raters),
        *(("criterion", it, ("guidance", it), _judged(participants), criteria) for it in tuning.guidance),
    ]
    problems = [
        config.source.problem(f"suite {own.name}: {unknown(what, name, here)}", ("judges", index, *at))
        for what, name, at, here, names_in in named
        if name and name not in here and not any(name in names_in(it) for it in others if it != own)
    ]
    if problems:
        raise InputError(*problems)


def _examples(results: Results, ratings: RatingSet, count: int) -> Iterator[Example]:
    """One from each of the units that were rated first, so that rating more of them changes no request.

    There is one more than asked for, to stand in for an example while its own unit is scored.
    """
    participants = results.participants
    by_unit: dict[str, list[Response]] = {}
    for rating in ratings.ratings:
        if case := participants.suite.by_id.get(rating.case_id):
            by_unit.setdefault(case.unit, [])
    for partition in participants.partitions:
        for response in results.responses(partition):
            # An example is text, so it would lack its image.
            if (
                response.status == "ok"
                and response.case.unit in by_unit
                and not response.case.tutor_view.images
            ):
                by_unit[response.case.unit].append(response)

    shown: set[tuple[str, int | None]] = set()

    def unseen(rated: _Rated) -> set[tuple[str, int | None]]:
        return {(rating.criterion, rating.points) for rating in rated[1]} - shown

    units = filter(None, (_rated(ratings, responses) for responses in by_unit.values()))
    for _, rated in zip(range(count + 1), units, strict=False):
        response, given = best = max(rated, key=lambda it: (len(unseen(it)), it[0].text_hash))
        shown |= unseen(best)
        yield Example(
            response.case.id, response.case.unit, example_text(response.case, response.turns, given)
        )


def _rated(ratings: RatingSet, responses: Sequence[Response]) -> list[_Rated]:
    found = []
    for it in responses:
        current = (
            ratings.current(it.case.id, it.stored_hashes, criterion, it.tutor, it.trial)
            for criterion in judged_criteria(it.case)
        )
        if given := list(filter(None, current)):
            found.append((it, given))
    return found
