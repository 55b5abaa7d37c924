# Model-written.
type: debugging
category: arithmetic
tags: {difficulty: medium}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  i made a block that can do ANY shape. except it doesnt turn at all, it goes straight into the top wall.
  pretty sure turn blocks dont accept math blocks
evaluator_notes: >-
  Key issue: the turn is sides / 360, about a hundredth of a degree, so the robot goes almost straight and
  meets the top wall on its seventh side. Turn blocks take arithmetic, and the inputs are in the right order.
  Fix: 360 / sides. Telling them to flip the division gives the fix; saying that it is backwards spells out
  the cause.
reference_reply: >-
  One block for every shape is an ambitious idea, and your repeat uses sides well. Turn blocks do accept math.
  Take the triangle: type your math block into a calculator exactly as it reads, left to right, with 3 for
  sides. How does the answer compare with the turn a triangle needs?
answer_reply: >-
  Math works there, but the division is backwards. Use 360 / sides.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [ended = time_up, y = 933, turned < 1]
  fix: fixed.blocks
