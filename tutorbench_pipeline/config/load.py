"""Reads `models.yaml` and checks that its names refer to things that exist."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import filter as matching
from fnmatch import fnmatchcase
from pathlib import Path

from tutorbench_pipeline import plugins
from tutorbench_pipeline.config.code import Code, Function
from tutorbench_pipeline.config.providers import (
    BUILT_IN_PROVIDERS,
    CONTROL,
    EXTERNAL,
    OFFLINE_PROVIDERS,
    RECORDED,
    ProviderSettings,
)
from tutorbench_pipeline.config.roles import HYBRID_PREFIX, RULES, Judge, Tutor, judge_of, tutors_of
from tutorbench_pipeline.config.schema import JudgeEntry, ModelsFile, TutorEntry
from tutorbench_pipeline.errors import InputError, Problem, unknown
from tutorbench_pipeline.files.model import Location
from tutorbench_pipeline.files.text import visible_entries
from tutorbench_pipeline.files.yaml_file import YamlFile
from tutorbench_pipeline.workspace import Workspace

CONTROLS = ("reference", "gives_answer", "generic", "no_tutor", "nudge", "wrong_hint")


@dataclass(frozen=True)
class Config:
    settings: ModelsFile
    source: YamlFile
    providers: Mapping[str, ProviderSettings]
    tutors: Sequence[Tutor]
    judges: Sequence[Judge]
    suites: Sequence[str]
    """What runs unless told otherwise."""
    all_suites: Sequence[str]
    code: Code
    suites_dir: Path

    @property
    def members(self) -> list[Tutor | Judge]:
        return [*self.tutors, *self.judges]

    def suites_matching(self, pattern: str) -> list[str]:
        return _suites_matching(self.suites_dir, self.all_suites, pattern)

    def trials(self, suite: str) -> int:
        trials = self.settings.trials
        patterned = (count for pattern, count in trials.items() if fnmatchcase(suite, pattern))
        return trials.get(suite) or next(patterned, trials.get("default", 1))

    def identity(self, provider: str) -> str:
        return self.providers[provider].identity or provider

    def problem_with(self, message: str, *, name: str = "", provider: str = "", model: str = "") -> Problem:
        """A problem located at the first entry with this name, provider or model."""
        if provider in self.settings.providers:
            field = next((it for it in ("headers", "body") if f" in its {it}" in message), "api_key_env")
            return self.source.problem(message, ("providers", provider, field))
        for role, entries in _entries(self.settings).items():
            for index, entry in enumerate(entries):
                is_named = entry.name in (name, name.rpartition("@")[0])
                if is_named or entry.model == model or entry.model.startswith(f"{provider}/"):
                    return self.source.problem(message, (f"{role}s", index))
        return Problem(message)


def suite_names(workspace: Workspace) -> list[str]:
    return [folder.name for folder in visible_entries(workspace.suites_dir) if folder.is_dir()]


def load_config(workspace: Workspace, functions: Mapping[str, Function] | None = None) -> Config:
    """Runs none of the user's code. `functions` are the tutors that were passed to `tb.run`."""
    source = YamlFile.read(workspace.models_file)
    settings = source.validate(ModelsFile)
    all_suites = suite_names(workspace)
    patterns = all_suites if settings.suites is None else settings.suites
    chosen = (name for it in patterns for name in _suites_matching(workspace.suites_dir, all_suites, it))
    code = Code(workspace.data_sources, settings.plugins, functions)
    config = Config(
        settings=settings,
        source=source,
        providers=_providers(settings, code),
        tutors=[tutor for entry in settings.tutors for tutor in tutors_of(entry)],
        judges=[judge_of(entry) for entry in settings.judges],
        suites=list(dict.fromkeys(chosen)),
        all_suites=all_suites,
        code=code,
        suites_dir=workspace.suites_dir,
    )
    found = [*_provider_problems(config), *_suite_problems(config), *_role_problems(config)]
    for index, name in enumerate(settings.plugins):
        found += [(message, ("plugins", index))] if (message := code.file_problem(name)) else []
    if found:
        raise InputError(*(source.problem(message, location) for message, location in found))
    return config


def load_code(workspace: Workspace) -> Code:
    """For what goes on with a broken `models.yaml`, which then names no plug-in."""
    try:
        return load_config(workspace).code
    except InputError:
        return Code(workspace.data_sources)


def model_problem(model: str, role: str, providers: Mapping[str, ProviderSettings]) -> str | None:
    """What is wrong with `provider/id` as a tutor, judge or student, if anything."""
    provider, _, model_id = model.partition("/")
    offline = {"tutor": [CONTROL, RECORDED], "judge": [EXTERNAL]}.get(role, [])
    known = [name for name, settings in providers.items() if settings.roles] + offline
    if provider == EXTERNAL and role == "judge":
        return None
    if not model_id:
        return f'"{model}" needs a provider, a slash and a model id, such as ollama/gemma3:4b.'
    if provider in OFFLINE_PROVIDERS and provider not in offline:
        return f"{model} cannot be a {role}. Name a model, such as ollama/gemma3:4b."
    if provider not in known:
        return f"{unknown('provider', provider, known)} Or add it under `providers:`."
    if provider == CONTROL and model_id not in CONTROLS:
        return unknown("control", model_id, CONTROLS)
    if provider in providers and role not in providers[provider].roles:
        return f"{model} is a tutoring product, which cannot be a {role}. Name a model."
    return None


def _entries(settings: ModelsFile) -> dict[str, Sequence[TutorEntry | JudgeEntry]]:
    return {"tutor": settings.tutors, "judge": settings.judges}


def _providers(settings: ModelsFile, code: Code) -> dict[str, ProviderSettings]:
    given = {name: entry.model_dump(exclude_unset=True) for name, entry in settings.providers.items()}
    return {
        name: ProviderSettings.model_validate(
            BUILT_IN_PROVIDERS.get(name, {}) | given.get(name, {})
        ).with_code(code)
        for name in [*BUILT_IN_PROVIDERS, *given]
    }


def _provider_problems(config: Config) -> list[tuple[str, Location]]:
    found: list[tuple[str, Location]] = []
    for name in config.settings.providers:
        if name in OFFLINE_PROVIDERS or "/" in name:
            found.append((f'"{name}" cannot name a provider. Choose another name.', ("providers", name)))
        elif config.providers[name].api is None:
            found.append((f'provider "{name}" needs an api, such as `api: openai`.', ("providers", name)))
        else:
            found += _field_problems(name, config.providers[name])
    for index, watch in enumerate(config.settings.automation.watch):
        if watch.provider not in config.providers:
            message = unknown("provider", watch.provider, config.providers)
            found.append((message, ("automation", "watch", index, "provider")))
    return found


def _suites_matching(suites_dir: Path, names: Sequence[str], pattern: str) -> list[str]:
    """A suite with an `outcome` costs dozens of calls a case, so it is not swept up with ordinary ones."""
    found = matching(names, pattern)
    return [name for name in found if len(found) > 1 and not _has_outcome(suites_dir / name)] or found


def _has_outcome(folder: Path) -> bool:
    try:
        settings = YamlFile.read(folder / "suite.yaml").data
    except InputError:
        return False
    return isinstance(settings, dict) and bool(settings.get("outcome"))


def _field_problems(name: str, settings: ProviderSettings) -> list[tuple[str, Location]]:
    """The fields that only some APIs take."""
    api = plugins.providers[settings.api or ""]
    found: list[tuple[str, Location]] = []
    for field, example in (("body", '{question: "{{ student_message }}"}'), ("reply", "answer.text")):
        if getattr(settings, field) is None and api.has_template:
            found.append((f'provider "{name}" needs such as `{field}: {example}`.', ("providers", name)))
        elif getattr(settings, field) is not None and not api.has_template:
            found.append((f"only `api: http` takes a {field}. Remove it.", ("providers", name, field)))
    if settings.headers and not api.is_http:
        found.append(
            (f"`api: {settings.api}` sends no headers. Remove them.", ("providers", name, "headers"))
        )
    return found


def _suite_problems(config: Config) -> list[tuple[str, Location]]:
    settings = config.settings
    mentions: list[tuple[Sequence[str] | None, Location]] = [
        (settings.suites, ("suites",)),
        ([name for name in settings.trials if name != "default"], ("trials",)),
        *((entry.suites, ("tutors", index, "suites")) for index, entry in enumerate(settings.tutors)),
        *((entry.suites, ("judges", index, "suites")) for index, entry in enumerate(settings.judges)),
    ]
    return [
        (unknown("suite", pattern, config.all_suites), location)
        for patterns, location in mentions
        for pattern in patterns or ()
        if not matching(config.all_suites, pattern)
    ]


def _panel_problems(members: Sequence[str], judges: Sequence[Judge]) -> Iterator[str]:
    kinds = {judge.name: judge.kind for judge in judges}
    if len(set(members)) < max(len(members), 2):
        yield "a panel needs two or more judges, each named once."
    for name in members:
        if name not in kinds:
            yield unknown("judge", name, kinds)
        elif kinds[name] not in ("model", "external"):
            yield f"{name} is a {kinds[name]} judge, which cannot sit on a panel. Remove it."


def _role_problems(config: Config) -> list[tuple[str, Location]]:
    settings = config.settings
    found: list[tuple[str, Location]] = []
    names = {
        "tutor": [[tutor.name for tutor in tutors_of(entry)] for entry in settings.tutors],
        "judge": [[entry.name] for entry in settings.judges],
    }
    for role, entries in _entries(settings).items():
        first_lines: dict[str, int] = {}
        for index, entry in enumerate(entries):
            at = (f"{role}s", index)
            if isinstance(entry, JudgeEntry) and entry.panel:
                found += [
                    (problem, (*at, "panel")) for problem in _panel_problems(entry.panel, config.judges)
                ]
            elif message := model_problem(entry.model, role, config.providers):
                found.append((message, (*at, "model")))
            for name in names[role][index]:
                # Names become folders on export, and some file systems ignore case.
                if line := first_lines.get(name.casefold()):
                    found.append((f'duplicate {role} name "{name}" (also on line {line}). Rename one.', at))
                first_lines[name.casefold()] = config.source.line(*at)
            if role == "judge" and (entry.name == RULES or entry.name.startswith(HYBRID_PREFIX)):
                found.append((f'"{entry.name}" is a reserved judge name. Choose another.', (*at, "name")))
    if settings.student and (message := model_problem(settings.student.model, "student", config.providers)):
        found.append((message, ("student", "model")))
    return found
