"""The test in which the simulated student edits their program, and the simulator says whether it works."""

import re
from dataclasses import replace
from typing import ClassVar

from tutorbench_pipeline.contrib.vex.program import parse_text_program
from tutorbench_pipeline.contrib.vex.proofs.proof import meets_goal, proof_of
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.outcomes import OutcomeTest, UnreadableAttemptError

FIXES = "fixed_programs"
"""The entry of a case's `expected` that holds the listings of its fixes."""

_FENCED = re.compile(r"^[ \t]*```[^\n`]*\n(.*?)^[ \t]*```", re.S | re.M)
_HAT = re.compile(r"^\s*when\b", re.I | re.M)
_MOST_FAULTS_SHOWN = 3

# Any change to these words bills users for every attempt again.
EXAMPLE = """\
when started
  set count to 0
  repeat until <(count) > 3>
    if <<LeftBumper pressed?> or <(FrontDistance in mm) < 200>> then
      turn right for 90 degrees
    else
      drive forward for ((count) * 50) mm
    change count by 1
  wait until <not <DownEye detects green?>>
  print "done\""""

_INSTRUCTION = f"""\
Now edit your latest program so that it does what you want. Write the whole program, even if you change \
nothing, between two lines of ``` and write nothing else. Write it the way it is shown to you: one block a \
line, indented under what holds it, with ( ) round a value and < > round a test. This shows the form, and \
has nothing to do with your task:
```
{EXAMPLE}
```"""


class EditTest(OutcomeTest):
    instruction: ClassVar[str] = _INSTRUCTION

    def is_testable(self, case: Case) -> bool:
        """A program with no fix meets its goal as it is."""
        proof = proof_of(case)
        return proof is not None and bool(proof.settings.fix)

    def prepare(self, case: Case) -> Case:
        proof = proof_of(case)
        if proof is None or not proof.settings.fix:
            raise InputError.at("the student's edit is tried against a `proof` with a `fix`. Add one.")
        goal = {"proof": proof.settings.model_dump(mode="json"), FIXES: [it.listing for it in proof.fixes]}
        view = case.scorer_view
        return replace(case, scorer_view=replace(view, expected={**view.expected, **goal}))

    def read(self, case: Case, text: str) -> str:
        program = next((it for it in reversed(_FENCED.findall(text) or [text]) if _HAT.search(it)), None)
        if program is None:
            raise UnreadableAttemptError('It is not a whole program, with a line such as "when started".')
        try:
            parse_text_program(program)
        except InputError as error:
            faults = [f"Line {it.line or 1}: {it.message}" for it in error.problems[:_MOST_FAULTS_SHOWN]]
            raise UnreadableAttemptError(" ".join(faults)) from None
        return str(program)

    def is_solved(self, case: Case, answer: str) -> bool:
        return meets_goal(case, answer)
