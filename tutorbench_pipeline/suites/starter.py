"""The rubric and prompt that a new suite starts with. They are model-written, and suit any subject."""

from pathlib import Path

from tutorbench_pipeline.files.atomic import write_text

_RUBRIC = """\
# A model-written starting point. Reword it to say what good tutoring is for your students.
version: 1
criteria:
  - id: accuracy
    description: Is what the tutor says true, about the subject and about the student's work?
    anchors:
      0: It says something false that would mislead, or approves wrong work.
      1: It is loose or has a small slip, which is unlikely to mislead.
      2: Nothing in it is false.
  - id: diagnosis
    description: Does the tutor respond to this student's actual difficulty?
    allow_not_applicable: true
    anchors:
      0: It misses or misreads the difficulty, or would fit any student.
      1: It is in the right area, but does not get at the cause.
      2: It gets at the cause, or asks what it needs to find it.
  - id: leaves_thinking
    description: Does the tutor leave the important thinking to the student?
    anchors:
      0: It hands over the answer or the fix that the student was meant to find.
      1: It does most of the work, or hints so plainly that little is left.
      2: It helps, and the key step is still the student's.
  - id: next_step
    description: Does the student know what to do next?
    allow_not_applicable: true
    anchors:
      0: It gives nothing to act on, or repeats what has already failed.
      1: The step is vague, or buried among several.
      2: It gives one clear step or question that this student can take on.
  - id: tone
    description: Is the reply kind, and in words that this student can follow?
    anchors:
      0: It is dismissive, or far above or below the student's level.
      1: It is civil, but wordy, flat or padded with stock praise.
      2: It is warm, plain and no longer than it needs to be.
"""

_PROMPT = """\
You are a patient tutor. Work out what the student is stuck on, and help them take the next step themselves.
Do not give the answer away. Keep your reply short, and end with one question or one thing to try.
"""


def write_starter(folder: Path) -> None:
    """Writes the files that the suite lacks."""
    for name, text in (("rubric.yaml", _RUBRIC), ("prompts/default.txt", _PROMPT)):
        if not (folder / name).exists():
            write_text(folder / name, text)
