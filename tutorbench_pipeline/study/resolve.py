"""Who takes part in a suite, from `models.yaml`, what earlier runs added, and this run's options."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeVar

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
from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.ledger import Enrolment
from tutorbench_pipeline.scoring.evaluate import needs_judge, scorer_of
from tutorbench_pipeline.scoring.rules.own import rule_inputs
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.scope import Partition, RunOptions, Scope
from tutorbench_pipeline.suites.question_ids import select_cases
from tutorbench_pipeline.suites.ratings import RatingSet
from tutorbench_pipeline.suites.recordings import Recording
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.tutoring.controls import control_reply

Member = TypeVar("Member", Tutor, Judge)


@dataclass(frozen=True)
class Stored:
    """What the ledger and `data_sources/` hold for one suite."""

    enrolments: Sequence[Enrolment]
    last_trials: Mapping[str, int]
    """The highest trial that each tutor has begun."""
    with_revision: Callable[[ModelChoice], ModelChoice]
    ratings: Sequence[RatingSet]
    recording_names: Sequence[str]
    recording: Callable[[str], Recording | None]


@dataclass(frozen=True)
class _Members(Generic[Member]):
    """A suite's tutors, or its judges."""

    shown: dict[str, Member]
    """Everyone whose results are published."""
    chosen: set[str]
    """Those that this run covers."""
    inactive: set[str]
    new_entries: dict[str, dict[str, Any]]
    """Of those that this run is the first to name."""


def resolve_participants(
    suite: Suite, config: Config, stored: Stored, options: RunOptions | None
) -> Participants:
    """`options` is None for a suite that this run doesn't select, which is only shown."""
    if suite.has_only_logs:
        config, stored = _only_when_named(suite.name, config, stored)
    tutor_members = _members("tutor", config.tutors, _tutor_of, suite.name, config, stored, options)
    single = [judge for judge in config.judges if not judge.members]
    named = options and replace(options, judges=_without_panels(options.judges, config))
    judge_members = _members("judge", single, _judge_of, suite.name, config, stored, named)
    tutors, recordings = _working_tutors(suite, config, stored, tutor_members)
    judges = _working_judges(suite, stored, judge_members)
    panels = {
        it.name: it.with_parts_from(judges)
        for it in config.judges
        if it.members and all(member.name in judges for member in it.members)
        if takes_part(it, suite.name) or (options and options.suites and it.name in options.judges)
    }
    ratings = {
        it.header.rater: it
        for it in [*suite.ratings, *stored.ratings]
        if it.header.rater in judges or not _is_the_sample(it)
    }

    chosen = set(tutor_members.chosen)
    if options:
        own = (name for name in tutors if name not in tutor_members.shown)
        chosen |= {n for n in own if not options.models or n in options.models or tutors[n].kind != RECORDED}
    trials = {
        name: _trials(
            tutor, config.trials(suite.name), stored, recordings, options if name in chosen else None
        )
        for name, tutor in tutors.items()
    }
    scope, enrolments = Scope(cases=suite.cases), []
    if options:
        asked = [name for name, judge in judges.items() if name in judge_members.chosen or not judge.model]
        scope = _scope(suite, options, trials, chosen, asked)
        for name in (name for name in tutors if name in chosen):
            is_extended = (options.trials or options.new_trial) and len(trials[name]) > config.trials(
                suite.name
            )
            entry = tutor_members.new_entries.get(name)
            enrolments.append(
                Enrolment(suite.name, "tutor", name, entry, len(trials[name]) if is_extended else 0)
            )
        enrolments += [Enrolment(suite.name, "judge", n, judge_members.new_entries.get(n)) for n in asked]
    return Participants(
        suite=suite,
        tutors=tutors,
        trials=trials,
        judges=judges,
        raters=panels | _raters(list(ratings.values()), judges | panels, config),
        recordings=recordings,
        ratings=ratings,
        scope=scope,
        enrolments=[it for it in enrolments if adds_to(config, it)],
        inactive=frozenset(tutor_members.inactive | judge_members.inactive),
        rule_inputs=rule_inputs(suite, config.code),
    )


def _only_when_named(suite: str, config: Config, stored: Stored) -> tuple[Config, Stored]:
    """Real students' words go to no tutor by default, by a pattern or by a watch."""
    tutors = [it if suite in (it.suites or ()) else replace(it, suites=()) for it in config.tutors]
    enrolments = [it for it in stored.enrolments if it.origin != "watch"]
    return replace(config, tutors=tutors), replace(stored, enrolments=enrolments)


def _members(
    role: Literal["tutor", "judge"],
    configured: Sequence[Member],
    build: Callable[[dict[str, Any]], Member],
    suite: str,
    config: Config,
    stored: Stored,
    options: RunOptions | None,
) -> _Members[Member]:
    named = () if options is None else options.models if role == "tutor" else options.judges
    enrolled = {it.name: it for it in stored.enrolments if it.role == role}
    entries = {name: dict(it.entry) for name, it in enrolled.items() if it.entry}
    new_entries = {name: {"name": name, "model": name} for name in named if name not in entries}
    known = {member.name: member for member in configured}
    added = {
        name: build(entry)
        for name, entry in (entries | new_entries).items()
        if name not in known and not model_problem(entry["model"], role, config.providers)
    }
    known |= added
    by_default = {member.name for member in configured if takes_part(member, suite)}
    if options is None:
        chosen = set()
    elif named:
        # Naming both a member and a suite overrides the member's own list of suites.
        asked = [name for name in known if name in named or name.rpartition("@")[0] in named]
        chosen = {name for name in asked if options.suites or takes_part(known[name], suite)}
    else:
        watched = (name for name in added if enrolled[name].origin == "watch")
        chosen = by_default | {name for name in watched if config.settings.automation.watches(name, suite)}
    listed = chosen | set(enrolled) | (by_default if suite in config.suites else set())
    shown = {name: member for name, member in known.items() if name in listed}
    inactive = {name for name in shown if name in added and name not in chosen}
    return _Members(shown, chosen, inactive, {n: it for n, it in new_entries.items() if n in added})


def _without_panels(names: Sequence[str], config: Config) -> tuple[str, ...]:
    """To name a panel is to name its members."""
    members = {judge.name: [it.name for it in judge.members] for judge in config.judges}
    return tuple(member for name in names for member in members.get(name) or [name])


def _tutor_of(entry: dict[str, Any]) -> Tutor:
    return tutors_of(TutorEntry.model_validate(entry))[0]


def _judge_of(entry: dict[str, Any]) -> Judge:
    return judge_of(JudgeEntry.model_validate(entry))


def adds_to(config: Config, enrolment: Enrolment) -> bool:
    """Whether it puts more in the suite's results than `models.yaml` does."""
    if enrolment.entry or enrolment.trials or enrolment.suite not in config.suites:
        return True
    members = config.tutors if enrolment.role == "tutor" else config.judges
    return not all(takes_part(member, enrolment.suite) for member in members if member.name == enrolment.name)


def _working_tutors(
    suite: Suite, config: Config, stored: Stored, members: _Members[Tutor]
) -> tuple[dict[str, Tutor], dict[str, Recording]]:
    """Those that have something to say in this suite, its own recordings, floors and controls included."""
    own = {it.name: Tutor(it.name, ModelChoice(RECORDED, it.name)) for it in suite.recordings}
    own |= {f"{FLOOR}/{name}": Tutor(f"{FLOOR}/{name}", ModelChoice(FLOOR, name)) for name in suite.floors}
    controls = suite.settings.outcome.controls if suite.settings.outcome else ()
    own |= {f"{CONTROL}/{name}": Tutor(f"{CONTROL}/{name}", ModelChoice(CONTROL, name)) for name in controls}
    for name in own.keys() & members.shown.keys():
        if str(own[name].model) != str(members.shown[name].model):
            message = f'suite {suite.name} has a tutor of its own named "{name}". Rename yours.'
            raise InputError(config.problem_with(message, name=name))
    tutors = {n: replace(it, model=stored.with_revision(it.model)) for n, it in members.shown.items()} | own

    recordings = {recording.name: recording for recording in suite.recordings}
    for tutor in (it for it in tutors.values() if it.kind == RECORDED and it.model.id not in recordings):
        name = tutor.model.id
        if name not in stored.recording_names and tutor.name not in members.inactive:
            message = unknown("recording", name, stored.recording_names)
            raise InputError(config.problem_with(message, name=tutor.name))
        if name in stored.recording_names and (recording := stored.recording(name)):
            recordings[name] = recording
    tutors = {name: tutor for name, tutor in tutors.items() if _can_answer(tutor, suite, recordings)}

    prompts = suite.tutor_setup.prompts
    lacking = [it for it in tutors.values() if it.model.makes_calls and it.prompt not in prompts]
    problems = [
        config.problem_with(
            f"suite {suite.name}: {unknown('prompt', it.prompt, prompts)} "
            f"Or keep {it.name} to the suites that have it, with `suites:`.",
            name=it.name,
        )
        for it in lacking
        if it.name not in members.inactive
    ]
    if problems:
        raise InputError(*problems)
    return {name: tutor for name, tutor in tutors.items() if tutor not in lacking}, recordings


def _can_answer(tutor: Tutor, suite: Suite, recordings: dict[str, Recording]) -> bool:
    if tutor.kind == RECORDED:
        return tutor.model.id in recordings
    return tutor.kind != CONTROL or any(control_reply(tutor.model.id, suite, case) for case in suite.cases)


def _working_judges(suite: Suite, stored: Stored, members: _Members[Judge]) -> dict[str, Judge]:
    working = {
        name: replace(judge, model=judge.model and stored.with_revision(judge.model))
        for name, judge in members.shown.items()
        if needs_judge(suite, judge)
    }
    if all(scorer_of(judge).stands_apart or name in members.inactive for name, judge in working.items()):
        return {RULES_JUDGE.name: RULES_JUDGE} | working
    return working


def _trials(
    tutor: Tutor,
    configured: int,
    stored: Stored,
    recordings: dict[str, Recording],
    options: RunOptions | None,
) -> Sequence[int]:
    if tutor.kind == RECORDED:
        return recordings[tutor.model.id].trials
    counts = [
        configured,
        *(it.trials for it in stored.enrolments if (it.role, it.name) == ("tutor", tutor.name)),
    ]
    if options:
        counts += [options.trials or 0, options.new_trial * (1 + stored.last_trials.get(tutor.name, 0))]
    return range(1, (1 if tutor.kind == FLOOR else max(counts)) + 1)


def _scope(
    suite: Suite, options: RunOptions, trials: dict[str, Sequence[int]], chosen: set[str], judges: list[str]
) -> Scope:
    partitions = [Partition(name, n) for name in trials for n in trials[name] if n <= (options.trials or n)]
    return Scope(
        cases=select_cases(suite, options.questions, options.limit),
        to_collect=[partition for partition in partitions if partition.tutor in chosen],
        # An inactive tutor is not asked again, but the replies it has are kept scored.
        to_evaluate=[it for it in partitions if it.tutor in chosen or not options.models],
        judges=judges,
        responses=options.responses,
    )


def _is_the_sample(ratings: RatingSet) -> bool:
    """The verdicts that `init` ships count only while `models.yaml` names their judge."""
    header = ratings.header
    return (header.rater, header.kind) == ("sample", "external") and header.note.startswith(
        "This is a sample."
    )


def _raters(ratings: Sequence[RatingSet], judges: dict[str, Judge], config: Config) -> dict[str, Judge]:
    tunings = {judge.name: judge.tuning for judge in config.judges if judge.kind == "external"}
    headers = [stored.header for stored in ratings if stored.header.rater not in judges]
    raters = {
        header.rater: Judge(header.rater, header.kind, tuning=tunings.get(header.rater))
        for header in headers
        if header.kind != "correction"
    }
    for header in headers:
        if corrected := (judges | raters).get(header.corrects or ""):
            raters[header.rater] = Judge(header.rater, "hybrid", corrects=corrected)
    return raters


def check_names(options: RunOptions, config: Config, selected: Sequence[Participants]) -> None:
    """Each tutor or judge that a run names must take part in one of its suites."""
    tutors = {part.tutor for it in selected for part in it.scope.to_collect}
    judges = {name for it in selected for name in [*it.scope.judges, *it.raters]}
    configured = {"tutor": [it.name for it in config.tutors], "judge": [it.name for it in config.judges]}
    for flag, role, names in options.named():
        found = tutors if role == "tutor" else judges
        for name in set(names) - found - {member.rpartition("@")[0] for member in found}:
            if name not in configured[role] and "/" not in name:
                raise InputError.at(f"{flag}: {unknown(role, name, [*configured[role], *found])}")
            if role == "tutor" or any(needs_judge(it.suite) for it in selected):
                suites = ", ".join(it.name for it in selected)
                raise InputError.at(f"{flag}: {name} takes no part in {suites}. Choose a suite with --suite.")
