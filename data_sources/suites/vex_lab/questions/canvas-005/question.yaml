# Model-written.
type: debugging
category: direction_or_sign
tags: {difficulty: easy}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  wanted 4 stairs going up to the right. got a box.
evaluator_notes: >-
  Key issue: both turns go right, so the robot circles one 120 mm square twice. After each tread it faces down
  instead of up. Fix: make the second turn left, or turn to heading 0. Naming left for that turn gives the
  fix; saying that it always turns the same way spells out the cause.
reference_reply: >-
  The first two lines it draws already make one good stair, up and then across. Stand up and be the robot for
  one trip through your repeat, with the front of the room as up. Which way are you facing at the end, and
  which way does the next stair need to start?
answer_reply: >-
  Both turns are right turns, which makes a box. Change the second to turn left for 90 degrees.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [closed = true, width = 120, height = 120]
  fix: fixed.blocks
