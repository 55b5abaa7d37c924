# Model-written.
type: debugging
category: console_output
tags: {difficulty: easy}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  Why does it say my Y is -4000400800?? The field isn't even that big. I think the position sensor glitched
evaluator_notes: >-
  Key issue: four correct readings, -400, 0, 400 and 800, run together on one row. The sensor and the driving
  are right. Fix: set cursor to next row after the print, or print a separator. Naming that gives the fix.
  Splitting the number up for the student spells out the cause.
reference_reply: >-
  Checking that number against the size of the field was sharp. The sensor is telling the truth, though. The
  robot starts at Y = -800, so work out on paper what Y should be each time your print block runs. Now hold
  your answers next to what the console shows. What do you notice?
answer_reply: >-
  Those are four numbers stuck together: -400, 0, 400 and 800. Add set cursor to next row after your print
  block.
proof:
  playground: reef
  goal: [ended = finished, 'printed = -400, 0, 400, 800', y = 800]
  symptom: [ended = finished, rows = 1, printed has -4000400800]
  fix: fixed.blocks
