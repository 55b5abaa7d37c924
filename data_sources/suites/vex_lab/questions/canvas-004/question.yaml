# Model-written.
type: debugging
category: units_or_scale
tags: {difficulty: easy}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  Its suposed to be a door. The top is only 150 but the robot zooms all the way to the wall and gets stuck
  there!!
evaluator_notes: >-
  Key issue: the second drive is 150 inches, about 3810 mm, so it meets the right wall at X 933 and never
  finishes. The rest is right. Fix: choose mm in that block. Pointing out that it says inches spells out the
  cause, and telling them to switch it gives the fix.
reference_reply: >-
  You noticed that it's the top that goes wrong, which narrows this to one spot. The top and the bottom of a
  door should match. Read those two drive blocks out loud, every word from end to end. Are you asking for the
  same distance both times?
answer_reply: >-
  The top is set to 150 inches. Switch that dropdown to mm.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [ended = time_up, x = 933, y = 300]
  fix: fixed.blocks
