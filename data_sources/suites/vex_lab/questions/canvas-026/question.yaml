# Model-written.
type: debugging
category: coordinates
tags: {difficulty: medium}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  My zigzag waves look great but they're supposed to end around 600 and they keep going till the robot bonks
  the right wall. I think it's going too fast to notice the 590.
evaluator_notes: >-
  Key issue: the waves travel along X, and the loop tests Y, which is 0 at every test. The robot meets the
  wall at X 933. Speed is irrelevant, since a > test can't be skipped. Fix: position X. Naming X for the test
  gives the fix; saying that it watches the wrong axis spells out the cause.
reference_reply: >-
  Those two headings do make tidy waves. Speed isn't it: a > test still says yes after a number has gone past.
  Sketch the first three waves on the canvas grid and write the robot's coordinates at the end of each. Now
  put those into your repeat until test. How close is it getting to yes?
answer_reply: >-
  The waves move along X but you test Y. Change the dropdown to position X.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [ended = time_up, x = 933, rows = 0]
  fix: fixed.blocks
