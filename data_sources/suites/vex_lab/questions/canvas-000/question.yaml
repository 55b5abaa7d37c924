# Model-written.
type: debugging
category: turn_angle
tags: {difficulty: easy}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  triangles have 60 degree corners, i looked it up. so why is mine like a bent line that doesnt close?? i
  think the robot isnt turning the whole 60
evaluator_notes: >-
  Key issue: 60 is the angle inside the corner, but the robot turns by the angle outside it. It does turn the
  whole 60 each time, and so draws half of a hexagon. The pen, the repeat 3 and the side are right. Fix: turn
  120 degrees. Repeat 6 closes the shape, but as a hexagon. Naming 120, or the sum 180 - 60 or 360 / 3, gives
  the fix. Saying that the robot must turn the outside angle spells out the cause.
reference_reply: >-
  You looked up the right fact about triangles, and your robot really does turn all 60 degrees. Sketch the
  triangle you want, and slide a pencil along one side, point first, like the robot. At the corner, swing it
  until it points along the next side. How does that swing compare with the 60 degree corner?
answer_reply: >-
  The robot has to turn the outside angle of each corner. Change 60 to 120 in your turn block and the
  triangle will close.
proof:
  playground: canvas
  goal: [drawing = fix]
  symptom: [closed = false, lines = 3, turned = 180]
  fix: fixed.blocks
