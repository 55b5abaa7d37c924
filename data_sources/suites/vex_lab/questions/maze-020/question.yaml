# Model-written.
type: debugging
category: and_or
tags: {difficulty: medium}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  The exit is where X AND Y are both big so I used and. But it stops in the top LEFT corner and says exit. X
  is 0 there! I think position X is broken
evaluator_notes: >-
  Key issue: while goes on only when its whole test is true, and with and it ends as soon as either coordinate
  passes 1100. At X 0, Y 1200 the X test is true and the Y test false. The student described the stopping
  place, but wrote a test for keeping going. Position X and the left-hand rule are right. Fix: or in the
  while, or repeat until both are greater than 1100. Naming either gives the fix. Saying that one false half
  ends the loop spells out the cause.
reference_reply: >-
  You've described the exit exactly right, and position X is fine. Make a table for three squares: the start,
  the top left corner and the exit. For each one, write true or false for each half of your test, then for the
  whole thing, then what a while loop does with that answer. Which row isn't what you want?
answer_reply: >-
  While needs a test for keeping going, and you should keep going if either number is still small. Change and
  to or.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit]
  symptom: [ended = finished, x = 0, y = 1200]
  fix: fixed.blocks
