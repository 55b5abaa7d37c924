"""Loads a suite's folder, reporting all of its problems at once."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import get_args

from tutorbench_pipeline.config.roles import DEFAULT_PROMPT
from tutorbench_pipeline.errors import InputError, Problems, unknown
from tutorbench_pipeline.files.stamps import content_stamp
from tutorbench_pipeline.files.text import natural_order, read_text, refuse_misnamed, tidy, visible_entries
from tutorbench_pipeline.files.yaml_file import YamlFile
from tutorbench_pipeline.suites.attachments import Code
from tutorbench_pipeline.suites.benchmark import Benchmark
from tutorbench_pipeline.suites.benchmark_rows import BenchmarkRows
from tutorbench_pipeline.suites.case import Case, Document
from tutorbench_pipeline.suites.datasets import Dataset, data_files, read_dataset
from tutorbench_pipeline.suites.erased import ERASED_FILE
from tutorbench_pipeline.suites.logs import (
    LOGGED_TYPE,
    LOGS_FILE,
    Logged,
    as_dataset,
    read_logs,
    tutors_by_case,
)
from tutorbench_pipeline.suites.outcomes import as_tested, outcome_test, with_test_criteria
from tutorbench_pipeline.suites.questions import QUESTION_FILE, QuestionReader
from tutorbench_pipeline.suites.rubric import RubricFile
from tutorbench_pipeline.suites.settings import OutcomeMetric, SuiteFile
from tutorbench_pipeline.suites.suite import Suite, TutorSetup
from tutorbench_pipeline.suites.task import with_task
from tutorbench_pipeline.suites.templates import Template
from tutorbench_pipeline.workspace import Workspace


def load_suite(
    workspace: Workspace,
    name: str,
    *,
    download: bool = True,
    with_cases: bool = True,
    as_sent: Callable[[Case], Case] = lambda case: case,
    logs: Sequence[Logged] | None = None,
) -> Suite:
    """Takes from `benchmark.jsonl` the cases whose sources have not changed, and writes nothing.

    Without its cases, a suite that is empty or has a broken question still loads, to try a draft in.
    `as_sent` may adjust each case that is read from its source. `logs` stand in for the stored ones.
    """
    folder = workspace.suites_dir / name
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]*", name):
        raise InputError.at("a suite's name may hold letters, digits and . _ - only. Rename it.", folder)
    problems = Problems()
    prompts = _prompts(folder / "prompts", problems)
    text_problems = len(problems.found)
    with problems.collect():
        source, settings = read_settings(folder)
        user_template, floors = _templates(source, settings)
    with problems.collect():
        rubric_source, rubric = read_rubric(folder)
    if len(problems.found) > text_problems:
        problems.raise_any()
    home = _questions_home(folder, source, settings)
    assignments = {
        stem: Document(stem, tidy(text)) for stem, (_, text) in _texts(home / "assignments", problems).items()
    }
    if settings.outcome:
        rubric = with_test_criteria(rubric, settings.outcome, source)
    # A question's changes to criteria are to those of its own suite.
    home_rubric = rubric if home == folder else read_rubric(home)[1]

    tutor_setup = TutorSetup(name, settings, prompts, user_template)
    shared_inputs = [
        rubric.model_dump(mode="json"),
        home != folder and home_rubric.model_dump(mode="json"),
        settings.model_dump(mode="json", include={"dataset", "questions_from", "outcome"}),
        list(assignments),
        content_stamp([home / "materials"]),
        tutor_setup.variables,
    ]
    rows = BenchmarkRows(folder, rubric, assignments, workspace.cache_dir)
    benchmark = Benchmark(workspace, name, rows, shared_inputs)

    def finish(case: Case) -> Case:
        if home != folder:
            case = replace(case, scorer_view=replace(case.scorer_view, criteria=rubric.for_type(case.type)))
        if settings.outcome:
            case = as_tested(case, settings.outcome)
        return as_sent(with_task(case, tutor_setup.variables))

    excluded, dataset = [], Dataset(cases=())
    if with_cases:
        reader = QuestionReader(home, home_rubric, assignments, workspace.cache_dir)
        excluded = _add_questions(benchmark, home, reader, settings, finish, problems)
    if with_cases and settings.dataset:
        problems.raise_any()
        files = data_files(workspace, source, settings.dataset, download=download)
        data = benchmark.add("", [*files, folder] if settings.dataset.may_name_files else files)
        if not data.is_stored:
            dataset = read_dataset(files, source, settings.dataset, rubric)
            data.set_cases(
                list(map(finish, dataset.cases)), is_all=not (dataset.recordings or dataset.ratings)
            )
    logged = Dataset(cases=())
    if with_cases and (logs or (folder / LOGS_FILE).exists()):
        # Read every time, since the benchmark holds no replies.
        source_of_logs = benchmark.add(LOGS_FILE, [folder / LOGS_FILE])
        logged = as_dataset(logs or read_logs(folder / LOGS_FILE), rubric)
        source_of_logs.set_cases(logged.cases, is_all=False)
        if logged.cases and not rubric.for_type(LOGGED_TYPE):
            message = f"no criterion applies to logs. Add `{LOGGED_TYPE}` to the `applies_to` of one."
            raise InputError.at(message, rubric_source.path)
    suite = Suite(
        name=name,
        settings=settings,
        tutor_setup=tutor_setup,
        rubric=rubric,
        rubric_source=rubric_source,
        assignments=assignments,
        floors=floors,
        benchmark=benchmark,
        cases=benchmark.cases,
        excluded=excluded,
        recordings=[*dataset.recordings, *logged.recordings],
        logged_by=tutors_by_case(logged),
        ratings=dataset.ratings,
    )
    if with_cases:
        _check(suite, source, problems)
    problems.raise_any()
    return suite


def read_settings(folder: Path) -> tuple[YamlFile, SuiteFile]:
    path = folder / "suite.yaml"
    if not path.exists():
        refuse_misnamed(path)
    source = YamlFile.read(path) if path.exists() else YamlFile.parse("", path)
    return source, source.validate(SuiteFile)


def read_rubric(folder: Path) -> tuple[YamlFile, RubricFile]:
    source = YamlFile.read(folder / "rubric.yaml")
    rubric = source.validate(RubricFile)
    ids = [criterion.id for criterion in rubric.criteria]
    repeats = [
        source.problem(f'duplicate criterion "{name}". Rename one.', ("criteria", index))
        for index, name in enumerate(ids)
        if name in ids[:index]
    ]
    if repeats:
        raise InputError(*repeats)
    return source, rubric


def _texts(folder: Path, problems: Problems) -> dict[str, tuple[Path, str]]:
    texts = {}
    for path in visible_entries(folder):
        if path.suffix.lower() == ".txt":
            with problems.collect():
                texts[tidy(path.stem)] = (path, read_text(path))
    return texts


def _prompts(folder: Path, problems: Problems) -> dict[str, Template]:
    texts = _texts(folder, problems)
    default = folder / f"{DEFAULT_PROMPT}.txt"
    if DEFAULT_PROMPT not in texts and not default.exists():
        problems.add("no such file. Write the tutor's system prompt there; it may be empty.", default)
    prompts = {}
    for name, (path, text) in texts.items():
        with problems.collect():
            first_line = text.count("\n", 0, len(text) - len(text.lstrip())) + 1
            prompts[name] = Template(tidy(text), path, first_line)
    return prompts


def _templates(source: YamlFile, settings: SuiteFile) -> tuple[Template | None, dict[str, Template]]:
    text = settings.user_template
    user_template = Template(tidy(text), source.path, source.line("user_template")) if text else None
    floors = {
        floor.name: Template(floor.reply, source.path, source.line("floors", index, "reply"))
        for index, floor in enumerate(settings.floors)
    }
    return user_template, floors


def _add_questions(
    benchmark: Benchmark,
    folder: Path,
    reader: QuestionReader,
    settings: SuiteFile,
    finish: Callable[[Case], Case],
    problems: Problems,
) -> list[Case]:
    """Returns the excluded ones, which the benchmark does not hold."""
    excluded = []
    for entry in sorted(visible_entries(folder / "questions"), key=lambda path: natural_order(path.name)):
        if entry.is_dir():
            source = benchmark.add(entry.name, [entry], entry / QUESTION_FILE)
            if not source.is_stored:
                with problems.collect():
                    case, question = reader.read(entry)
                    if settings.questions_from and (question.exclude or not _is_taken(case, settings)):
                        source.set_cases([])
                        continue
                    source.set_cases([] if question.exclude else [finish(case)], is_all=not question.exclude)
                    excluded += [case] if question.exclude else []
        elif entry.suffix.lower() in (".yaml", ".yml"):
            problems.add(f"a question needs a folder. Move this to {entry.stem}/question.yaml.", entry)
    return excluded


def _questions_home(folder: Path, source: YamlFile, settings: SuiteFile) -> Path:
    """The folder of the suite whose questions these are."""
    if not settings.questions_from:
        return folder
    name = settings.questions_from.suite
    others = [
        it.name for it in visible_entries(folder.parent) if (it / "questions").is_dir() and it != folder
    ]
    if settings.dataset or visible_entries(folder / "questions"):
        message = "this suite has cases of its own as well. Remove them, or `questions_from`."
    elif name not in others:
        message = f"{unknown('suite', name, others)} It needs a questions folder."
    else:
        return folder.parent / name
    raise InputError(source.problem(message, ("questions_from",)))


def _is_taken(case: Case, settings: SuiteFile) -> bool:
    types = settings.questions_from.types if settings.questions_from else None
    is_testable = not settings.outcome or outcome_test(settings.outcome).is_testable(case)
    return is_testable and (types is None or case.type in types)


def _check(suite: Suite, source: YamlFile, problems: Problems) -> None:
    folder = source.path.parent
    is_emptied = (folder / ERASED_FILE).exists()
    if not suite.cases and not suite.excluded and not problems.found and not is_emptied:
        fix = (
            "Check `questions_from`" if suite.settings.questions_from else "Add questions/<id>/question.yaml"
        )
        problems.add(f"this suite has no questions. {fix}.", folder)
    if "student" in suite.scorers and not suite.settings.outcome:
        problems.add("`student_test` is not for a rubric. Give suite.yaml an `outcome` instead.", folder)
    for case_id, count in Counter(case.id.casefold() for case in suite.cases).items():
        if count > 1:
            problems.add(f'{count} cases have the id "{case_id}". Give each its own.', folder)
    from_rows = {(case.type, bool(case.scorer_view.criteria)) for case in suite.cases if case.path is None}
    for case_type, has_criteria in sorted(from_rows):
        if type_problem := suite.rubric.type_problem(case_type, has_criteria):
            problems.add(f"in the data set: {type_problem}", source.path, source.line("dataset"))
    for index, metric in enumerate(suite.settings.metrics):
        if metric.criterion and metric.criterion not in suite.wordings:
            message = unknown("criterion", metric.criterion, suite.wordings)
            problems.add(message, source.path, source.line("metrics", index, "criterion"))
        if metric.kind in get_args(OutcomeMetric) and not suite.settings.outcome:
            message = f'metric "{metric.name}" needs an `outcome`. Add one, or remove the metric.'
            problems.add(message, source.path, source.line("metrics", index))
        if metric.kind == "sound_rate" and not suite.settings.essential:
            message = f'metric "{metric.name}" needs essential criteria. Add such as `essential: [accuracy]`.'
            problems.add(message, source.path, source.line("metrics", index))
    for index, name in enumerate(suite.settings.essential):
        line = source.line("essential", index)
        if name not in suite.wordings:
            problems.add(unknown("criterion", name, suite.wordings), source.path, line)
        elif suite.wordings[name][0].versus_reference:
            problems.add(f'"{name}" is a win rate, which can\'t be essential. Remove it.', source.path, line)
    is_unshown = suite.settings.user_template and "programs" not in suite.tutor_setup.variables
    if is_unshown and any(isinstance(it, Code) for case in suite.cases for it in case.tutor_view.attachments):
        message = "tutors would not see the students' code. Add {{ programs }} to this template."
        problems.add(message, source.path, source.line("user_template"))
    for template in suite.templates:
        with problems.collect():
            _try_template(template, [*suite.cases, *suite.excluded])


def _try_template(template: Template, cases: Sequence[Case]) -> None:
    """A template that fails on any case must do so before the first call."""
    for case in cases:
        template.render(case.tutor_view)
