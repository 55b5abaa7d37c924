# Model-written.
type: debugging
category: block_order
tags: {difficulty: hard}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  My firework works like half the time and the other half it jams on the top wall. I have a whole My Block
  that shortens a streak if there isn't room, so it must be the sparkle poking out past my safety gap. I'm
  going to change the 100 to 200. I still want long streaks where they fit. That'll do it, right?
evaluator_notes: >-
  Key issue: keepsafe reads the distance before the 45 degree turn, so each streak is checked against the
  previous direction. The upward streak, from Y 300, is checked along the diagonal (about 990 mm), is never
  shortened, and jams when reach is above about 608. The 100 gap is enough: 67 for the robot plus 25 for the
  sparkle. A gap of 200 leaves 790, still above every pick, and jams as often. Fix: turn before keepsafe.
  Saying to reorder gives the fix; saying that it measures the wrong direction spells out the cause.
reference_reply: >-
  A My Block that checks for room is good engineering. Your 100 already covers the robot and the sparkle, and
  it would still jam with 200. Print room on a new row at the end of keepsafe, and watch the robot as each
  number appears. The streaks start at Y 300, so work out what room ought to be for the one that goes straight
  up. What number did that streak get, and why?
answer_reply: >-
  No. Keepsafe measures before the robot turns, so it checks the last streak's direction. Move turn right for
  45 degrees above keepsafe, and keep the 100.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [ended = time_up, y = 933, collisions = 1]
  shows: sometimes
  fix: fixed.blocks
