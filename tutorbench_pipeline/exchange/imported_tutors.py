"""Makes a tutor of replies that come from outside, without disturbing the tutors already there."""

from collections.abc import Sequence

from tutorbench_pipeline.config.providers import RECORDED
from tutorbench_pipeline.config.roles import ModelChoice, Tutor
from tutorbench_pipeline.errors import counted
from tutorbench_pipeline.exchange.importing import IMPORTED_PREFIX, ImportResult
from tutorbench_pipeline.exchange.recording import recording_name
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.ledger import Enrolment
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.scope import Partition
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.recordings import RecordedReply, Recording, RecordingHeader, read_recording
from tutorbench_pipeline.tutoring.response import Response
from tutorbench_pipeline.tutoring.tutors import offline_response

_IMPORTED_AS = "imported_as"


def import_as_tutor(
    study: Study,
    participants: Participants,
    name: str,
    header: RecordingHeader,
    replies: Sequence[RecordedReply],
    imported: ImportResult,
) -> list[Response]:
    """The replies as responses of the tutor that will show them. Adds a recording if need be."""
    responses = _replayed(participants, name, Recording(name, header, replies))
    differing = [
        old
        for old, new in zip(_held(study, participants, responses), responses, strict=True)
        if old is None or (old.status, old.reply_hash) != (new.status, new.reply_hash)
    ]
    if not differing:
        return responses
    if _is_taken(study, participants, name):
        imported.warnings.append(
            f"{name} is another tutor here, so these replies are {IMPORTED_PREFIX}{name}."
        )
        return import_as_tutor(study, participants, IMPORTED_PREFIX + name, header, replies, imported)
    if n_replaced := sum(bool(old and old.status) for old in differing):
        imported.warnings.append(
            f"{name}: replaced {counted(n_replaced, 'reply', 'replies')} from an earlier import."
        )
    folder = _free_folder(study, participants, name, imported)
    header = header.model_copy(update={"source": header.source | {_IMPORTED_AS: name}})
    imported.recordings.append((participants.name, Recording(folder, header, replies)))
    if name not in {tutor.name for tutor in study.config.tutors}:
        entry = {"name": name, "model": f"{RECORDED}/{folder}"}
        imported.enrolments.append(Enrolment(participants.name, "tutor", name, entry))
    return responses


def _replayed(participants: Participants, name: str, recording: Recording) -> list[Response]:
    tutor, suite = Tutor(name, ModelChoice(RECORDED, name)), participants.suite
    return [
        offline_response(suite, {name: recording}, tutor, reply.trial, suite.by_id[reply.case_id])
        for reply in recording.replies
    ]


def _held(study: Study, participants: Participants, responses: Sequence[Response]) -> list[Response | None]:
    """What the workspace has in the place of each of these."""
    partitions = {Partition(it.tutor, it.trial) for it in responses} & set(participants.partitions)
    found = {
        (it.trial, it.case.id): it
        for part in partitions
        for it in study.results(participants.name).responses(part)
    }
    return [found.get((it.trial, it.case.id)) for it in responses]


def _is_taken(study: Study, participants: Participants, name: str) -> bool:
    """A name is free for the taking only if nobody has it, or an earlier import does."""
    enrolled = [it.entry for it in study.ledger.records.enrolments() if it.entry and it.role == "tutor"]
    tutors = [tutor for tutor in [*study.config.tutors, *participants.tutors.values()] if tutor.name == name]
    models = [str(tutor.model) for tutor in tutors] + [it["model"] for it in enrolled if it["name"] == name]
    ours = {
        f"{RECORDED}/{folder}"
        for folder in _folders(name)
        if _owner(study, participants, folder) in (None, name)
    }
    return not ours.issuperset(models)


def _free_folder(study: Study, participants: Participants, name: str, imported: ImportResult) -> str:
    plain, distinct = _folders(name)
    is_claimed = any(recording.name.casefold() == plain.casefold() for _, recording in imported.recordings)
    is_free = not is_claimed and _owner(study, participants, plain) in (None, name)
    return plain if is_free and _owner(study, participants, distinct) != name else distinct


def _folders(name: str) -> tuple[str, str]:
    """Two names may come to one safe name, so there is a second to fall back on."""
    return recording_name(name), f"{recording_name(name)}-{short_hash(name)[:6]}"


def _owner(study: Study, participants: Participants, folder: str) -> object:
    """The tutor that a recording was imported as; "" if it wasn't, and None if there is no such recording."""
    own = next((recording for recording in participants.suite.recordings if recording.name == folder), None)
    recording = own or read_recording(study.workspace, folder, participants.name)
    return recording.header.source.get(_IMPORTED_AS, "") if recording else None
