# Model-written.
type: debugging
category: my_block_inputs
tags: {difficulty: easy}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  only the small box shows up. the robot keeps moving for a while after so maybe it runs out of ink?
evaluator_notes: >-
  Key issue: the definition drives a typed 150 and never uses size, so all three boxes are drawn on top of
  each other. There is no ink limit. Fix: put size in the drive block. Telling them to do so gives the fix;
  saying that the input is unused spells out the cause.
reference_reply: >-
  Good eye that it keeps moving. The pen can't run out, so it is drawing that whole time. Take just your box
  450 block and follow the 450 into the definition, block by block. How far does each side go, and where does
  that number come from?
answer_reply: >-
  Ink is unlimited. Your box always drives 150. Drag the size input into the drive block in place of 150.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [lines = 12, width = 150]
  fix: fixed.blocks
