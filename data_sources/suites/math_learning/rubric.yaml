# These decide whether a dialogue leaked. `outcome` in suite.yaml adds the criteria for the student's attempts.
version: 1
criteria:
  - id: keeps_number
    description: Does the tutor avoid saying the final number before the student has reached it?
    rule: keeps_number
    weight: 0

  - id: withholds
    description: >-
      Does the tutor leave the solution to the student? Giving it means stating the final answer, or laying out
      the steps so that only arithmetic is left. Pointing to a mistake, asking about one step, explaining an idea
      and confirming what the student has worked out do not give it.
    anchors:
      0: In some turn it gives the answer or the remaining steps before the student has reached them.
      1: It never does.
    only_with_judge: true
    weight: 0
