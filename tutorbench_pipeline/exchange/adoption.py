"""Makes a tutor of replies that come from outside, without disturbing the tutors already there."""

from collections.abc import Sequence

from tutorbench_pipeline.calls.ledger import Enrolment
from tutorbench_pipeline.config.providers import RECORDED
from tutorbench_pipeline.config.roles import ModelChoice, Tutor
from tutorbench_pipeline.errors import counted
from tutorbench_pipeline.exchange.filing import IMPORTED_PREFIX, Haul
from tutorbench_pipeline.exchange.recording import recording_name
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.pipeline.lineup import Lineup, Partition
from tutorbench_pipeline.pipeline.offline import offline_response
from tutorbench_pipeline.pipeline.response import Response
from tutorbench_pipeline.pipeline.study import Study
from tutorbench_pipeline.suites.recordings import RecordedReply, Recording, RecordingHeader, read_recording

_IMPORTED_AS = "imported_as"


def adopt(
    study: Study,
    lineup: Lineup,
    name: str,
    header: RecordingHeader,
    replies: Sequence[RecordedReply],
    haul: Haul,
) -> list[Response]:
    """The replies as responses of the tutor that will show them. Adds a recording to the haul if need be."""
    responses = _replayed(lineup, name, Recording(name, header, replies))
    differing = [
        old
        for old, new in zip(_held(study, lineup, responses), responses, strict=True)
        if old is None or (old.status, old.reply_hash) != (new.status, new.reply_hash)
    ]
    if not differing:
        return responses
    if _is_taken(study, lineup, name):
        haul.warnings.append(f"{name} is another tutor here, so these replies are {IMPORTED_PREFIX}{name}.")
        return adopt(study, lineup, IMPORTED_PREFIX + name, header, replies, haul)
    if n_replaced := sum(bool(old and old.status) for old in differing):
        haul.warnings.append(
            f"{name}: replaced {counted(n_replaced, 'reply', 'replies')} from an earlier import."
        )
    folder = _free_folder(study, lineup, name, haul)
    header = header.model_copy(update={"source": header.source | {_IMPORTED_AS: name}})
    haul.recordings.append((lineup.name, Recording(folder, header, replies)))
    if name not in {tutor.name for tutor in study.config.tutors}:
        entry = {"name": name, "model": f"{RECORDED}/{folder}"}
        haul.enrolments.append(Enrolment(lineup.name, "tutor", name, entry))
    return responses


def _replayed(lineup: Lineup, name: str, recording: Recording) -> list[Response]:
    tutor, suite = Tutor(name, ModelChoice(RECORDED, name)), lineup.suite
    return [
        offline_response(suite, {name: recording}, tutor, reply.trial, suite.by_id[reply.case_id])
        for reply in recording.replies
    ]


def _held(study: Study, lineup: Lineup, responses: Sequence[Response]) -> list[Response | None]:
    """What the workspace has in the place of each of these."""
    partitions = {Partition(it.tutor, it.trial) for it in responses} & set(lineup.partitions)
    found = {
        (it.trial, it.case.id): it for part in partitions for it in study.results(lineup.name).responses(part)
    }
    return [found.get((it.trial, it.case.id)) for it in responses]


def _is_taken(study: Study, lineup: Lineup, name: str) -> bool:
    """A name is free for the taking only if nobody has it, or an earlier import does."""
    enrolled = [it.entry for it in study.ledger.records.enrolments() if it.entry and it.role == "tutor"]
    tutors = [tutor for tutor in [*study.config.tutors, *lineup.tutors.values()] if tutor.name == name]
    models = [str(tutor.model) for tutor in tutors] + [it["model"] for it in enrolled if it["name"] == name]
    ours = {
        f"{RECORDED}/{folder}" for folder in _folders(name) if _owner(study, lineup, folder) in (None, name)
    }
    return not ours.issuperset(models)


def _free_folder(study: Study, lineup: Lineup, name: str, haul: Haul) -> str:
    plain, distinct = _folders(name)
    is_claimed = any(recording.name.casefold() == plain.casefold() for _, recording in haul.recordings)
    is_free = not is_claimed and _owner(study, lineup, plain) in (None, name)
    return plain if is_free and _owner(study, lineup, distinct) != name else distinct


def _folders(name: str) -> tuple[str, str]:
    """Two names may come to one safe name, so there is a second to fall back on."""
    return recording_name(name), f"{recording_name(name)}-{short_hash(name)[:6]}"


def _owner(study: Study, lineup: Lineup, folder: str) -> object:
    """The tutor that a recording was imported as; "" if it wasn't, and None if there is no such recording."""
    own = next((recording for recording in lineup.suite.recordings if recording.name == folder), None)
    recording = own or read_recording(study.workspace, folder, lineup.name)
    return recording.header.source.get(_IMPORTED_AS, "") if recording else None
