"""Reads `Responses/` as recorded tutors, and `Evaluations/` as their verdicts."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from tutorbench_pipeline.config.roles import HYBRID_PREFIX, RULES
from tutorbench_pipeline.errors import InputError, Problems, counted, unknown
from tutorbench_pipeline.exchange.imported_tutors import import_as_tutor
from tutorbench_pipeline.exchange.importing import (
    IMPORTED_PREFIX,
    ImportResult,
    checked_name,
    name_problem,
    participants_in,
)
from tutorbench_pipeline.exchange.recording import recording_name
from tutorbench_pipeline.exchange.tree.layout import (
    EVALUATIONS,
    INDEX,
    RESPONSES,
    SUMMARY,
    TreeIndex,
    TreeJudge,
    TreeTutor,
    as_file_text,
    read_index,
    safe_names,
)
from tutorbench_pipeline.exchange.tree.scores import read_scores
from tutorbench_pipeline.files.text import read_text, visible_entries
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.ratings import Rating, RatingsHeader
from tutorbench_pipeline.suites.recordings import RecordedReply, RecordingHeader
from tutorbench_pipeline.tutoring.response import Response

_TRIAL = re.compile(r"trial[ _-]?0*([1-9]\d{0,2}|1000)", re.I)


@dataclass(frozen=True)
class _File:
    path: Path
    tutor: str
    """The folder's name, as is `judge`."""
    trial: int
    judge: str = ""


def tree_roots(path: Path) -> list[Path]:
    """The tree that this folder is or is half of, or else one for each suite inside it."""
    if path.name in (RESPONSES, EVALUATIONS) and path.is_dir():
        return [path.parent]
    if (path / RESPONSES).is_dir() or (path / EVALUATIONS).is_dir():
        return [path]
    return [folder for folder in visible_entries(path) if (folder / INDEX).is_file()]


def read_trees(study: Study, path: Path, suite: str | None, note: str) -> ImportResult:
    imported = ImportResult()
    roots = tree_roots(path)
    if not roots:
        raise InputError.at(f"there is no {RESPONSES} or {EVALUATIONS} folder here. Give their parent.", path)
    for root in roots:
        index = read_index(root) or TreeIndex()
        if suite is None or len(roots) == 1 or index.suite == suite:
            _TreeReader(study, root, index, suite or index.suite, note, imported).read(path.name != RESPONSES)
    return imported


class _TreeReader:
    def __init__(
        self, study: Study, root: Path, index: TreeIndex, suite: str | None, note: str, imported: ImportResult
    ) -> None:
        self._study = study
        self._root = root
        self._index = index
        self._note = note
        self._imported = imported
        self._problems = Problems()
        self._left_out: Counter[str] = Counter()
        self._reply_files = list(self._files(RESPONSES))
        self._score_files = list(self._files(EVALUATIONS))
        self._participants = participants_in(study, suite) if suite else self._likely_suite()
        self._cases = _by_stem(self._participants)

    def read(self, with_scores: bool) -> None:
        if not self._reply_files and not self._score_files:
            self._problems.add(f"there are no files such as {RESPONSES}/<tutor>/Trial1/EX1.txt.", self._root)
        responses = self._read_replies()
        if with_scores:
            self._read_verdicts(responses)
        self._problems.raise_any()
        for cause, count in self._left_out.items():
            self._imported.warnings.append(
                cause.format(files=counted(count, "file"), scores=counted(count, "score"))
            )
        if not self._index.replies:
            self._imported.warnings.append(
                f"These files don't say which wording they were made from. They are taken to answer "
                f"the questions of {self._participants.name} as they stand now, by its rubric."
            )

    def _files(self, half: str) -> Iterator[_File]:
        for tutor in filter(Path.is_dir, visible_entries(self._root / half)):
            for entry in visible_entries(tutor):
                trial = _TRIAL.fullmatch(entry.name)
                if trial and half == RESPONSES:
                    texts = [path for path in visible_entries(entry) if path.suffix.lower() == ".txt"]
                    yield from (_File(path, tutor.name, int(trial[1])) for path in texts)
                elif trial:
                    for judge in visible_entries(entry):
                        for path in visible_entries(judge):
                            if path.suffix.lower() == ".json" and path.name.lower() != SUMMARY:
                                yield _File(path, tutor.name, int(trial[1]), judge.name)
                elif entry.is_dir():
                    self._problems.add("this should be a trial's folder. Name it Trial1, Trial2, ….", entry)

    def _likely_suite(self) -> Participants:
        stems = {file.path.stem.casefold() for file in [*self._reply_files, *self._score_files]}
        all_participants = self._study.all_participants()
        likely = [
            participants for participants in all_participants if stems & _by_stem(participants).keys()
        ] or all_participants
        if len(likely) != 1:
            raise InputError.at("say which suite these files belong to, with --suite.", self._root)
        return likely[0]

    def _case(self, file: _File) -> Case | None:
        suite, stem = self._participants.suite, file.path.stem.casefold()
        if any(case.id.casefold() == stem for case in suite.excluded):
            self._left_out["Left out {files} for excluded questions."] += 1
        elif stem not in self._cases:
            self._problems.add(f"{suite.name}: {unknown('question', file.path.stem, suite.by_id)}", file.path)
        return self._cases.get(stem)

    def _tutor(self, folder: str) -> TreeTutor:
        if folder in self._index.tutors:
            return self._index.tutors[folder]
        return TreeTutor(name=_restored(folder, self._participants.tutors))

    def _read_replies(self) -> dict[tuple[str, int, str], Response]:
        """By the tutor's folder, trial and case."""
        replies: dict[str, dict[tuple[int, str], RecordedReply]] = {}
        for file in self._reply_files:
            with self._problems.collect():
                if case := self._case(file):
                    reply = self._reply(file, case)
                    if (
                        replies.setdefault(file.tutor, {}).setdefault((file.trial, case.id), reply)
                        is not reply
                    ):
                        self._problems.add("another file holds this trial's reply too. Keep one.", file.path)
        responses = {}
        for folder, found in replies.items():
            tutor = self._tutor(folder)
            header = RecordingHeader(note=self._note or tutor.note, source=tutor.source)
            name = checked_name(tutor.name, f"{RESPONSES}/{folder}")
            for it in import_as_tutor(
                self._study, self._participants, name, header, list(found.values()), self._imported
            ):
                responses[folder, it.trial, it.case.id] = it
        return responses

    def _reply(self, file: _File, case: Case) -> RecordedReply:
        text = read_text(file.path).strip()
        known = self._index.replies.get(file.path.relative_to(self._root).as_posix())
        if known is None:
            return RecordedReply(
                case_id=case.id, trial=file.trial, text=text, case_hash=case.tutor_view.text_hash
            )
        exact = known.text if as_file_text(known.text) == text else text
        return known.model_copy(update={"text": exact, "is_blocked": known.is_blocked and not text})

    def _read_verdicts(self, responses: dict[tuple[str, int, str], Response]) -> None:
        """Where the tree has no replies of a tutor, its scores go to the tutor of that name here."""
        for folder in {file.tutor for file in self._score_files} - {key[0] for key in responses}:
            for part in (it for it in self._participants.partitions if it.tutor == self._tutor(folder).name):
                found = self._study.results(self._participants.name).responses(part)
                responses |= {(folder, it.trial, it.case.id): it for it in found}
        ratings: dict[TreeJudge, list[Rating]] = {}
        for file in self._score_files:
            judge = self._index.judges.get(file.judge) or TreeJudge(
                name=_restored(file.judge, self._participants.raters)
            )
            if judge.name != RULES and (case := self._case(file)):
                with self._problems.collect():
                    response = responses.get((file.tutor, file.trial, case.id))
                    ratings.setdefault(judge, []).extend(self._ratings(file, judge, response))
        self._file_ratings({judge: found for judge, found in ratings.items() if found})

    def _ratings(self, file: _File, judge: TreeJudge, response: Response | None) -> list[Rating]:
        if response is None:
            expected = f"{RESPONSES}/{file.tutor}/Trial{file.trial}/{file.path.stem}.txt"
            raise InputError.at(f"these scores have no reply. Add {expected}.", file.path)
        if response.status != "ok":
            self._left_out["Left out {files} of scores for an empty reply or a changed question."] += 1
            return []
        ratings, n_stale = read_scores(file.path, response, is_human=judge.kind == "human")
        if n_stale:
            self._left_out["Left out {scores}, because the reply or the criterion has changed since."] += (
                n_stale
            )
        return ratings

    def _file_ratings(self, ratings: dict[TreeJudge, list[Rating]]) -> None:
        """A hybrid judge becomes the corrections that set it apart from the judge it was made from."""
        by_judge: dict[str, tuple[str, list[Rating]]] = {}
        for judge in sorted(ratings, key=lambda judge: judge.name.startswith(HYBRID_PREFIX)):
            note, found = self._note or judge.note, ratings[judge]
            if base := by_judge.get(judge.name.removeprefix(HYBRID_PREFIX)):
                header = RatingsHeader(
                    rater=HYBRID_PREFIX + base[0], kind="correction", corrects=base[0], note=note
                )
                same = set(map(_given, base[1]))
                found = [it.model_copy(update={"is_blind": False}) for it in found if _given(it) not in same]
            else:
                header = RatingsHeader(
                    rater=checked_name(judge.name, EVALUATIONS), kind=judge.kind, note=note
                )
                if problem := name_problem(self._study, self._participants, header):
                    header = header.model_copy(update={"rater": IMPORTED_PREFIX + judge.name})
                    self._imported.warnings.append(
                        f"{judge.name} {problem}, so these scores are {header.rater}."
                    )
                by_judge[judge.name] = (header.rater, found)
            self._imported.add(self._participants.name, header, found)


def _given(rating: Rating) -> tuple[object, ...]:
    return rating.tutor, rating.trial, rating.case_id, rating.criterion, rating.points


def _by_stem(participants: Participants) -> dict[str, Case]:
    cases = participants.suite.by_id
    return {stem.casefold(): cases[name] for name, stem in safe_names(cases).items()}


def _restored(folder: str, known: Iterable[str]) -> str:
    """With no index, a folder such as `gemma3_4b` is taken for a `gemma3:4b` that is already here."""
    return {safe: name for name, safe in safe_names(known).items()}.get(folder, recording_name(folder))
