# Model-written.
type: conceptual
category: wrong_expectation
tags: {difficulty: easy}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  The top square is at Y 1200 and I start at 0, so why does the distance sensor say 1350 at the start? And it
  says 150 when I get there, not 0. Is it just always off by 150?
evaluator_notes: >-
  Key issue: the program and sensor are right. 1200 is the center of the top square, and the sensor measures
  from the robot's center to the wall, which is half a 300 mm square beyond that. It is no error to subtract.
  The student should work out that the wall is at Y 1350, half a square past the center. Saying that gives the
  answer.
reference_reply: >-
  Nice catch that both readings differ from your guess by the same amount. The sensor is accurate, though.
  Draw just the top square, big, with its width labeled, and use the assignment to mark where in it Y 1200 is.
  Add the robot and a line for what the sensor measures. How long is your line?
answer_reply: >-
  It isn't off. Y 1200 is the middle of the square, and the wall is half a square, 150 mm, past that, at 1350.
proof:
  playground: maze
  goal: [ended = finished, y = 1200, collisions = 0]
  symptom: ["printed = 1350, 150"]
