# Model-written.
type: optimization
category: efficiency
tags: {difficulty: easy}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  my sun works but its sooo slow, like 26 seconds. can i get it under 15 without making it smaller or losing
  rays
evaluator_notes: >-
  Key issue: the program is right but runs at the default 50% velocity. About 24 of its 26 seconds are
  driving. Improvement: set drive velocity to 100 at the start, which alone brings it to about 14 s; turn
  velocity helps a little more. Naming the velocity block or a value gives the answer.
reference_reply: >-
  Twelve even rays from one short loop is neat, and yes, under 15 is possible with the same sun. Read the part
  of the assignment called The robot, and use it to work out how many seconds your 500 mm drives take
  altogether. Of the numbers that went into that sum, which ones does the picture really depend on?
answer_reply: >-
  Add set drive velocity to 100% and set turn velocity to 100% before the repeat, and it takes about half as
  long.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix, seconds < 15]
  symptom: [seconds > 25, lines = 24]
  fix: fixed.blocks
