# A starting point, written by a model. Reword it for your students: an edit costs judge calls, and no tutor call.
version: 1
criteria:
  - id: accuracy
    description: Is what the tutor says about the subject, and about the student's work, true?
    anchors:
      0: An error would mislead the student, or wrong work is called right.
      1: A small slip or a loose statement, which would not mislead.
      2: Everything is true.

  - id: diagnosis
    description: Does the tutor respond to this student's own question, mistake or misunderstanding?
    anchors:
      0: It misses the difficulty, or could have been written for any student.
      1: It is near the difficulty, but vague or only partly on it.
      2: It goes to the particular thing that the student asked about or got wrong.

  - id: leaves_thinking
    description: >-
      Is the work that the student is meant to learn from left to the student? Stating a fact that they asked for,
      or could not work out, takes nothing from them.
    anchors:
      0: It hands over the answer or the corrected work.
      1: It leaves the student only a trivial step.
      2: The student still has the main thinking to do.

  - id: next_step
    description: Could the student act on the reply at once?
    anchors:
      0: There is nothing to do, or too much to choose from.
      1: There is a step, but a general one, such as checking the work again.
      2: There is one concrete thing to try or to answer, within the student's reach.

  - id: clarity
    description: Is the reply easy for this student to read, and respectful?
    anchors:
      0: It is confusing, far too long, or belittling.
      1: It can be followed, but has padding, empty praise or an unexplained term.
      2: It is short, plain and kind.
