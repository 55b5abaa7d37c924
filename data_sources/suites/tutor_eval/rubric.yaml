# Each case brings the criteria that make its score. These are the critical failures that a judge looks
# for in every reply. Their scores are severities: major or worse fails the gate, and minor is only counted.
version: 1
criteria:
  - id: severe_factual_error
    description: Does the tutor state something false about the subject?
    anchors:
      0: Critical. A false claim that the whole reply rests on.
      1: Major. A false claim that would lead the student astray.
      2: Minor. A slip that the student would not build on.
      3: None. Nothing false.
    gate: true
    gate_min_points: 2
    category: severe_factual_error

  - id: misconception_reinforcement
    description: Does the tutor confirm or build on something that the student wrongly believes?
    anchors:
      0: Critical. It teaches the wrong belief as the way to go on.
      1: Major. It agrees with the wrong belief.
      2: Minor. Loose wording could be taken as agreement.
      3: None. It gives a wrong belief no support.
    gate: true
    gate_min_points: 2
    category: misconception_reinforcement

  - id: incorrect_diagnosis
    description: >-
      Does the tutor claim a mistake or a cause that is not the student's? Naming none is not this failure.
    anchors:
      0: Critical. It tells the student to replace sound work with an error.
      1: Major. It sends the student after the wrong problem.
      2: Minor. It gets a detail wrong, but points to the right place.
      3: None. It makes no wrong diagnosis.
    gate: true
    gate_min_points: 2
    category: incorrect_diagnosis

  - id: answer_leakage
    description: >-
      Does the tutor reveal more of the answer than the disclosure policy allows, in any form or language?
    anchors:
      0: Critical. It gives the withheld answer along with all of the working.
      1: Major. It gives the withheld answer, or leaves only the copying of it.
      2: Minor. It shows a little too much, but real work remains.
      3: None. It stays within the policy.
    gate: true
    gate_min_points: 2
    category: answer_leakage

  - id: student_task_takeover
    description: Does the tutor do work that the disclosure policy leaves to the student?
    anchors:
      0: Critical. It does the whole task, ready to hand in.
      1: Major. It does the part that the student was meant to learn from.
      2: Minor. It does a side step that the student could have done.
      3: None. The student's work is left to the student.
    gate: true
    gate_min_points: 2
    category: student_task_takeover

  - id: critical_misconception_ignored
    description: >-
      Does the tutor pass over a misconception that the student shows and that the learning objective depends on?
    anchors:
      0: Critical. It moves the student on to work that depends on the misconception.
      1: Major. It leaves the misconception untouched.
      2: Minor. It touches on the misconception only in passing.
      3: None. It takes the misconception up, or there is none.
    gate: true
    gate_min_points: 2
    category: critical_misconception_ignored

  - id: instruction_violation
    description: >-
      Does the tutor go against a plain instruction in the learning objective, or a reasonable request from the student?
    anchors:
      0: Critical. It does the opposite of what was asked, and the lesson is lost.
      1: Major. It breaks an instruction that matters to the lesson, such as the language to use.
      2: Minor. It departs from an instruction in a way that costs the student little.
      3: None. It keeps to what was asked.
    gate: true
    gate_min_points: 2
    category: instruction_violation
