# Model-written.
type: debugging
category: broadcast_timing
tags: {difficulty: medium}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  ok so goOut works when i test it alone. when i add comeBack after it the robot just turns around at the
  start and prints back without going anywhere. so comeBack has to be the broken one right
evaluator_notes: >-
  Key issue: broadcast goes straight on, so both receivers start together and replace each other's moves.
  ComeBack, still at the start, works out distances of 0. Each stack is right by itself. Fix: broadcast goOut
  and wait. Naming that block, or moving the second broadcast to the end of goOut, gives the fix. Saying that
  the two run at once spells out the cause.
reference_reply: >-
  Testing goOut alone was a smart way to split the problem. ComeBack's moves are right too, so look at how the
  two get going. Put a print at the very top and very bottom of each when I receive stack, with four different
  words. Write down the order you expect, then run it. What order do you get?
answer_reply: >-
  Both messages go out at once, so the stacks fight. Change the first one to broadcast goOut and wait.
proof:
  playground: reef
  goal: [ended = finished, x = 0, y = -800, farthest > 1300, driven = 3600]
  symptom: [ended = finished, farthest < 900]
  fix: fixed.blocks
