"""Decides who takes part in a suite: from `models.yaml`, earlier runs, its data and this run's options."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from tutorbench_pipeline.calls.ledger import Enrolment, Records
from tutorbench_pipeline.config.load import Config, model_problem
from tutorbench_pipeline.config.providers import CONTROL, FLOOR, RECORDED
from tutorbench_pipeline.config.roles import (
    RULES_JUDGE,
    Judge,
    ModelChoice,
    Tutor,
    judge_of,
    takes_part,
    tutors_of,
)
from tutorbench_pipeline.config.schema import JudgeEntry, TutorEntry
from tutorbench_pipeline.errors import InputError, Problem, unknown
from tutorbench_pipeline.files.text import visible_entries
from tutorbench_pipeline.pipeline.lineup import Lineup, Partition, Wanted
from tutorbench_pipeline.pipeline.offline import control_reply
from tutorbench_pipeline.pipeline.selection import Selection
from tutorbench_pipeline.suites.ratings import RatingSet, read_ratings
from tutorbench_pipeline.suites.recordings import Recording, read_recording
from tutorbench_pipeline.suites.selection import select_cases
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.workspace import Workspace

RESPONSES = "responses"

Member = TypeVar("Member", Tutor, Judge)
Role = Literal["tutor", "judge"]


@dataclass
class Casting:
    workspace: Workspace
    config: Config
    records: Records
    selection: Selection
    with_revision: Callable[[ModelChoice], ModelChoice]

    def lineup(self, suite: Suite, *, is_selected: bool) -> Lineup:
        enrolled = [enrolment for enrolment in self.records.enrolments() if enrolment.suite == suite.name]
        tutors, chosen_tutors = self._members("tutor", self.config.tutors, suite, enrolled, is_selected)
        judges, chosen_judges = self._members("judge", self.config.judges, suite, enrolled, is_selected)
        configured = {member.name for member in [*self.config.tutors, *self.config.judges]}
        guests = frozenset((tutors.keys() | judges.keys()) - configured - chosen_tutors - chosen_judges)

        own = _suites_own_tutors(suite)
        self._refuse_clashes(suite, own, tutors)
        tutors = {
            name: replace(tutor, model=self.with_revision(tutor.model)) for name, tutor in tutors.items()
        }
        tutors |= own
        if is_selected:
            models = self.selection.models
            chosen_tutors |= {name for name in own if not models or name in models or own[name].kind == FLOOR}
        recordings = self._recordings(suite, tutors)
        tutors = {name: tutor for name, tutor in tutors.items() if _can_answer(tutor, suite, recordings)}
        chosen_tutors &= tutors.keys()
        self._check_tutors(suite, [tutors[name] for name in tutors if name not in guests])
        tutors = {name: tutor for name, tutor in tutors.items() if _has_prompt(tutor, suite)}

        judges = self._working_judges(suite, judges)
        chosen_judges = {name for name, judge in judges.items() if name in chosen_judges or not judge.model}
        trials = self._trials(suite, tutors, chosen_tutors, recordings, enrolled)
        ratings = {
            stored.header.rater: stored
            for stored in [*suite.ratings, *read_ratings(self.workspace, suite.name)]
        }
        partitions = [
            Partition(name, trial)
            for name in tutors
            for trial in trials[name]
            if trial <= (self.selection.trials or trial)
        ]
        wanted = Wanted(
            cases=select_cases(suite, self.selection.questions, self.selection.limit) if is_selected else (),
            to_collect=[part for part in partitions if part.tutor in chosen_tutors],
            # A guest is not asked again unless named, but the replies it has are kept scored.
            to_evaluate=[p for p in partitions if p.tutor in chosen_tutors or not self.selection.models],
            judges=[name for name in judges if name in chosen_judges] if is_selected else (),
        )
        additions = [
            *(
                self._enrolment(suite, "tutor", name, len(trials[name]), name in own)
                for name in chosen_tutors
            ),
            *(
                self._enrolment(suite, "judge", name, 0, judges[name] is RULES_JUDGE)
                for name in wanted.judges
            ),
        ]
        raters = _raters(list(ratings.values()), judges)
        return Lineup(suite, tutors, trials, judges, raters, recordings, ratings, wanted, additions, guests)

    def _members(
        self,
        role: Role,
        configured: Sequence[Member],
        suite: Suite,
        enrolled: Sequence[Enrolment],
        is_selected: bool,
    ) -> tuple[dict[str, Member], set[str]]:
        """Everyone in this role whose results are shown, and the names of those that this run covers."""
        past = {enrolment.name: enrolment for enrolment in enrolled if enrolment.role == role}
        named = self.selection.models if role == "tutor" else self.selection.judges
        known = {member.name: member for member in configured}
        for name in [*past, *named]:
            entry = past[name].entry if name in past else {"name": name, "model": name}
            if name not in known and entry and not model_problem(entry["model"], role, self.config.providers):
                known[name] = _from_entry(role, dict(entry))  # type: ignore[assignment]
        regular = {member.name for member in configured if takes_part(member, suite.name)}
        if not is_selected:
            chosen = set()
        elif named:
            # Naming both a member and a suite overrides the member's own list of suites.
            asked = [
                member for name, member in known.items() if name in named or name.rpartition("@")[0] in named
            ]
            chosen = {
                member.name for member in asked if self.selection.suites or takes_part(member, suite.name)
            }
        else:
            chosen = regular | {
                name for name, enrolment in past.items() if enrolment.is_standing and name in known
            }
        shown = chosen | past.keys() | (regular if suite.name in self.config.suites else set())
        return {name: member for name, member in known.items() if name in shown}, chosen

    def _enrolment(self, suite: Suite, role: Role, name: str, trials: int, is_suites_own: bool) -> Enrolment:
        is_configured = any(member.name == name for member in [*self.config.tutors, *self.config.judges])
        is_guest = not is_configured and name in (*self.selection.models, *self.selection.judges)
        is_extended = (self.selection.trials or self.selection.new_trial) and trials > self.config.trials(
            suite.name
        )
        is_known = any(
            (e.suite, e.role, e.name) == (suite.name, role, name) for e in self.records.enrolments()
        )
        entry = {"name": name, "model": name} if is_guest and not is_suites_own and not is_known else None
        return Enrolment(suite.name, role, name, entry, trials if is_extended else 0)

    def _working_judges(self, suite: Suite, judges: dict[str, Judge]) -> dict[str, Judge]:
        working = {
            name: replace(judge, model=judge.model and self.with_revision(judge.model))
            for name, judge in judges.items()
            if ("pairwise" if judge.kind == "pairwise" else "judge") in suite.scorers
        }
        if all(judge.kind == "pairwise" for judge in working.values()):
            return {RULES_JUDGE.name: RULES_JUDGE} | working
        return working

    def _trials(
        self,
        suite: Suite,
        tutors: dict[str, Tutor],
        chosen: set[str],
        recordings: dict[str, Recording],
        enrolled: Sequence[Enrolment],
    ) -> dict[str, Sequence[int]]:
        extended = {enrolment.name: enrolment.trials for enrolment in enrolled if enrolment.role == "tutor"}
        begun = [key[1:] for key in self.records.marks(suite.name) if key[0] == RESPONSES]
        trials: dict[str, Sequence[int]] = {}
        for name, tutor in tutors.items():
            counts = [self.config.trials(suite.name), extended.get(name, 0)]
            if name in chosen:
                counts.append(self.selection.trials or 0)
            if name in chosen and self.selection.new_trial:
                counts.append(1 + max((trial for who, trial in begun if who == name), default=0))
            count = 1 if tutor.kind == FLOOR else max(counts)
            trials[name] = (
                recordings[tutor.model.id].trials if tutor.kind == RECORDED else range(1, count + 1)
            )
        return trials

    def _recordings(self, suite: Suite, tutors: dict[str, Tutor]) -> dict[str, Recording]:
        recordings = {recording.name: recording for recording in suite.recordings}
        folders = [folder.name for folder in visible_entries(self.workspace.recorded_dir)]
        for tutor in tutors.values():
            name = tutor.model.id
            if tutor.kind != RECORDED or name in recordings:
                continue
            if name not in folders and (tutor.name in self.selection.models or self._is_configured(tutor)):
                raise InputError(
                    self.config.problem_with(unknown("recording", name, folders), name=tutor.name)
                )
            if name in folders and (recording := read_recording(self.workspace, name, suite.name)):
                recordings[name] = recording
        return recordings

    def _is_configured(self, tutor: Tutor) -> bool:
        return any(configured.name == tutor.name for configured in self.config.tutors)

    def _refuse_clashes(self, suite: Suite, own: dict[str, Tutor], tutors: dict[str, Tutor]) -> None:
        for name in own.keys() & tutors.keys():
            if str(own[name].model) != str(tutors[name].model):
                message = f'suite {suite.name} has a tutor of its own named "{name}". Rename yours.'
                raise InputError(self.config.problem_with(message, name=name))

    def _check_tutors(self, suite: Suite, tutors: Sequence[Tutor]) -> None:
        problems: list[Problem] = []
        for tutor in tutors:
            if not _has_prompt(tutor, suite):
                message = (
                    f"suite {suite.name}: {unknown('prompt', tutor.prompt, suite.framing.prompts)} "
                    f"Or keep {tutor.name} to the suites that have it, with `suites:`."
                )
                problems.append(self.config.problem_with(message, name=tutor.name))
        if problems:
            raise InputError(*problems)


def _from_entry(role: Role, entry: dict[str, object]) -> Tutor | Judge:
    if role == "tutor":
        return tutors_of(TutorEntry.model_validate(entry))[0]
    return judge_of(JudgeEntry.model_validate(entry))


def _suites_own_tutors(suite: Suite) -> dict[str, Tutor]:
    recorded = [
        Tutor(recording.name, ModelChoice(RECORDED, recording.name)) for recording in suite.recordings
    ]
    floors = [Tutor(f"{FLOOR}/{name}", ModelChoice(FLOOR, name)) for name in suite.floors]
    return {tutor.name: tutor for tutor in [*recorded, *floors]}


def _has_prompt(tutor: Tutor, suite: Suite) -> bool:
    return tutor.prompt in suite.framing.prompts or not tutor.model.makes_calls


def _can_answer(tutor: Tutor, suite: Suite, recordings: dict[str, Recording]) -> bool:
    if tutor.kind == RECORDED:
        return tutor.model.id in recordings
    return tutor.kind != CONTROL or any(control_reply(tutor.model.id, case) for case in suite.cases)


def _raters(ratings: Sequence[RatingSet], judges: dict[str, Judge]) -> dict[str, Judge]:
    headers = [stored.header for stored in ratings if stored.header.rater not in judges]
    raters = {
        header.rater: Judge(header.rater, header.kind) for header in headers if header.kind != "correction"
    }
    for header in headers:
        if corrected := (judges | raters).get(header.corrects or ""):
            raters[header.rater] = Judge(header.rater, "hybrid", corrects=corrected)
    return raters
