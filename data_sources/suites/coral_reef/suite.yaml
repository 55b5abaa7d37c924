title: Coral Reef Cleanup
description: >-
  Seventeen single-turn questions, written in the voice of middle school students who program a VEXcode VR
  robot with blocks. Each reply is scored from 0 to 2 on eight criteria.
credit: >-
  The questions, rubric and prompts are model-written, after the design of CSTutorBench by H. Chad Lane and
  Bryson Kageler. Scores are not comparable with theirs.
# Accuracy, targetedness, and each question type's own criterion.
essential:
  - accuracy
  - targetedness
  - hint_not_solution
  - acknowledges_progression
  - builds_on_success
  - conceptual_clarity
