# Model-written.
type: debugging
category: nested_loops
tags: {difficulty: medium}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  Flower with 6 square petals all touching in the middle. I get squares but they're scattered in a clump and
  there's only 3 of them?? I checked and 6 times 60 is 360 and 4 times 90 is 360 so the angles should work.
evaluator_notes: >-
  Key issue: the two counts are swapped. The inner loop drives six sides, a square and a half, and ends at the
  far corner. Each outer pass turns 600 degrees, so the fourth square lands on the first and three show. The
  angles are right. Fix: outer 6, inner 4. Telling them to swap gives the fix; saying that each petal has six
  sides driven spells out the cause.
reference_reply: >-
  Both of your sums are right, and so are the angles. Now see whether the program does those sums. On grid
  paper, trace only the first petal, making a tally mark for each drive, and stop when you reach the 60 degree
  turn. Where is your pencil, and where should the next petal begin?
answer_reply: >-
  Your repeat numbers are swapped. The inner one should be 4, for the sides, and the outer one 6, for the
  petals.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [lines = 24, turned = 2400]
  fix: fixed.blocks
