"""`export corpus`, `export cases`, `export execution` and `import corpus`."""

import json
from pathlib import Path
from typing import Any

import click

from tutorbench_pipeline.cli.formats.common import (
    narrowing_options,
    note_option,
    out_option,
    path_argument,
    say_recorded,
)
from tutorbench_pipeline.cli.options import SelectingCommand, workspace_option
from tutorbench_pipeline.cli.printing import say
from tutorbench_pipeline.contrib.tutor_benchmark.corpus_export import freeze
from tutorbench_pipeline.contrib.tutor_benchmark.corpus_file import read_corpus
from tutorbench_pipeline.contrib.tutor_benchmark.corpus_import import import_corpus, suite_of
from tutorbench_pipeline.contrib.tutor_benchmark.packets import (
    ANY_TUTOR,
    case_packet,
    whole_execution_packet,
)
from tutorbench_pipeline.contrib.tutor_benchmark.subject import only_suite, only_tutor, single_turn_cases
from tutorbench_pipeline.errors import InputError, counted, display_path
from tutorbench_pipeline.exchange.recording import check_recording_name, recording_name
from tutorbench_pipeline.files.atomic import write_text
from tutorbench_pipeline.files.json_file import read_json
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.scope import RunOptions
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.workspace import Workspace


@click.command("corpus", cls=SelectingCommand)
@out_option("FILE", "exports/corpus-<suite>-<tutor>.json")
@click.option("--corpus-id", metavar="ID", help="Default: <suite>-<tutor>, or an imported corpus's own.")
@narrowing_options
@workspace_option
def export_corpus_command(
    workspace: Workspace, run_options: RunOptions, out: Path | None, corpus_id: str | None
) -> None:
    """One tutor's replies to one suite, as a Tutor Benchmark frozen corpus."""
    with Study(workspace, run_options) as study:
        participants = only_suite(study)
        tutor = only_tutor(study, participants)
        frozen = freeze(study, participants, tutor, corpus_id)
    path = out or workspace.root / "exports" / f"corpus-{participants.name}-{recording_name(tutor.name)}.json"
    report, report_path = frozen.report, path.with_name(f"{path.name}.report.json")
    _write(path, frozen.corpus)
    _write(report_path, report)
    kind = "under a fixed generation spec" if "generationSpec" in frozen.corpus else "no generation spec"
    replies = counted(report["completedResponseCount"], "reply", "replies")
    say(f"Wrote {replies} to {display_path(path)} ({report['coverage']} coverage, {kind}).")
    if count := report["failedTutorCallCount"]:
        say(f"Left out {counted(count, 'call')} with no reply; see {display_path(report_path)}.", "yellow")
    if count := report["notAskedCount"]:
        say(f"Not asked or not recorded: {count:,}.", "yellow")
    _say_dialogues_left_out(participants)


@click.command("cases", cls=SelectingCommand)
@out_option("FILE", "exports/cases-<suite>.json")
@narrowing_options
@workspace_option
def cases_command(workspace: Workspace, run_options: RunOptions, out: Path | None) -> None:
    """What a tutor may see of a suite, as a Tutor Benchmark case packet."""
    with Study(workspace, run_options) as study:
        participants = only_suite(study)
    packet = case_packet(participants.suite, single_turn_cases(participants))
    _write_packet(out or workspace.root / "exports" / f"cases-{participants.name}.json", packet, participants)


@click.command("execution", cls=SelectingCommand)
@out_option("FILE", "exports/execution-<suite>.json")
@narrowing_options
@workspace_option
def execution_command(workspace: Workspace, run_options: RunOptions, out: Path | None) -> None:
    """A suite's exact messages and generation spec, as a Tutor Benchmark execution packet.

    It has the default prompt and no sampling settings, or with --model that tutor's prompt and params.
    """
    with Study(workspace, run_options) as study:
        participants = only_suite(study)
        tutor = only_tutor(study, participants) if run_options.models else ANY_TUTOR
    if not tutor.model.makes_calls:
        raise InputError.at(f"--model: {tutor.name} is sent no prompt. Name a model, or leave this out.")
    packet = whole_execution_packet(participants.suite, single_turn_cases(participants), tutor)
    _write_packet(
        out or workspace.root / "exports" / f"execution-{participants.name}.json", packet, participants
    )


@click.command("corpus")
@path_argument
@click.option("--name", metavar="NAME", help="The replies become recorded/NAME. Default: the file's name.")
@click.option("--suite", "suite_name", metavar="NAME", help="Default: the one with the corpus's data set.")
@note_option
@workspace_option
def import_corpus_command(
    workspace: Workspace, path: Path, name: str | None, suite_name: str | None, note: str
) -> None:
    """A Tutor Benchmark frozen corpus, to replay offline."""
    corpus = read_corpus(path)
    name = check_recording_name(name or recording_name(path.stem), "--name")
    with Study(workspace) as study:
        suite = suite_of(study, corpus, suite_name)
        n_new = import_corpus(study, suite, corpus, name, note)
    n_read, n_expected = len(corpus.responses), corpus.header.runsPerCase * len(suite.cases)
    say_recorded(name, n_read, n_new)
    if n_read < n_expected:
        say(f"The corpus is partial: {n_expected - n_read:,} of {n_expected:,} will stay pending.", "yellow")
    say(f"Score it with `tutorbench run --suite {suite.name} --model recorded/{name}`.")


def recognise(path: Path) -> str | None:
    if not path.is_file() or path.suffix.lower() != ".json":
        return None
    try:
        data = read_json(path)
    except InputError:
        return None
    return "corpus" if isinstance(data, dict) and {"corpusId", "responses"} <= data.keys() else None


def _write_packet(path: Path, packet: dict[str, Any], participants: Participants) -> None:
    _write(path, packet)
    say(f"Wrote {counted(len(packet['cases']), 'case')} to {display_path(path)}.")
    _say_dialogues_left_out(participants)


def _say_dialogues_left_out(participants: Participants) -> None:
    if count := len(participants.scope.cases) - len(single_turn_cases(participants)):
        say(f"Left out {counted(count, 'dialogue')}: this format holds one reply to a case.", "yellow")


def _write(path: Path, data: dict[str, Any]) -> None:
    write_text(path, json.dumps(data, indent=2, ensure_ascii=False) + "\n")


export_commands = [export_corpus_command, cases_command, execution_command]
import_commands = [import_corpus_command]
