# Model-written.
type: debugging
category: direction_or_sign
tags: {difficulty: easy}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  i want top LEFT. i picked left. i even made it negative cause left is negative on a graph. it goes top right
evaluator_notes: >-
  Key issue: a negative angle turns the other way, so left for -90 is a right turn. The student carried over
  negative X from graphs. Both distances are right. Fix: turn left for 90 (or right for -90). Saying to drop
  the minus gives the fix; saying that the minus and the left cancel spells out the cause.
reference_reply: >-
  You're right about graphs: the left half of this field does have negative X. A turn block's number is an
  amount of spin, though, and not a place. Your block has two settings that you chose with left in mind.
  Predict what each one does to the spin, then read the block as one whole instruction and act it out with
  your hand. Which way do you end up pointing, and why?
answer_reply: >-
  A negative angle flips the turn, so left -90 means right 90. Change it to turn left for 90 degrees.
proof:
  playground: reef
  goal: [ended = finished, x = -700, y = 700]
  symptom: [ended = finished, x = 700, y = 700]
  fix: fixed.blocks
