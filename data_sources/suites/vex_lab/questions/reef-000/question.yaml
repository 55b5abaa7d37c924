# Model-written.
type: debugging
category: set_or_change
tags: {difficulty: hard}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  It's supposed to stop after 5 pieces but it never stops, and the console is just a giant list of 1s. It's
  because two when starteds can't share a variable, my friend had the same thing. We have 5 minutes left so
  can you please just tell me which block to change
evaluator_notes: >-
  Key issue: two bugs, and the first hides the second. (1) The counting stack sets pieces to 1, so it never
  reaches 5. (2) The if runs on every pass while a piece is near, several times for each piece, which is why
  there are far more 1s than pieces. With only the first mended, the count reaches 5 at about the first piece
  and the robot stops far too soon. The friend is wrong: stacks share variables. The searching and the My
  Block are right. Fix: change pieces by 1, and then wait until FrontEye is not near an object; a piece is
  then counted twice only if the eye loses it and finds it again. Naming the change block or the wait gives a
  fix. A reply may take up either bug, but must not promise that one edit will make it stop after five.
reference_reply: >-
  Five minutes is tight, but printing pieces was smart, and it gets you there fast. Both stacks do share the
  variable, so that isn't it. Pretend pieces is 1 and the robot meets its next piece, and read your counting
  stack aloud, block by block. What is pieces afterward? Keep the print when you're done, because the length
  of that list is a second clue.
answer_reply: >-
  Replace set pieces to 1 with change pieces by 1. Then add wait until not FrontEye is near object after the
  print, so that a piece is not counted on every pass.
proof:
  playground: reef
  goal: [ended = stopped, trash >= 3, var pieces = 5]
  symptom: [ended = time_up, var pieces = 1, trash > 5, rows > 100]
  fix: fixed.blocks
  also_fails:
    - code: half_fixed.blocks
      symptom: [ended = stopped, trash <= 2]
