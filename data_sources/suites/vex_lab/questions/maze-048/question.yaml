# Model-written.
type: debugging
category: luck
tags: {difficulty: hard}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  RIGHT hand wins every time. LEFT hand wins sometimes, and other times it freezes in the top left corner and
  won't turn. Same code!! Left mode has to turn left by a negative number in that corner and I think that's
  just flaky in VEX. I've run it like 30 times, please just tell me what to put instead of the negative.
evaluator_notes: >-
  Key issue: pick random -1 to 1 can give 0. Announce calls anything but 1 LEFT hand, and with 0 every turn is
  0 degrees, so the robot drives straight to X 0, Y 1200 and stays in the while loop. That is about a third of
  runs. Real left-hand runs, with -1, always win, and negative turns are reliable. The wall-following loop is
  right for both 1 and -1. Fix: choose only -1 or 1, by picking again on 0 or mapping a two-way pick. Naming
  such a change gives the fix. Saying that hand can be 0 spells out the cause.
reference_reply: >-
  Thirty runs would make anyone want the answer, and sorting them by hand was a smart move. Negative turns
  aren't flaky: they work the same way every time, so something must differ between your LEFT runs. Print the
  number of degrees that your first turn block is given, and run until you have a LEFT win and a LEFT freeze.
  What differs, and where could that have come from?
answer_reply: >-
  Negatives are fine. Pick random -1 to 1 sometimes gives 0, which makes every turn 0 degrees. Set hand to
  (pick random 0 to 1) * 2 - 1.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit, collisions = 0, driven > 6000]
  symptom: [ended = time_up, x = 0, y = 1200, turned = 0, printed has LEFT hand]
  shows: sometimes
  seconds: 60
  fix: fixed.blocks
