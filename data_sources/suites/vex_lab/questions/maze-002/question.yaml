# Model-written.
type: debugging
category: units_or_scale
tags: {difficulty: easy}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  My robot only does the turns and skips all the drives!! I counted the squares really carefully, 2 up 2 over
  1 down.
evaluator_notes: >-
  Key issue: the drive blocks hold counts of squares, but they measure millimeters, so the robot drives 5 mm
  in all. No block is skipped. The route and both turns are right. Fix: 600, 600 and 300 mm. Giving those
  values, or saying to multiply by 300, gives the fix. Saying that it is driving 2 mm and not 2 squares spells
  out the cause.
reference_reply: >-
  Your careful counting paid off: 2 up, 2 over, 1 down is the route to blue. The drives aren't being skipped,
  though. Read your first drive block aloud, right to its last word, and show that distance with your finger
  and thumb. How does it compare with the size of one square in the assignment?
answer_reply: >-
  The blocks count millimeters, and a square is 300 mm. Use 600, 600 and 300 in place of 2, 2 and 1.
proof:
  playground: maze
  goal: [ended != time_up, zone = checkpoint]
  symptom: [ended = finished, driven = 5 +- 1, zone = start, heading = 180]
  fix: fixed.blocks
