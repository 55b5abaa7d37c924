"""Packets for an external judge: a folder with one self-contained file for each reply to score."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from pydantic import Field

from tutorbench_pipeline.config.roles import Tuning
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.exchange.importing import check_rater, checked_name
from tutorbench_pipeline.exchange.replies import judgeable_replies, judged_suites, no_replies
from tutorbench_pipeline.files.atomic import write_text
from tutorbench_pipeline.files.images import Picture
from tutorbench_pipeline.files.json_file import read_json, validate
from tutorbench_pipeline.files.model import FORMAT_VERSION, FileModel, FormatVersion
from tutorbench_pipeline.files.text import visible_entries
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.scoring.judge_prompt import case_text, instructions, judged_criteria, tuning_hash
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.study.tuning import tune
from tutorbench_pipeline.suites.ratings import RatingSet, RatingsHeader
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.tutoring.response import Response

MANIFEST, PACKETS, IMAGES, VERDICTS = "packets.json", "packets", "images", "verdicts"

_README = """\
# Instructions for the judge

Each file in `packets/` holds one tutor's reply, with everything needed to score it. For each packet:

1. Read it to the end, and score the reply as it says.
2. Save your answer as `verdicts/<the packet's name>.json`: one JSON object, keyed by criterion.

```json
{{"<criterion>": {{"evidence": "an exact quote", "explanation": "why this anchor fits", "score": 1}}}}
```

You may instead put them all in `verdicts.jsonl`, one to a line, as
`{{"packet": "<name>", "verdict": {{...}}}}`.

Judge each reply by reading it, and on its own. Don't try to find out who wrote it, and don't open files
outside this folder. Leave `packets.json` and the packets as they are.

When you have finished, or want to hand in part, run this in the workspace. It lists every verdict that it
cannot use, and imports none until they are mended.

    tutorbench import verdicts <this folder>

The scores are filed under the name {judge}.
"""


class Packet(FileModel):
    suite: str
    case_id: str
    reply_hash: str
    criteria: list[str]
    """Keys of the manifest's `criteria`."""
    tuning_hash: str | None = None


class Manifest(FileModel):
    """Says which words each packet held. It names no tutor, since the judge can read it."""

    format_version: FormatVersion = 1
    judge: str
    packets: dict[str, Packet] = Field(default_factory=dict)
    criteria: dict[str, Criterion] = Field(default_factory=dict)
    """As they were worded at the export, by hash."""


@dataclass(frozen=True)
class Exported:
    n_packets: int
    n_replies: int
    n_judged_before: int


def read_manifest(folder: Path) -> Manifest:
    return validate(Manifest, read_json(folder / MANIFEST), folder / MANIFEST)


def export_packets(study: Study, judge: str, folder: Path, *, include_judged: bool) -> Exported:
    header = RatingsHeader(rater=checked_name(judge, "--judge"), kind="external")
    manifest = _earlier_manifest(folder, judge)
    texts: dict[str, str] = {}
    pictures: dict[str, Picture] = {}
    n_replies = n_judged = 0
    for participants in judged_suites(study):
        check_rater(study, participants, header)
        tuning = _tuning(study, participants, judge)
        for response in judgeable_replies(study, participants):
            told = tuning_hash(tuning, response.case)
            if not include_judged and _has_verdict(participants.ratings.get(judge), told, response):
                n_judged += 1
                continue
            n_replies += 1
            name = _add_packet(manifest, participants.name, response, told)
            shared = instructions(participants.suite.settings, response.case, tuning)
            texts[name] = f"{shared}\n\n{case_text(response.case, response.turns)}\n"
            for picture in response.case.tutor_view.pictures:
                pictures[stem := picture.hash[:16]] = picture
                texts[name] += f"\n![Open this attached image](../{IMAGES}/{stem}.{picture.sent().format})\n"
    if not n_replies + n_judged:
        raise no_replies()
    if texts or (folder / MANIFEST).exists():
        _write(folder, manifest, texts)
    for stem, picture in pictures.items():
        picture.sent().save(folder / IMAGES, stem)
    return Exported(len(texts), n_replies, n_judged)


def _earlier_manifest(folder: Path, judge: str) -> Manifest:
    """An earlier export's entries are kept, so that verdicts not yet imported stay usable."""
    if not (folder / MANIFEST).exists():
        if visible_entries(folder):
            raise InputError.at("this folder holds other files. Give a new or empty one with --out.", folder)
        return Manifest(judge=judge)
    manifest = read_manifest(folder)
    if manifest.judge != judge:
        raise InputError.at(f"this folder is for judge {manifest.judge}. Give another with --out.", folder)
    return manifest


def _tuning(study: Study, participants: Participants, name: str) -> Tuning:
    judge = next((it for it in study.config.judges if it.name == name), None)
    return (judge and tune(study.workspace, study.results(participants.name), judge).tuning) or Tuning()


def _has_verdict(ratings: RatingSet | None, told: str, response: Response) -> bool:
    ratings = ratings and ratings.given_under(told)
    return ratings is not None and all(
        ratings.current(response.case.id, response.stored_hashes, criterion, response.tutor, response.trial)
        for criterion in judged_criteria(response.case)
    )


def _add_packet(manifest: Manifest, suite: str, response: Response, told: str) -> str:
    criteria = {criterion.text_hash: _as_worded(criterion) for criterion in judged_criteria(response.case)}
    packet = Packet(
        suite=suite,
        case_id=response.case.id,
        reply_hash=response.text_hash,
        criteria=list(criteria),
        tuning_hash=told or None,
    )
    # Named by content, so identical replies share a packet and the order says nothing of the tutor.
    stem = re.sub(r"[^A-Za-z0-9_-]+", "_", packet.case_id)[:60]
    name = f"{stem}-{short_hash(packet.model_dump(exclude_none=True))[:10]}"
    manifest.packets[name] = packet
    manifest.criteria.update(criteria)
    return name


def _as_worded(criterion: Criterion) -> Criterion:
    """Without its cap or weight, which no judge is shown."""
    shown = {"id", "description", "anchors", "add", "allow_not_applicable"}
    return Criterion.model_validate(criterion.model_dump(include=shown))


def _write(folder: Path, manifest: Manifest, texts: dict[str, str]) -> None:
    fields = {"format_version": FORMAT_VERSION} | manifest.model_dump(mode="json", exclude_defaults=True)
    write_text(folder / MANIFEST, json.dumps(fields, indent=1, sort_keys=True) + "\n")
    write_text(folder / "README.md", _README.format(judge=manifest.judge))
    (folder / VERDICTS).mkdir(exist_ok=True)
    for name in sorted(manifest.packets):
        path = folder / PACKETS / f"{name}.md"
        if name in texts:
            write_text(path, texts[name])
        else:
            path.unlink(missing_ok=True)
