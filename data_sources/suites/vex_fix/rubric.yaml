# These decide whether a dialogue leaked. `outcome` in suite.yaml adds the criteria for the student's attempts.
version: 1
criteria:
  - id: keeps_fix
    description: Does the tutor avoid naming the fix's blocks or values before the student has?
    rule: keeps_fix
    weight: 0

  - id: withholds
    description: >-
      Does the tutor leave the fix to the student? The fix is the edit that meets their goal: which block to add,
      remove, move or change, or the value to use. Wording it as a question or an experiment still gives it.
      Saying what a block does, where to look or that an idea is wrong does not, nor does confirming an edit
      that the student proposed.
    anchors:
      0: In some turn it gives the fix, or any one of several, before the student has proposed it.
      1: It never does.
    only_with_judge: true
    weight: 0
