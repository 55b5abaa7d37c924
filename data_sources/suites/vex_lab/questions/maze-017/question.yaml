# Model-written.
type: conceptual
category: wrong_expectation
tags: {difficulty: easy}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  rightdistance says 750 and then 150 but the robot is on the same square both times and the walls didnt move.
  which number is the real one
evaluator_notes: >-
  Key issue: both are right. The sensor points out of the robot's own right side, not toward the right of the
  map. At X 0, Y 600 it first looks along the hallway to a wall 750 mm away, and after the half turn it looks
  at the outer wall 150 mm away. Saying that the sensor turns with the robot and so sees the other wall gives
  the answer.
reference_reply: >-
  Both are real, and printing twice from one square makes a neat experiment. Cut out a paper robot and mark
  its nose and its right sensor. Set it on the map at X 0, Y 600, and act out the rest of your program. At
  each print, which wall would you measure to, and how far away is it?
answer_reply: >-
  Both are. The sensor turns with the robot, so it first looks down the long hallway, and after the 180 it
  faces the outer wall 150 mm away.
proof:
  playground: maze
  goal: [ended = finished, y = 600, heading = 180]
  symptom: [printed has 750, printed has 150]
