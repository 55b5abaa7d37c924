# Model-written.
type: debugging
category: waits_in_sequence
tags: {difficulty: medium}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  I added a thing so it says yum when trash is coming up. Before that it bounced forever with no problems. Now
  it drives over the blue like it's not there. Can printing make the DownEye lag?
evaluator_notes: >-
  Key issue: the waits run in order, so until trash comes within 500 mm ahead, the stack is held at the first
  and blue is not tested. Any crossing with no trash in the beam ends in the coral. Printing causes no lag,
  and both tests are right by themselves. Fix: watch for trash in a separate stack, or test both with ifs in
  one loop. Naming either gives the fix; saying that it is stuck at the trash wait spells out the cause.
reference_reply: >-
  Knowing that it worked before the yum part narrows things down nicely. Printing doesn't slow the eye,
  though. Imagine a trip across the sand where no trash happens to be in the robot's path. Move your finger
  down the blocks as the robot drives. Which block is your finger on when the robot rolls onto the blue, and
  what is that block asking?
answer_reply: >-
  The program is stuck waiting for trash, so it never reaches the wait for blue. Move the trash wait and the
  print into their own when started with a forever loop.
proof:
  playground: reef
  goal: [ended = time_up, driven > 40000, crossings >= 20, printed has yum]
  symptom: [ended = crashed, seconds < 40]
  seeds: 6
  fix: fixed.blocks
