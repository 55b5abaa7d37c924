# Model-written.
type: conceptual
category: wrong_expectation
tags: {difficulty: easy}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  I doubled the velocity from 50 to 100 so it should go twice as far right? But it prints 200 both ways. Is 50
  secretly the max
evaluator_notes: >-
  The program is right. Key issue: the student takes velocity to affect distance. Drive for goes 1000 mm at
  any speed, from Y = -800 to 200; at 100% it takes about 1 second and at 50% about 2. 50 is not the limit.
  Saying that velocity changes only the time gives the answer.
reference_reply: >-
  Changing one number and printing the result is a proper experiment. 50 isn't a secret limit, so something
  did change that your print doesn't measure. Run it at 10 and then at 100, counting out loud until the robot
  stops. What is different, what is the same, and which of your blocks is in charge of each?
answer_reply: >-
  Velocity only changes how fast it gets there. Drive for 1000 mm always goes 1000 mm, so you end at 200
  either way, just in half the time.
proof:
  playground: reef
  goal: [ended = finished, x = 0, y = 200]
  symptom: [driven = 1000, seconds < 1.2]
