"""Reads an external judge's verdicts back from a folder of packets."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from tutorbench_pipeline.calls.call import UnusableReplyError
from tutorbench_pipeline.errors import InputError, Problems, counted
from tutorbench_pipeline.exchange.importing import ImportResult, checked_name, participants_in
from tutorbench_pipeline.exchange.packets import MANIFEST, PACKETS, VERDICTS, Manifest, read_manifest
from tutorbench_pipeline.files.json_file import parse_json, read_json_lines
from tutorbench_pipeline.files.text import read_text, visible_entries
from tutorbench_pipeline.scoring.verdict import read_verdict
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.ratings import Rating, RatingsHeader
from tutorbench_pipeline.suites.rubric import Criterion

_FENCE = re.compile(r"\A\s*```\w*|```\s*\Z")


def packet_folder(path: Path) -> Path | None:
    """The export that this path is, or lies in."""
    nearby = [path, *path.resolve().parents[:2]]
    return next((folder for folder in nearby if (folder / MANIFEST).is_file()), None)


def read_verdicts(study: Study, path: Path, judge: str | None, note: str) -> ImportResult:
    folder = packet_folder(path)
    if folder is None or not path.exists():
        message = f"there is no {MANIFEST} here. Give the folder that `tutorbench export packets` wrote."
        raise InputError.at(message if path.exists() else "no such file or folder. Correct the name.", path)
    manifest = read_manifest(folder)
    header = RatingsHeader(rater=checked_name(judge or manifest.judge, "--judge"), kind="external", note=note)
    problems = Problems()
    found: dict[str, list[Rating]] = {}
    for file in [path] if path.is_file() and path.name != MANIFEST else _verdict_files(folder):
        with problems.collect():
            for line, name, verdict in _verdicts_in(file):
                with problems.collect():
                    ratings = _packet_ratings(manifest, name, verdict, file, line)
                    if found.setdefault(name, ratings) != ratings:
                        problems.add(f"packet {name} has another, different verdict. Keep one.", file, line)
    problems.raise_any()
    if not found:
        raise InputError.at(f"there are no verdicts yet. Save each as {VERDICTS}/<packet>.json.", folder)
    imported = ImportResult()
    for name in sorted(found):
        imported.add(participants_in(study, manifest.packets[name].suite).name, header, found[name])
    waiting = {packet.stem for packet in visible_entries(folder / PACKETS)} - found.keys()
    if waiting and path.is_dir():
        imported.warnings.append(
            f"No verdict yet for {counted(len(waiting), 'packet')}, such as {min(waiting)}."
        )
    return imported


def verdict_ratings(
    verdict: Any, criteria: Sequence[Criterion], subject: dict[str, Any], path: Path, line: int | None = None
) -> list[Rating]:
    """A rating for each criterion, or every problem with the verdict. `subject` says what was rated."""
    problems = Problems()
    ratings = []
    for criterion in criteria:
        try:
            judgement = read_verdict(verdict, [criterion])[criterion.id]
        except UnusableReplyError as error:
            problems.add(f"this verdict cannot be used. {error} Correct it.", path, line)
            continue
        ratings.append(
            Rating(
                criterion=criterion.id,
                criterion_hash=criterion.text_hash,
                points=judgement.points,
                explanation=judgement.explanation,
                evidence=judgement.evidence,
                **subject,
            )
        )
    problems.raise_any()
    return ratings


def _verdict_files(folder: Path) -> list[Path]:
    # A judge may also have left its verdicts beside the packets.
    places = [folder, folder / VERDICTS, folder / PACKETS]
    return [
        file
        for place in places
        for file in visible_entries(place)
        if file.suffix.lower() == ".jsonl" or (file.suffix.lower() == ".json" and place != folder)
    ]


def _verdicts_in(file: Path) -> Iterator[tuple[int | None, str, Any]]:
    if file.suffix.lower() != ".jsonl":
        yield None, file.stem.removesuffix(".md"), parse_json(_FENCE.sub("", read_text(file)), file)
        return
    for line, row in read_json_lines(file):
        fields = row if isinstance(row, dict) else {}
        yield line, str(fields.get("packet", "")).removesuffix(".md"), fields.get("verdict")


def _packet_ratings(
    manifest: Manifest, name: str, verdict: Any, file: Path, line: int | None
) -> list[Rating]:
    packet = manifest.packets.get(name)
    if packet is None:
        raise InputError.at(f'there is no packet "{name}". Name each verdict as its packet is.', file, line)
    criteria = [manifest.criteria.get(key) for key in packet.criteria]
    as_given = [it for key, it in zip(packet.criteria, criteria, strict=True) if it and it.text_hash == key]
    if len(as_given) < len(criteria):
        raise InputError.at(f"the criteria in {MANIFEST} were edited. Export the packets again.")
    subject = {"case_id": packet.case_id, "reply_hash": packet.reply_hash, "tuning_hash": packet.tuning_hash}
    return verdict_ratings(verdict, as_given, subject, file, line)
