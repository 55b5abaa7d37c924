# Model-written.
type: debugging
category: set_or_change
tags: {difficulty: easy}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  each line should be 50 more than the last one so its a spiral. it just scribbles a tiny square over and over
evaluator_notes: >-
  Key issue: the loop sets side to 50 on each pass, so it never grows, and the same 50 mm square is retraced.
  Fix: change side by 50. Naming the change block or side + 50 gives the fix. Saying that the loop keeps
  putting it back to 50 spells out the cause.
reference_reply: >-
  Using side for the distance is just how spirals are made. Write down the first four lengths you want. Then
  print side at the bottom of your loop, one per row, and run it. How does the console compare with your list,
  and which block decided those numbers?
answer_reply: >-
  In the loop, swap set side to 50 for change side by 50, so that it adds 50 each time.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [width = 50, lines = 14, var side = 50]
  fix: fixed.blocks
