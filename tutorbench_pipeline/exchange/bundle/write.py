"""Makes a bundle. Its files are published in a scratch folder first, so it is known to give the figures."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tutorbench_pipeline import __version__
from tutorbench_pipeline.config.load import Config
from tutorbench_pipeline.errors import InputError, display_path
from tutorbench_pipeline.exchange.bundle.archive import (
    DATA_FOLDER,
    FIGURES,
    LEDGER_FOLDER,
    README,
    write_archive,
)
from tutorbench_pipeline.exchange.bundle.figures import differences, figures_json, read_figures
from tutorbench_pipeline.exchange.bundle.settings import (
    Secrets,
    code_files,
    is_inside,
    models_of,
    shared_settings,
)
from tutorbench_pipeline.exchange.suite_folder import as_yaml, content_of
from tutorbench_pipeline.files.json_file import json_lines
from tutorbench_pipeline.files.model import FORMAT_VERSION
from tutorbench_pipeline.files.text import visible_entries
from tutorbench_pipeline.ledger import Ledger
from tutorbench_pipeline.ledger.excerpt import COLUMNS, CopyingCallLog, Row, copy_records, rows_of
from tutorbench_pipeline.ledger.sqlite import SqliteDatabase
from tutorbench_pipeline.plugins import rules
from tutorbench_pipeline.providers.registry import capabilities
from tutorbench_pipeline.scoring.rules import Subject, rule_of
from tutorbench_pipeline.scoring.rules.recorded import RECORDED_RULES_FILE, RecordedFinding
from tutorbench_pipeline.study.layouts import remember_layouts
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.datasets import data_files
from tutorbench_pipeline.suites.load import read_settings
from tutorbench_pipeline.suites.logs import LOGS_FILE
from tutorbench_pipeline.suites.recordings import recording_file
from tutorbench_pipeline.warehouse.publish import publish_warehouse
from tutorbench_pipeline.workspace import Workspace, file_states

_README = """\
# Results of {suites}

Made by tutorbench {version}. To work out every figure again, with no call, key or server:

    tutorbench import bundle THIS-FILE.zip

| Here | Holds |
|---|---|
| `data_sources/` | The suites, prompts, settings, recordings and ratings |
| `warehouse/data/` | The public data that the suites read, if it was included, under its authors' terms |
| `ledger/` | The models' replies and verdicts, and the leaderboards' history |
| `figures.json` | The figures as they were published, which an import checks its own against |
"""


@dataclass(frozen=True)
class BundleSummary:
    n_calls: int
    without_code: Sequence[str]
    warnings: Sequence[str]


def write_bundle(study: Study, names: Sequence[str], path: Path, *, with_data: bool) -> BundleSummary:
    """Public data is other people's, so it goes in only if asked for. Its address and checksum always do."""
    suites, secrets = [study.participants(name) for name in names], Secrets(study.config)
    files = {name: content_of(file) for name, file in _source_files(study, suites).items()}
    files["data_sources/models.yaml"] = as_yaml(shared_settings(study, suites)).encode()
    without_code = [f"tutor {name}" for name in _own_tutors(study.config, suites)]
    if own_rules := _own_rules(suites):
        files[f"data_sources/{RECORDED_RULES_FILE}"] = _recorded_rules(study, suites, own_rules)
        without_code += [f"rule {name}" for name in own_rules]
    with tempfile.TemporaryDirectory(prefix=".bundle-", dir=study.workspace.warehouse_dir) as scratch:
        draft = Workspace(Path(scratch))
        for name, content in files.items():
            (draft.root / name).parent.mkdir(parents=True, exist_ok=True)
            (draft.root / name).write_bytes(content)
        ledger = _publish(draft, study, suites, secrets)
        figures = read_figures(draft, names)
    if unequal := differences(read_figures(study.workspace, names), figures):
        raise InputError.at(
            f"a bundle would not give the published figures: {unequal[0]}. If anything has been edited "
            "since they were published, run `tutorbench report`, then export again."
        )
    files = {name: it for name, it in files.items() if with_data or not name.startswith(DATA_FOLDER)}
    files |= {
        f"{LEDGER_FOLDER}/{table}.jsonl": json_lines(rows).encode(errors="backslashreplace")
        for table, rows in ledger.items()
    }
    files[FIGURES] = figures_json(figures)
    readme = _README.format(suites=", ".join(names), version=__version__)
    files[README] = "".join([readme, *(f"\n{it}\n" for it in _terms(suites))]).encode()
    for name, content in files.items():
        secrets.refuse_in(name, content)
    write_archive(path, files, names, without_code)
    return BundleSummary(len(ledger["calls"]), without_code, list(_warnings(suites, with_data)))


def _publish(
    draft: Workspace, study: Study, suites: Sequence[Participants], secrets: Secrets
) -> dict[str, list[Row]]:
    """Returns the ledger's rows that it took."""
    with Ledger(SqliteDatabase(None)) as ledger:
        copy_records(study.ledger, ledger, [it.name for it in suites])
        _copy_revisions(study, suites, ledger)
        for it in suites:
            remember_layouts(ledger.records, it.name, it.suite.cases)
        ledger.calls = CopyingCallLog(ledger.database, study.ledger.database, secrets.redact)
        try:
            publish_warehouse(Study(draft, download=False, ledger=ledger))
        except InputError as error:
            problem = str(error).replace(f"{display_path(draft.root)}/", "")
            raise InputError.at(
                f"these suites don't load without the rest of the workspace.\n{problem}"
            ) from None
        return {table: rows_of(ledger, table) for table in COLUMNS}


def _copy_revisions(study: Study, suites: Sequence[Participants], ledger: Ledger) -> None:
    """A key holds a model's weights, or the hash of a tutor's code, which the ledger must then supply."""
    config, seen = study.config, study.ledger.records.digests()
    for provider, model in {(it.provider, it.id) for it in models_of(study, suites)}:
        identity, settings = config.identity(provider), config.providers[provider]
        version = capabilities(settings).version
        digests = seen.get((identity, model)) or seen.get((identity, f"{model}:latest"), [])
        for digest in filter(None, [*digests, version and version(settings, model)]):
            ledger.records.note_digests(identity, {model: digest})


def _source_files(study: Study, suites: Sequence[Participants]) -> dict[str, Path]:
    """By name in the bundle. Hidden files, such as `.env`, are never among them."""
    workspace, config = study.workspace, study.config
    paths = [path for it in suites for path in _own_files(workspace, it)]
    paths += _files_of_skills(workspace, config, suites)
    if prompt := config.settings.reward.system_prompt:
        paths.append(workspace.data_sources / prompt)
    public = {}
    for it in suites:
        source, settings = read_settings(workspace.suites_dir / it.name)
        if dataset := settings.dataset:
            for file, path in zip(
                dataset.files, data_files(workspace, source, dataset, download=False), strict=True
            ):
                if file.url:
                    public[f"{DATA_FOLDER}{Path(file.path).as_posix()}"] = path
                else:
                    paths.append(path)
    if outside := [it for it in paths if not is_inside(it, workspace.data_sources)]:
        raise InputError.at("a bundle holds only what is in data_sources. Move this there.", outside[0])
    code = [*config.settings.plugins, *code_files(config, map(str, models_of(study, suites)))]
    kept = {Path(os.path.normpath(it)) for it in paths} - {workspace.data_sources / it for it in code}
    return {it.relative_to(workspace.root).as_posix(): it for it in sorted(kept)} | public


def _own_files(workspace: Workspace, participants: Participants) -> Iterator[Path]:
    name, borrowed = participants.name, participants.suite.settings.questions_from
    for folder in [name, *([borrowed.suite] if borrowed else [])]:
        yield from (
            it for it in _files_in(workspace.suites_dir / folder) if folder == name or it.name != LOGS_FILE
        )
    stored = [recording_file(workspace, it, name) for it in participants.recordings]
    stored += [folder / f"{name}.jsonl" for folder in visible_entries(workspace.ratings_dir)]
    yield from filter(Path.is_file, stored)


def _files_of_skills(workspace: Workspace, config: Config, suites: Sequence[Participants]) -> Iterator[Path]:
    """A skill's other suites must be known, or an average of only some would pass for the whole."""
    skills = {it.suite.settings.skill for it in suites} - {None, ""}
    for folder in map(workspace.suites_dir.joinpath, config.all_suites if skills else ()):
        with suppress(InputError):
            if read_settings(folder)[1].skill in skills:
                yield from (
                    *folder.glob("suite.yaml"),
                    *folder.glob("rubric.yaml"),
                    *_files_in(folder / "prompts"),
                )


def _files_in(folder: Path) -> Iterator[Path]:
    return (Path(path) for path, *_ in file_states(folder, skip=("Thumbs.db", "desktop.ini")))


def _own_tutors(config: Config, suites: Sequence[Participants]) -> list[str]:
    tutors = [tutor for it in suites for tutor in it.tutors.values() if tutor.model.makes_calls]
    return sorted({it.name for it in tutors if capabilities(config.providers[it.model.provider]).version})


def _own_rules(suites: Sequence[Participants]) -> list[str]:
    criteria = (one for it in suites for wordings in it.suite.wordings.values() for one in wordings)
    return sorted({spec.name for it in criteria if (spec := it.rule or it.cap) and spec.name not in rules})


def _recorded_rules(study: Study, suites: Sequence[Participants], names: Sequence[str]) -> bytes:
    responses = (
        one for it in suites for part in it.partitions for one in study.results(it.name).responses(part)
    )
    findings = {
        RecordedFinding.of(rule, Subject(response.case, criterion, response.turns)): None
        for response in responses
        if any(turn.role == "tutor" for turn in response.turns)
        for criterion in response.case.scorer_view.criteria
        if (spec := criterion.rule or criterion.cap) and spec.name in names
        if (rule := rule_of(criterion, study.config.code))
    }
    rows = (it.model_dump(exclude_defaults=True) for it in findings)
    return json_lines([{"format_version": FORMAT_VERSION, "rules": names}, *rows]).encode()


def _terms(suites: Sequence[Participants]) -> Iterator[str]:
    for it in suites:
        if (dataset := it.suite.settings.dataset) and dataset.notice:
            yield f"{it.name} has terms, and its replies and verdicts may quote its data. {dataset.notice}"


def _warnings(suites: Sequence[Participants], with_data: bool) -> Iterator[str]:
    yield from _terms(suites)
    public = []
    for it in suites:
        dataset = it.suite.settings.dataset
        if it.suite.logged_by:
            yield f"{it.name} holds logged conversations. Check that you may share those students' words."
        if dataset and any(file.url for file in dataset.files):
            public.append(it.name)
    if public and with_data:
        yield f"The public data of {', '.join(public)} is included. Check that its terms let you pass it on."
    elif public:
        yield (
            f"The public data of {', '.join(public)} is left out, so a colleague who lacks it adds "
            "--download. If its terms let you pass it on, --with-data includes it."
        )
