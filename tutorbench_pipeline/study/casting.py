"""Puts a suite's participants together: its rosters, its own tutors, their trials, and what a run covers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tutorbench_pipeline.config.load import Config
from tutorbench_pipeline.config.providers import CONTROL, FLOOR, RECORDED
from tutorbench_pipeline.config.roles import RULES_JUDGE, Judge, ModelChoice, Tutor
from tutorbench_pipeline.errors import InputError, Problem, unknown
from tutorbench_pipeline.files.text import visible_entries
from tutorbench_pipeline.ledger import Enrolment, Records
from tutorbench_pipeline.scoring.evaluate import needs_judge, scorer_of
from tutorbench_pipeline.study.participants import Participants, Partition, Scope
from tutorbench_pipeline.study.roster import RollCall, Roster
from tutorbench_pipeline.study.scope import RunOptions
from tutorbench_pipeline.suites.ratings import RatingSet, read_ratings
from tutorbench_pipeline.suites.recordings import Recording, read_recording
from tutorbench_pipeline.suites.selection import select_cases
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.tutoring.tutors import control_reply
from tutorbench_pipeline.workspace import Workspace

RESPONSES = "responses"


@dataclass
class Casting:
    workspace: Workspace
    config: Config
    records: Records
    options: RunOptions
    with_revision: Callable[[ModelChoice], ModelChoice]

    def participants(self, suite: Suite, *, is_selected: bool) -> Participants:
        enrolled = [enrolment for enrolment in self.records.enrolments() if enrolment.suite == suite.name]
        roll_call = RollCall(self.config, self.options, suite.name, enrolled, is_selected)
        tutor_roster, judge_roster = roll_call.tutors(), roll_call.judges()
        tutors, recordings = self._working_tutors(suite, tutor_roster)
        judges = self._working_judges(suite, judge_roster)

        models = self.options.models
        own = [name for name in tutors if name not in tutor_roster.shown and is_selected]
        chosen = tutor_roster.chosen | {
            n for n in own if not models or n in models or tutors[n].kind == FLOOR
        }
        trials = self._trials(suite, tutors, chosen, recordings, enrolled)
        wanted = self._wanted(suite, trials, chosen, judges, judge_roster) if is_selected else Scope()
        enrolments = [
            Enrolment(
                suite.name,
                "tutor",
                name,
                tutor_roster.newcomers.get(name),
                self._extended(suite, trials[name]),
            )
            for name in tutors
            if name in chosen
        ]
        enrolments += [
            Enrolment(suite.name, "judge", n, judge_roster.newcomers.get(n)) for n in wanted.judges
        ]
        ratings = {it.header.rater: it for it in [*suite.ratings, *read_ratings(self.workspace, suite.name)]}
        raters = _raters(list(ratings.values()), judges)
        guests = frozenset(tutor_roster.guests | judge_roster.guests)
        return Participants(
            suite, tutors, trials, judges, raters, recordings, ratings, wanted, enrolments, guests
        )

    def _wanted(
        self,
        suite: Suite,
        trials: dict[str, Sequence[int]],
        chosen: set[str],
        judges: dict[str, Judge],
        judge_roster: Roster[Judge],
    ) -> Scope:
        options = self.options
        partitions = [
            Partition(name, n) for name in trials for n in trials[name] if n <= (options.trials or n)
        ]
        return Scope(
            cases=select_cases(suite, options.questions, options.limit),
            to_collect=[partition for partition in partitions if partition.tutor in chosen],
            # A guest is not asked again unless named, but the replies it has are kept scored.
            to_evaluate=[
                partition for partition in partitions if partition.tutor in chosen or not options.models
            ],
            judges=[name for name, judge in judges.items() if name in judge_roster.chosen or not judge.model],
        )

    def _extended(self, suite: Suite, trials: Sequence[int]) -> int:
        is_asked = self.options.trials or self.options.new_trial
        return len(trials) if is_asked and len(trials) > self.config.trials(suite.name) else 0

    def _working_tutors(
        self, suite: Suite, roster: Roster[Tutor]
    ) -> tuple[dict[str, Tutor], dict[str, Recording]]:
        own = _suites_own_tutors(suite)
        self._refuse_clashes(suite, own, roster.shown)
        tutors = {
            name: replace(it, model=self.with_revision(it.model)) for name, it in roster.shown.items()
        } | own
        recordings = self._recordings(suite, tutors)
        tutors = {name: tutor for name, tutor in tutors.items() if _can_answer(tutor, suite, recordings)}
        self._check_tutors(suite, [tutor for name, tutor in tutors.items() if name not in roster.guests])
        return {name: tutor for name, tutor in tutors.items() if _has_prompt(tutor, suite)}, recordings

    def _working_judges(self, suite: Suite, roster: Roster[Judge]) -> dict[str, Judge]:
        working = {
            name: replace(judge, model=judge.model and self.with_revision(judge.model))
            for name, judge in roster.shown.items()
            if needs_judge(suite, judge)
        }
        if all(scorer_of(judge).stands_apart or name in roster.guests for name, judge in working.items()):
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
                counts.append(self.options.trials or 0)
            if name in chosen and self.options.new_trial:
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
            if name not in folders and (tutor.name in self.options.models or self._is_configured(tutor)):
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
                    f"suite {suite.name}: {unknown('prompt', tutor.prompt, suite.tutor_setup.prompts)} "
                    f"Or keep {tutor.name} to the suites that have it, with `suites:`."
                )
                problems.append(self.config.problem_with(message, name=tutor.name))
        if problems:
            raise InputError(*problems)


def _suites_own_tutors(suite: Suite) -> dict[str, Tutor]:
    recorded = [
        Tutor(recording.name, ModelChoice(RECORDED, recording.name)) for recording in suite.recordings
    ]
    floors = [Tutor(f"{FLOOR}/{name}", ModelChoice(FLOOR, name)) for name in suite.floors]
    return {tutor.name: tutor for tutor in [*recorded, *floors]}


def _has_prompt(tutor: Tutor, suite: Suite) -> bool:
    return tutor.prompt in suite.tutor_setup.prompts or not tutor.model.makes_calls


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
