# Model-written.
type: debugging
category: arithmetic
tags: {difficulty: medium}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  On paper I do 1350 take away 150, divide by 300, and get 4 squares. I built the same thing with the same
  numbers in the same order and it says 1349.5 and slams into the top wall. The sensor must be giving it some
  weird number.
evaluator_notes: >-
  Key issue: the divide block is inside the subtract block, so 150 / 300 is worked out first and 0.5 is taken
  from 1350. The sensor reads 1350, and the paper method is right, as is the drive. Fix: put the subtraction
  inside the left slot of the divide. Describing that nesting gives the fix. Saying that it divides first
  spells out the cause.
reference_reply: >-
  Your paper method is right, and the sensor really does read 1350, so you have everything you need to crack
  this. How much did the computer take away from 1350 to get its answer? Look closely at the outlines of your
  two math blocks, and see if you can do by hand the steps that produce that amount. How are they different
  from your paper steps?
answer_reply: >-
  Your blocks do 150 / 300 first. Put FrontDistance - 150 inside the left slot of the divide block, with 300
  on the right.
proof:
  playground: maze
  goal: [ended = finished, y = 1200, collisions = 0, var free = 4]
  symptom: [ended = time_up, y = 1283, var free = 1349.5]
  fix: fixed.blocks
