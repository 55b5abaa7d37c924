"""The files that a draft would be saved as. One that did not change is kept byte for byte."""

import re
from itertools import count
from pathlib import PurePath
from typing import Any

from tutorbench_pipeline.builder.form import (
    MAX_ATTEMPTS,
    Draft,
    Entry,
    Form,
    ImageFile,
    ImageNeededError,
    InvalidDraftError,
    TextFile,
)
from tutorbench_pipeline.builder.memory import Memory
from tutorbench_pipeline.builder.question_yaml import edited_yaml
from tutorbench_pipeline.builder.saved import Files, Saved, content_hash
from tutorbench_pipeline.contrib.vex import parse_program
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.model import keyword
from tutorbench_pipeline.files.text import is_litter, tidy
from tutorbench_pipeline.suites.questions import QUESTION_FILE

# What every file system takes, since a suite is shared.
_FILE_NAME = re.compile(r'[^\\/:*?"<>|\x00-\x1f]*[^\\/:*?"<>|\x00-\x1f.]')
_MAX_NAME_BYTES = 200


def draft_files(draft: Draft, start: Saved, memory: Memory) -> Files:
    form, folder = draft.form.completed_from(start.form), _Folder(start)
    if len(draft.programs) > max(MAX_ATTEMPTS, len(start.programs)):
        raise InvalidDraftError.at("code", f"Keep to {MAX_ATTEMPTS} attempts.")
    attempts = [_xml(xml, "code", f"Attempt {n}") for n, xml in enumerate(draft.programs, start=1)]
    fixes = [_xml(form.proof.fix, "proof.fix", "The fix")] if form.proof and form.proof.fix else []

    for material in form.materials:
        folder.add_material(material)
    for image in form.images:
        folder.add_image(image, memory)
    code = [folder.add_code(file) for file in form.code_files]
    stems = [f"attempt{n + 1}" for n in range(len(attempts))] if len(attempts) > 1 else ["VEX"]
    programs = folder.add_programs(attempts, start.programs, stems)
    fix = folder.add_programs(fixes, start.fixes, ["fixed"])
    if form.proof:
        folder.keep_what_the_proof_names()

    old_code = [name for name, _ in start.code]
    is_same_code = sorted(old_code) == sorted([*programs, *code]) and all(
        [name for name in old_code if name in names] == names for names in (programs, code)
    )
    before = _fields(start.form, old_code, _proof_files(start, [name for name, _ in start.fixes], {}))
    after = _fields(
        form, old_code if is_same_code else programs + code, _proof_files(start, fix, folder.renamed)
    )
    text = edited_yaml(start, before, after, form.criteria)
    return folder.files | ({QUESTION_FILE: text.encode()} if text != start.text else {})


class _Folder:
    """Starts with the files that the form doesn't show, and takes those that it does."""

    def __init__(self, start: Saved) -> None:
        self._start = start
        shown = {name for name, _ in [*start.code, *start.fixes]}
        shown |= {start.path_of(f"materials/{it.name}") or "" for it in start.form.materials}
        shown |= {start.path_of(name, f"materials/{name}") or "" for name in start.images}
        self.files = {name: data for name, data in start.files.items() if name not in shown}
        self.renamed: dict[str, str] = {}

    def add_material(self, file: TextFile) -> None:
        if file.text is None:
            return
        if not file.text.strip():
            raise InvalidDraftError.at("materials", f"{file.name or 'A material'} is empty. Fill it in.")
        if _trimmed(file) in self._start.form.materials:
            self._keep(self._start.path_of(f"materials/{file.name}"))
        else:
            self._add("materials", file.name, _encoded(file), inside="materials/")

    def add_code(self, file: TextFile) -> str:
        for name, attachment in self._start.code:
            if (attachment.name, attachment.text) == (
                file.name,
                _trimmed(file).text,
            ) and name not in self.files:
                self._keep(name)
                return name
        self._add("code_files", file.name, _encoded(file))
        return file.name

    def add_image(self, image: ImageFile, memory: Memory) -> None:
        if image in self._start.form.images:
            return self._keep(self._start.path_of(image.name, f"materials/{image.name}"))
        known = {content_hash(data): data for data in self._start.images.values()}
        if (data := memory.images.get(image.hash) or known.get(image.hash)) is None:
            raise ImageNeededError(f"The builder no longer has {image.name}. Remove it, and add it again.")
        return self._add("images", image.name, data)

    def add_programs(
        self, programs: list[str], earlier: list[tuple[str, str]], stems: list[str]
    ) -> list[str]:
        unused, names = dict(enumerate(earlier)), {}
        # Those that kept their place go first, since two attempts may be the same.
        for must_stay in (True, False):
            for index, xml in enumerate(programs):
                same = (n for n, (_, was) in unused.items() if was == xml and (n == index or not must_stay))
                if index not in names and (found := next(same, None)) is not None:
                    names[index] = unused.pop(found)[0]
                    self._keep(names[index])
        for index, xml in enumerate(programs):
            if index not in names:
                was = unused[index][0] if index in unused else None
                names[index] = self._free_name(PurePath(was).stem if was else stems[index], was)
                self.files[names[index]] = f"{xml}\n".encode()
                self.renamed |= {tidy(was): names[index]} if was else {}
        return [names[index] for index in range(len(programs))]

    def keep_what_the_proof_names(self) -> None:
        """An attempt that was removed from the question may still be under `also_fails`."""
        proof = self._start.proof
        for name in [*proof.get("fix", [])[1:], *(it["code"] for it in proof.get("also_fails", []))]:
            if tidy(name) not in self.renamed:
                self._keep(self._start.path_of(name))

    def _free_name(self, stem: str, replaced: str | None) -> str:
        taken = {name.casefold() for name in [*self.files, *(self._start.files.keys() - {replaced})]}
        names = (f"{stem}{'' if number == 1 else f'-{number}'}.xml" for number in count(1))
        return next(name for name in names if name.casefold() not in taken)

    def _keep(self, name: str | None) -> None:
        if name:
            self.files[name] = self._start.files[name]

    def _add(self, field: str, name: str, data: bytes, inside: str = "") -> None:
        if not _FILE_NAME.fullmatch(name) or is_litter(name) or len(name.encode()) > _MAX_NAME_BYTES:
            example = {"materials": "worksheet.txt", "images": "screen.png"}.get(field, "main.py")
            reason = f"\"{name}\" can't be a file's name. " if name else ""
            raise InvalidDraftError.at(field, f"{reason}Give it a name such as {example}.")
        programs = [name for name, _ in [*self._start.programs, *self._start.fixes]]
        taken = [*self.files, *programs, QUESTION_FILE, "materials"]
        if (inside + name).casefold() in (tidy(it).casefold() for it in taken):
            raise InvalidDraftError.at(
                field, f"This question already has a file {name}. Choose another name."
            )
        self.files[inside + name] = data


def _trimmed(file: TextFile) -> TextFile:
    return TextFile(name=file.name, text=(file.text or "").rstrip("\n"))


def _encoded(file: TextFile) -> bytes:
    return f"{_trimmed(file).text}\n".encode(errors="replace")


def _xml(text: str, field: str, title: str) -> str:
    try:
        return parse_program(text).xml
    except InputError as error:
        raise InvalidDraftError.at(field, f"{title}: {error}") from None


def _proof_files(start: Saved, fix: list[str], renamed: dict[str, str]) -> dict[str, Any]:
    others = [it["code"] for it in start.proof.get("also_fails", [])]
    return {
        "fix": [*fix, *start.proof.get("fix", [])[1:]],
        "also_fails": [{"code": renamed.get(tidy(name), name)} for name in others],
    }


def _fields(form: Form, code: list[str], proof_files: dict[str, Any]) -> dict[str, Any]:
    """The form as question.yaml would have it, but for its own criteria."""
    fields = form.model_dump(mode="json", exclude={"criteria", "code_files"})
    fields["rubric"] = _filled({name: _filled(parts) for name, parts in fields["rubric"].items()})
    fields |= {"code": code, "exclude": "true" if form.exclude else ""}
    for field in ("materials", "images"):
        fields[field] = _distinct(field, [it["name"] for it in fields[field]])
    fields["tags"] = _mapping("tags", [it.model_copy(update={"name": keyword(it.name)}) for it in form.tags])
    fields |= {field: _mapping(field, getattr(form, field)) for field in ("variables", "expected")}
    if proof := fields["proof"]:
        # Empty conditions are written too, so that the problem with them has a line.
        conditions = {name: proof.pop(name) for name in ("goal", "symptom")}
        proof["shows"] = proof["shows"].replace("always", "")
        fields["proof"] = (
            _filled({"playground": proof["playground"]}) | conditions | _filled(proof | proof_files)
        )
    return _filled(fields)


def _mapping(field: str, entries: list[Entry]) -> dict[str, Any]:
    if empty := next((it.name for it in entries if not it.value), None):
        raise InvalidDraftError.at(field, f'Give "{empty}" a value, or remove it.')
    filled = [it for it in entries if "".join(it.value).strip()]
    if not all(it.name for it in filled):
        raise InvalidDraftError.at(field, "Give each value a name.")
    return dict(zip(_distinct(field, [it.name for it in filled]), (it.value for it in filled), strict=True))


def _distinct(field: str, names: list[str]) -> list[str]:
    if repeated := next((name for index, name in enumerate(names) if name in names[:index]), None):
        raise InvalidDraftError.at(field, f'"{repeated}" is here twice. Keep one, or rename one.')
    return names


def _filled(mapping: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in mapping.items() if value}
