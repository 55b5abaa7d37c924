"""Puts a valid draft on disk, whole or not at all, and says what running it will cost."""

import shutil
import threading
import uuid
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from tutorbench_pipeline.builder.drafts import check_draft, proof_faults, write_folder
from tutorbench_pipeline.builder.form import ChangedOnDiskError, Draft
from tutorbench_pipeline.builder.questions import SuiteQuestions
from tutorbench_pipeline.builder.saved import Files, Saved
from tutorbench_pipeline.engine.benchmark import build_benchmark
from tutorbench_pipeline.engine.plan import make_plan
from tutorbench_pipeline.errors import InputError, StorageError, display_path
from tutorbench_pipeline.files.atomic import replacing
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.scope import RunOptions
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.questions import QUESTION_FILE

# Two tabs must not both find the same version on disk and then both write.
_SAVING = threading.Lock()


def save_draft(questions: SuiteQuestions, draft: Draft) -> dict[str, Any]:
    with _SAVING:
        _require_unchanged(questions, draft)
        start = questions.starting_point(draft)
        checked = check_draft(questions, draft, start)
        if draft.version and checked.files == start.files:
            return {"question": questions.opened(draft.id), "is_changed": False}
        if draft.version:
            _require_unchanged(questions, draft)
            _update(questions.on_disk(draft.id), checked.files)
        else:
            _create(questions.folder / "questions" / draft.id, checked.files)
        saved = {"question": questions.opened(draft.id), "is_changed": True}
        saved |= {"warnings": checked.warnings, "proof_faults": proof_faults(questions, checked.files)}
        try:
            return saved | _rebuild_and_plan(questions, checked.case, is_excluded=draft.form.exclude)
        except (InputError, StorageError) as error:
            return saved | {"notes": [f"A run can't start until this is fixed: {error}"]}


def _require_unchanged(questions: SuiteQuestions, draft: Draft) -> None:
    if draft.version and (now := questions.on_disk(draft.id)).version != draft.version:
        what = "changed on disk" if now.files else "was removed from the suite"
        raise ChangedOnDiskError(f"{draft.id} {what} after you opened it, so nothing was saved.")


def _create(folder: Path, files: Files) -> None:
    # Readers skip a folder whose name starts with a dot.
    scratch = folder.with_name(f".{uuid.uuid4().hex[:8]}.tmp")
    try:
        write_folder(scratch, files)
        scratch.rename(folder)
    except OSError as error:
        raise StorageError(f"Could not write {display_path(folder)}: {error.strerror}.") from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _update(start: Saved, files: Files) -> None:
    """Every file is written out before the first takes its place, and question.yaml goes in last."""
    changed = [name for name, data in files.items() if start.files.get(name) != data]
    try:
        with ExitStack() as stack:
            for name in sorted(changed, key=lambda name: name != QUESTION_FILE):
                stack.enter_context(replacing(start.folder / name)).write_bytes(files[name])
    except StorageError:
        _restore(start, changed)
        raise
    for name in start.files.keys() - files.keys():
        path = start.folder / name
        with suppress(OSError):
            # Where case is ignored, a file that was renamed from Main.py to main.py is still this one.
            if not any(path.samefile(start.folder / new) for new in changed):
                path.unlink()


def _restore(start: Saved, names: list[str]) -> None:
    for name in names:
        path = start.folder / name
        with suppress(OSError, StorageError):
            if name not in start.files:
                path.unlink()
            elif path.read_bytes() != start.files[name]:
                with replacing(path) as scratch:
                    scratch.write_bytes(start.files[name])


def _rebuild_and_plan(questions: SuiteQuestions, case: Case, *, is_excluded: bool) -> dict[str, Any]:
    options = RunOptions(suites=(questions.name,), questions=None if is_excluded else case.id)
    with Study(questions.workspace, options, download=False, writable=True) as study:
        build_benchmark(study, questions.name)
        if is_excluded:
            return {"notes": ["It is left out of runs, so it costs no calls."]}
        plan = make_plan(study)
        is_in_runs = questions.name in study.config.suites
        return {
            "calls": {role: plan.calls(role) for role in ("tutor", "student", "judge", "reward")},
            "cost_usd": plan.cost_usd,
            "command": "tutorbench run" if is_in_runs else f"tutorbench run --suite {questions.name}",
            "notes": [*plan.notes, *_lapsed_recordings(study.participants(questions.name), case)],
        }


def _lapsed_recordings(participants: Participants, case: Case) -> list[str]:
    names = [
        name
        for name, recording in participants.recordings.items()
        if any(
            case_id == case.id and saved.case_hash not in (None, *case.tutor_view.stored_hashes)
            for (case_id, _), saved in recording.latest.items()
        )
    ]
    if not names:
        return []
    return [f"The recorded replies of {', '.join(names)} answer the earlier question, and no longer count."]
