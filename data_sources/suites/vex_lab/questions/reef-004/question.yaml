# Model-written.
type: debugging
category: never_stopped
tags: {difficulty: easy}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  it prints made it to the middle at the right time but then keeps going and crashes. there arent even any
  more blocks after that so how is it still moving
evaluator_notes: >-
  Key issue: a plain drive carries on after its stack has finished, and nothing stops it. The wait until is
  right, as the print shows. Fix: stop driving after the wait. Naming stop driving or stop project gives the
  fix. Saying that the robot is still obeying the first block because nothing cancelled it spells out the
  cause.
reference_reply: >-
  That print was useful: it shows your wait until notices the middle just fine. So look at the wheels instead.
  Go through your three blocks and say, for each one, exactly what it tells the wheels to do and for how long.
  When you get to the bottom, what is the last thing the wheels were told?
answer_reply: >-
  Drive forward keeps going even when the blocks run out. Put a stop driving block right after the wait until.
proof:
  playground: reef
  goal: [ended != crashed, last_moved < 5, x = 0, y = 0 +- 40, printed has middle]
  symptom: [ended = crashed, printed has middle]
  fix: fixed.blocks
