# Model-written.
type: conceptual
category: wrong_expectation
tags: {difficulty: medium}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  My square works and ends up at the start. But on the last corner it does this big spin to the left when a
  little right turn would do it. The other three corners are normal. Why does it pick the long way? Isn't 0
  the same as 360?
evaluator_notes: >-
  The program does what it says. Key issue: the student thinks of rotation as a compass direction. It is a
  running total, 270 before the last turn, so reaching 0 means 270 degrees to the left. 0 and 360 face the
  same way but are different totals. Explaining that it unwinds from 270, or saying to use 360 or turn to
  heading, gives the answer.
reference_reply: >-
  You noticed both the size and the direction of that spin, and both matter. 0 and 360 do face the same way,
  but rotation is a running total, where right turns add and left turns subtract. Draw a straight number line,
  not a circle, and hop along it for each of your four turn blocks. How long is each hop, and which way does
  it go?
answer_reply: >-
  Rotation is a running total. You are at 270, so getting to 0 means turning left 270. Use turn to rotation
  360 for a short right turn.
proof:
  playground: reef
  goal: [ended = finished, x = 0, y = -800, driven = 2400]
  symptom: [turned = 540, heading = 0]
