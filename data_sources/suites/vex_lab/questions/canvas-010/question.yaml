# Model-written.
type: debugging
category: block_order
tags: {difficulty: easy}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  My triangle should go red, green, blue. It goes black, red, green. I never even picked black, and where did
  my blue go?
evaluator_notes: >-
  Key issue: each color is set after the side that it was meant for, and color affects only later ink. The pen
  starts black, and nothing is drawn after blue. Fix: set each color before its drive. Telling them to move
  the colors up gives the fix; saying that each is one side late spells out the cause.
reference_reply: >-
  Writing out both color lists makes this much easier to chase, and the triangle itself is right. Grab four
  markers and act out your blocks from the top, starting with the color the assignment says the pen has. Which
  marker is in your hand at each drive, and at the very end?
answer_reply: >-
  A color only affects what's drawn after it. Move each set pen color block above the drive that it belongs
  to.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: ["colors = black, red, green"]
  fix: fixed.blocks
