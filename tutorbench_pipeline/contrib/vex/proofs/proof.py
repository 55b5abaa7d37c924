"""A question's `proof`: checking it, telling the judge what the robot did, and trying an edited program."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from tutorbench_pipeline.contrib.vex.program import Program, parse_text_program, read_program
from tutorbench_pipeline.contrib.vex.proofs import trying
from tutorbench_pipeline.contrib.vex.proofs.conditions import parse_condition
from tutorbench_pipeline.contrib.vex.proofs.settings import FailingProgram, ProofSettings
from tutorbench_pipeline.contrib.vex.simulator import Outcome, Playground, simulate
from tutorbench_pipeline.contrib.vex.simulator.picture import draw
from tutorbench_pipeline.contrib.vex.simulator.words import ENDINGS, describe
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.cache import read_cache, write_cache
from tutorbench_pipeline.files.model import Location
from tutorbench_pipeline.files.yaml_file import YamlFile
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.suites.attachments import Section
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.extensions import Drawing, Extension
from tutorbench_pipeline.suites.questions import find_file
from tutorbench_pipeline.workspace import code_hash

TRACE_VERSION = 1
"""Raise it with any change to what judges are told, so that their stored scores are seen to be stale."""

_ORDINARY_ENDINGS = ("finished", "stopped", "time_up", "crashed")
_code_hash = cache(code_hash)

Fault = tuple[str, Location]


def runs(xml: str, field: Playground, seeds: int) -> Iterator[tuple[int, Outcome]]:
    """One for each seed, or just the first if nothing in it was random."""
    for seed in range(seeds):
        run = simulate(xml, field, seed)
        yield seed, run
        if not run.used_seed:
            return


@dataclass(frozen=True)
class Proof(Extension):
    """What the student's program does and what a fixed one does, which `check` proves by simulation."""

    settings: ProofSettings
    model = ProofSettings

    @classmethod
    def editor_choices(cls) -> dict[str, Any]:
        return trying.choices()

    @classmethod
    def play(cls, settings: Mapping[str, Any], program: str, seed: int | None) -> dict[str, Any]:
        return trying.play(settings, program, seed)

    def check(self) -> None:
        if not self._attempts:
            raise self._error([("a proof needs a block program. Name one under `code`.", ())])
        names = [*self.settings.fix, *(program.code for program in self.settings.also_fails)]
        if faults := self._cached("check", list(map(self._program, names)), lambda: list(self._faults())):
            raise self._error(faults)

    def notes(self) -> list[Section]:
        if not self.settings.tell_judge or not self._attempts:
            return []
        return [("What the robot really did, by simulation, which the tutor did not see", self._trace)]

    def drawings(self) -> list[Drawing]:
        return [Drawing(*it) for it in self._cached("drawings", [], self._draw_run)] if self._attempts else []

    def record(self) -> Any:
        shown = {"playground", "symptom", "seeds", "seconds", "trash"}
        return [TRACE_VERSION, self.settings.model_dump(include=shown)] if self.settings.tell_judge else None

    def missed(self, xml: str) -> str | None:
        """How a program misses the goal on the first seed that it does, or None if it never does."""
        for seed, run in self._runs(xml):
            if miss := self._miss(run, seed):
                return f"on seed {seed}: {miss}"
        return None

    def is_met_by(self, xml: str) -> bool:
        programs = [xml, *(fix.xml for fix in self.fixes)]
        return bool(self._cached("goal", programs, lambda: self.missed(xml) is None))

    @cached_property
    def fixes(self) -> list[Program]:
        return [self._read(name) for name in self.settings.fix]

    @cached_property
    def _attempts(self) -> list[str]:
        return [attachment.text for attachment in self.attachments if attachment.kind == "blocks"]

    @cached_property
    def _trace(self) -> str:
        return str(self._cached("trace", [], self._describe_runs))

    def _shows_symptom(self, run: Outcome, seed: int) -> bool:
        # The fix is left out so that editing it never changes what judges are told.
        symptom = [text for text in self.settings.symptom if parse_condition(text).measure != "drawing"]
        return not self._unmet(symptom, run, seed)

    def _draw_run(self) -> list[Drawing]:
        """The first run that is like the one the student saw. A proof that `check` refuses may have none."""
        for seed, run in self._runs(self._attempts[-1]):
            if not run.unsupported and self._shows_symptom(run, seed):
                title = f"Simulated path, from dot to arrow. It ended because {ENDINGS[run.ended]}."
                return [Drawing(title, draw(run, self.settings.field()))]
        return []

    def _describe_runs(self) -> str:
        last = dict(self._runs(self._attempts[-1]))
        showing = [seed for seed, run in last.items() if self._shows_symptom(run, seed)]
        seed, others = (showing or [0])[0], [seed for seed in last if showing and seed not in showing]
        parts = [
            f"Attempt {number}:\n{describe(simulate(xml, self.settings.field(), seed), events=8)}"
            for number, xml in enumerate(self._attempts[:-1], start=1)
        ]
        title = f"Attempt {len(self._attempts)}" if parts else "The program"
        if len(last) == 1 and not last[0].used_seed:
            return "\n\n".join([*parts, f"{title} does this on every run:\n{describe(last[0])}"])
        parts.append(f"{title}, on a run like the one that the student saw:\n{describe(last[seed])}")
        if others:
            heading = f"{len(others)} of {len(last)} runs were not like that. One of them:"
            parts.append(f"{heading}\n{describe(last[others[0]], events=8)}")
        endings = Counter(ENDINGS[run.ended] for run in last.values())
        tally = "; ".join(f"{count} ended because {words}" for words, count in endings.items())
        hauls = [len(run.collected) for run in last.values()]
        span = " to ".join(map(str, sorted({min(hauls), max(hauls)})))
        trash = f" Pieces of trash collected: {span}." if any(hauls) else ""
        return "\n\n".join([*parts, f"Of {len(last)} runs with different luck, {tally}.{trash}"])

    def _faults(self) -> Iterator[Fault]:
        settings = self.settings
        own = FailingProgram(code="the student's program", symptom=settings.symptom, shows=settings.shows)
        if fault := self._symptom_fault(own, self._attempts[-1]):
            yield fault, ("symptom",)
        if not settings.fix and (miss := self.missed(self._attempts[-1])):
            yield (
                f"the student's program misses the goal {miss}. Add a `fix`, or correct the goal.",
                ("goal",),
            )
        for name in settings.fix:
            if miss := self.missed(self._program(name)):
                yield f"{name} misses the goal {miss}. Mend it, or correct the goal.", ("fix",)
        for index, program in enumerate(settings.also_fails):
            if fault := self._symptom_fault(program, self._program(program.code), must_miss=True):
                yield fault, ("also_fails", index)

    def _symptom_fault(self, program: FailingProgram, xml: str, must_miss: bool = False) -> str | None:
        name, seen = program.code, set()
        for seed, run in self._runs(xml):
            if run.unsupported:
                return f"{name} can't be simulated, for lack of {', '.join(run.unsupported)}. Remove that."
            miss = self._miss(run, seed)
            absent = (
                self._unmet(program.symptom, run, seed) if program.symptom or miss else "it meets the goal"
            )
            if absent and program.shows == "always":
                fix = "Correct the symptom, or add `shows: sometimes`."
                return f"{name} does not show its symptom on seed {seed}: {absent}. {fix}"
            if not absent and not miss and (must_miss or self.settings.fix):
                return f"{name} meets the goal on seed {seed}, despite its symptom. Make the goal stricter."
            seen.add(not absent)
        if program.shows == "always" or len(seen) == 2:
            return None
        return (
            f"{name} shows its symptom on {'all' if True in seen else 'none'} of seeds 0 to "
            f"{self.settings.seeds - 1}, not on some. Correct the symptom or `shows`, or raise `seeds`."
        )

    def _miss(self, run: Outcome, seed: int) -> str | None:
        if run.unsupported or run.ended not in _ORDINARY_ENDINGS:
            return run.reason or f"the simulator lacks {', '.join(run.unsupported)}"
        return self._unmet(self.settings.goal, run, seed)

    def _unmet(self, conditions: list[str], run: Outcome, seed: int) -> str | None:
        for text in conditions:
            condition, fixed = parse_condition(text), None
            if condition.measure == "drawing":
                fixed = simulate(self.fixes[0].xml, self.settings.field(), seed)
            if not condition.holds(run, fixed):
                return f'"{text}" is false, as {condition.found(run)}'
        return None

    def _runs(self, xml: str) -> Iterator[tuple[int, Outcome]]:
        return runs(xml, self.settings.field(), self.settings.seeds)

    def _program(self, name: str) -> str:
        return self._read(name).xml

    def _read(self, name: str) -> Program:
        return read_program(find_file(name, [self.path.parent], "proof", YamlFile.read(self.path)))

    def _cached(self, kind: str, programs: list[str], work: Callable[[], Any]) -> Any:
        if self.cache_dir is None:
            return work()
        key = short_hash([kind, self.settings.model_dump(), self._attempts, programs])
        path = self.cache_dir / "proofs" / key
        if (value := read_cache(path, _code_hash())) is None:
            write_cache(path, _code_hash(), value := work())
        return value

    def _error(self, faults: list[Fault]) -> InputError:
        source = YamlFile.read(self.path)
        return InputError(*(source.problem(message, ("proof", *at)) for message, at in faults))


def proof_of(case: Case) -> Proof | None:
    proof = case.scorer_view.extensions.get("proof")
    return proof if isinstance(proof, Proof) else None


def meets_goal(case: Case, text: str) -> bool:
    """Whether a program in the text form meets the case's goal on every seed. It is cached by content.

    Text that can't be read raises InputError, whose message names each line and its fix.
    """
    proof = proof_of(case)
    if proof is None:
        raise ValueError(f"{case.id} has no proof, and so no goal")
    return proof.is_met_by(parse_text_program(text).xml)
