"""Saves a tutor's replies under data_sources, where `recorded/<name>` replays them without the ledger."""

import re
from dataclasses import asdict

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.exchange.importing import checked_name
from tutorbench_pipeline.exchange.replies import no_replies, selected_responses
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.recordings import (
    RecordedReply,
    RecordedTurn,
    Recording,
    RecordingHeader,
    read_recording,
    save_recording,
)
from tutorbench_pipeline.tutoring.response import Response


def recording_name(tutor: str) -> str:
    """A recording is a folder, so its name must suit every file system."""
    return re.sub(r"[^\w.@+-]+", "_", tutor).strip("._-")


def check_recording_name(name: str, flag: str) -> str:
    if recording_name(checked_name(name, flag)) != name:
        raise InputError.at(f'{flag}: "{name}" cannot name a folder. Try "{recording_name(name)}".')
    return name


def export_recording(study: Study, name: str, note: str) -> dict[str, tuple[int, int]]:
    """By suite, how many replies there are and how many were new."""
    check_recording_name(name, "--name")
    recordings = {}
    for participants in study.selected_participants():
        # An error is no reply: a later run may yet get one.
        responses = [
            response for response in selected_responses(study, participants) if response.status != "error"
        ]
        if responses:
            header = RecordingHeader.model_validate(
                {"note": note, "source": tutor_source(participants, responses)}
            )
            recordings[participants.name] = Recording(name, header, list(map(recorded_reply, responses)))
            stored = read_recording(study.workspace, name, participants.name)
            if stored and _model(stored.header) != _model(header):
                raise InputError.at(f"recorded/{name} holds another tutor's replies. Choose another --name.")
    if not recordings:
        raise no_replies()
    return {
        suite: (len(recording.replies), save_recording(study.workspace, suite, recording))
        for suite, recording in recordings.items()
    }


def recorded_reply(response: Response) -> RecordedReply:
    earlier = response.turns[:-1] if response.status == "ok" else response.turns
    return RecordedReply(
        case_id=response.case.id,
        trial=response.trial,
        text=response.text,
        case_hash=response.case.tutor_view.text_hash,
        earlier_turns=[RecordedTurn(**asdict(turn)) for turn in earlier],
        is_truncated=response.is_truncated,
        is_blocked=response.status == "blocked",
        latency_ms=response.latency_ms and round(response.latency_ms, 1),
        input_tokens=response.input_tokens,
        output_tokens=response.output_tokens,
        cost_usd=response.cost_usd,
    )


def tutor_source(participants: Participants, responses: list[Response]) -> dict[str, object]:
    names = sorted({response.tutor for response in responses})
    if len(names) > 1:
        raise InputError.at(f"--model: a recording holds one tutor. Name one of: {', '.join(names)}.")
    tutor = participants.tutors[names[0]]
    source = {
        "model": str(tutor.model),
        "prompt": tutor.prompt,
        "params": dict(tutor.model.params),
        "revision": tutor.model.revision,
        "server_version": next((it.server_version for it in responses if it.server_version), None),
    }
    return {name: value for name, value in source.items() if value}


def _model(header: RecordingHeader) -> list[object]:
    return [header.source.get(name) for name in ("model", "prompt", "params", "revision")]
