# Model-written.
type: debugging_iterative
category: timer
tags: {difficulty: medium}
assignment: canvas
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  Challenge was a square with no drive for blocks, so I drive 1 second per side. Side one is fine then it just
  spins in the corner. I added a wait in case it needed a rest between sides but now it just spins with
  pauses.
evaluator_notes: >-
  Key issue: the timer counts from the start and is never reset, so after the first side it is already over 1
  and each drive is stopped at once. The added wait is harmless and no help. Fix: reset timer at the top of
  each pass, or wait 1 second in place of the wait until. Naming either gives the fix; saying that the timer
  is still past 1 spells out the cause.
reference_reply: >-
  Timing the sides is a clever way around the rule, and your wait showed that rest isn't what it needs. Print
  the timer on a new row just before drive forward, and run it. For each of the four numbers, how long will
  your wait until hold the robot in that drive?
answer_reply: >-
  The timer keeps counting, so it's already past 1 for the other sides. Put reset timer at the top of the
  loop.
proof:
  playground: canvas
  goal: [ended = finished, lines = 4, width = 500 +- 20, height = 500 +- 20, closed = true]
  symptom: [lines = 1, turned = 360]
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
      symptom: [lines = 1]
