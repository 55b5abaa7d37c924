# Model-written.
type: debugging
category: pen_state
tags: {difficulty: easy}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  robot goes in a square but theres no square. i picked blue, is blue broken
evaluator_notes: >-
  Key issue: the pen starts up and is never lowered. Choosing a color does not lower it, and any other color
  would leave the canvas just as blank. The driving is right. Fix: move pen down before the repeat. Naming
  that block gives the fix; saying that their pen is still up gives the cause.
reference_reply: >-
  Your loop already steers a perfect square, and blue works fine. Draw a blue line on scrap paper with a
  marker, slowly, and list each thing your hand has to do, starting from the desk. Can you match every item on
  your list to a block in your program?
answer_reply: >-
  Picking blue doesn't lower the pen. Put move pen down above the repeat.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [lines = 0, driven = 1400]
  fix: fixed.blocks
