# Model-written.
type: debugging_iterative
category: pen_state
tags: {difficulty: easy}
assignment: canvas
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  I want the number 11 but the two 1s are joined at the top. So I added pen up and pen down and it looks
  EXACTLY the same
evaluator_notes: >-
  Key issue: the added pen up comes after the 200 mm drive between the digits, so the pen is up only for a
  turn, which leaves no mark anyway. Fix: lift it before that drive. Saying where to move it gives the fix.
  Saying that it is only up for the turn spells out the cause.
reference_reply: >-
  Annoying when a change does nothing! Pen up and pen down are the right tools, though. Sketch your picture
  and label each of its three lines with the drive block that made it. Then write beside each one whether the
  pen is up or down at that moment. Which label isn't what you wanted?
answer_reply: >-
  Your pen lifts after the joining line is already drawn. Move pen up above the 200 mm drive.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [lines = 3, drawn = 1000]
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
      symptom: [lines = 3, drawn = 1000]
