"""All that Dagster's definitions depend on. It can be worked out even when the files are broken."""

from dataclasses import asdict, dataclass, field, replace

from tutorbench_pipeline import __version__
from tutorbench_pipeline.errors import InputError, StorageError
from tutorbench_pipeline.files.cache import read_cache, write_cache
from tutorbench_pipeline.ledger import open_ledger
from tutorbench_pipeline.study.inputs import inputs_hash
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.datasets import NotDownloadedError
from tutorbench_pipeline.workspace import Workspace

RELOADING = "The definitions are out of date. `tutorbench ui` reloads them itself; elsewhere, press Reload."


@dataclass
class DefinitionInputs:
    judges: dict[str, list[str]] = field(default_factory=dict)
    """By suite. A suite whose data is not downloaded yet has none."""
    reconcile: bool = False
    watch: bool = False
    nightly: str | None = None
    timezone: str = "UTC"
    problems: list[str] = field(default_factory=list)


def read_definition_inputs(workspace: Workspace) -> DefinitionInputs:
    """What a broken file hides is taken from the last reading, so that a typo doesn't empty the UI."""
    file = workspace.dagster_home / "definitions.json"
    saved_hash, saved = read_cache(file, __version__) or (None, {})
    earlier = DefinitionInputs(**saved)
    try:
        with open_ledger(workspace, create=False) as ledger:
            current_hash = inputs_hash(workspace, ledger.records)
        # Every run loads the definitions, and would otherwise load every suite to do so.
        if current_hash == saved_hash:
            return earlier
        with Study(workspace, download=False) as study:
            found = _read(study, earlier)
    except (InputError, StorageError) as error:
        return replace(earlier, problems=str(error).splitlines())
    if workspace.dagster_home.is_dir():
        write_cache(file, __version__, [current_hash, asdict(found)])
    return found


def _read(study: Study, earlier: DefinitionInputs) -> DefinitionInputs:
    automation = study.config.settings.automation
    found = DefinitionInputs(
        {}, automation.reconcile, bool(automation.watch), automation.nightly, automation.timezone
    )
    for suite in study.shown_suites:
        try:
            found.judges[suite] = list(study.participants(suite).judges)
        except NotDownloadedError:
            found.judges[suite] = []
        except InputError as error:
            found.judges[suite] = earlier.judges.get(suite, [])
            found.problems += [text for text in map(str, error.problems) if text not in found.problems]
    return found
