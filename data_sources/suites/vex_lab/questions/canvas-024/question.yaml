# Model-written.
type: debugging
category: stale_value
tags: {difficulty: medium}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  I want a splat with 8 spikes that are random lengths but all start from the same dot. They start from all
  over the place. I duplicated the random block so I know both are identical. Does reverse slip?
evaluator_notes: >-
  Key issue: each pick random block draws a new number, so the way back is rarely as long as the way out and
  the center drifts. Reverse is exact. Fix: store one pick in a variable on each pass and use it for both
  drives. Suggesting the variable gives the fix; saying that the two blocks pick different numbers spells out
  the cause.
reference_reply: >-
  Out and back by the same amount is the right plan, and reverse doesn't slip here. Try your two duplicated
  random blocks in a scratch project: drop each into its own print, on separate rows, and run it a few times.
  If those were your trip out and your trip back, where would the robot end up?
answer_reply: >-
  Each random block rolls its own number. Set a variable to pick random at the top of the loop and use it in
  both drives.
proof:
  playground: canvas
  goal: [ended = finished, lines = 8, x = 0 +- 1, y = 0 +- 1, drawn > 1600, drawn < 3200, farthest < 401, width > 399, height > 399]
  symptom: [lines = 8, drawing != fix]
  fix: fixed.blocks
