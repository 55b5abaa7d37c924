"""`init` and `check`."""

import shutil
from pathlib import Path

import click

from tutorbench_pipeline.cli.hints import model_hints, suite_hints
from tutorbench_pipeline.cli.options import workspace_option
from tutorbench_pipeline.cli.printing import say
from tutorbench_pipeline.config.load import load_code, suite_names
from tutorbench_pipeline.config.roles import takes_part
from tutorbench_pipeline.engine.batches import batched_providers
from tutorbench_pipeline.errors import InputError, Problems, counted
from tutorbench_pipeline.providers.registry import missing_setup, unusable_model
from tutorbench_pipeline.scoring.rules import check_rules
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.calibration import read_calibration
from tutorbench_pipeline.suites.datasets import NotDownloadedError
from tutorbench_pipeline.suites.load import load_suite
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.workspace import Workspace, starter_folder

_IGNORED = "/warehouse/\n/reports/\n/exports/\n/imports/\n"


@click.command("init")
@click.argument("folder", type=click.Path(path_type=Path), default=".", metavar="DIR")
def init_command(folder: Path) -> None:
    """Create a workspace in DIR, with the shipped suites and a sample that needs no key."""
    if (folder / "data_sources").exists():
        raise InputError.at("this is already a workspace. Choose another folder.", folder)
    try:
        shutil.copytree(
            starter_folder() / "data_sources", folder / "data_sources", copy_function=shutil.copyfile
        )
        if not (folder / "workspace.yaml").exists():
            shutil.copyfile(starter_folder() / "workspace.yaml", folder / "workspace.yaml")
        if not (folder / ".gitignore").exists():
            (folder / ".gitignore").write_text(_IGNORED, encoding="utf-8")
    except OSError as error:
        raise InputError.at(f"cannot be written: {error.strerror}. Choose another folder.", folder) from None
    say(f"Created a workspace in {folder}. There, `tutorbench run` scores the sample.")
    say("Add your own tutors and judges in data_sources/models.yaml.")


@click.command("check")
@workspace_option
def check_command(workspace: Workspace) -> None:
    """Validate every input, and report all problems at once. It calls and downloads nothing."""
    problems, code = Problems(), load_code(workspace)
    for name in suite_names(workspace):
        with problems.collect():
            try:
                suite = load_suite(workspace, name, download=False)
            except NotDownloadedError as absent:
                say(f"{name}: {absent}")
                continue
            check_rules(suite, code)
            read_calibration(workspace, suite)
            excluded = f", {len(suite.excluded)} excluded" if suite.excluded else ""
            say(f"{name}: {counted(len(suite.cases), 'case')}{excluded}, rubric {suite.rubric.version}")
            for hint in suite_hints(workspace, suite):
                say(f"  Note: {hint}", "yellow")
            _check_extensions(suite, problems)
    with problems.collect(), Study(workspace, download=False) as study:
        _check_providers(study, problems)
        for hint in model_hints(study.config):
            say(f"Note: {hint}", "yellow")
        for participants in study.all_participants():
            _note_idle_tutors(study, participants)
    problems.raise_any()
    say("No problems.", "green")


def _check_extensions(suite: Suite, problems: Problems) -> None:
    for case in [*suite.cases, *suite.excluded]:
        for extension in case.scorer_view.extensions.values():
            with problems.collect():
                extension.check()


def _note_idle_tutors(study: Study, participants: Participants) -> None:
    """A control or a recording with no reply for a suite is left out of its results."""
    if participants.name not in study.config.suites:
        return
    for tutor in study.config.tutors:
        if takes_part(tutor, participants.name) and tutor.name not in participants.tutors:
            say(
                f"Note: {tutor.name} sits out {participants.name}: {tutor.model} has no reply for it.",
                "yellow",
            )


def _check_providers(study: Study, problems: Problems) -> None:
    config = study.config
    with problems.collect():
        batched_providers(config, is_all=False)
    models = [member.model for member in config.members] + [study.factory.student]
    for provider in dict.fromkeys(model.provider for model in models if model and model.makes_calls):
        if message := missing_setup(provider, config.providers[provider]):
            problems.found.append(config.problem_with(message, provider=provider))
    for member in config.members:
        model = member.model
        if model and model.makes_calls:
            message = unusable_model(config.providers[model.provider], model.id, model.params)
            problems.found += [config.problem_with(message, name=member.name)] if message else []
