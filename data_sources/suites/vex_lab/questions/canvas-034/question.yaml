# Model-written.
type: conceptual
category: wrong_expectation
tags: {difficulty: medium}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  I thought this would draw a line that slows down and then stays put once step runs out. But the robot ends
  up back where it STARTED and I don't have a single reverse or turn block. Is there an auto go home when a
  project ends?
evaluator_notes: >-
  Key issue: the program does just what it says. Step runs 300, 200, 100, 0, -100, -200, -300; variables go
  below 0, and a negative forward drive goes backward, so the moves cancel. There is no return home. Saying
  that step goes negative and the robot backs up gives the answer.
reference_reply: >-
  There's no auto go home, and your prints are just the evidence you need: the trip back shows up while the
  loop is still running. Next to each of the seven console rows, write what step was for that drive and how
  much Y changed. What pattern links those two columns?
answer_reply: >-
  No. Step keeps dropping below 0, and driving forward a negative distance goes backward, so the last three
  moves undo the first three.
proof:
  playground: canvas
  goal: [ended = finished, height = 600, driven = 1200]
  symptom: ["printed = 300, 500, 600, 600, 500, 300, 0", y = 0]
