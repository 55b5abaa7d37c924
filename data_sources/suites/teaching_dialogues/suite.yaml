title: Teaching dialogues
description: >-
  Twelve conversations in which a tutor teaches one idea to one student, in programming, mathematics, science,
  history, economics and language. A judge scores the whole transcript.
credit: >-
  The tasks and the rubric are model-written, after the design of teachingbench. Scores are not comparable
  with its own.
judge_prompt: >-
  You are scoring how well a tutor taught one idea to one student over a whole conversation. Weigh every tutor
  turn. The student may be simulated, so don't take their thanks or their claim to understand as proof.
total: mean
pass_threshold: 0.6
