# Model-written.
type: debugging
category: console_output
tags: {difficulty: easy}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  Im keeping track of how much ink I use after every side and it says 200400600. Thats like 200 kilometers. my
  adding is way off
evaluator_notes: >-
  Key issue: the adding is right. The prints 200, 400 and 600 run together on one row. Fix: set the cursor to
  the next row after each print. Naming that gives the fix; splitting the number for them spells out the
  cause.
reference_reply: >-
  Checking whether the number makes sense was smart, and no, you didn't draw 200 kilometers. Your adding is
  fine too. On paper, work out what total is each time the print block runs. Hold your answers next to what
  the console shows. What has happened to them?
answer_reply: >-
  That is 200, 400 and 600 stuck together. Add set cursor to next row after the print.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix, "printed = 200, 400, 600"]
  symptom: [printed = 200400600, rows = 1]
  fix: fixed.blocks
