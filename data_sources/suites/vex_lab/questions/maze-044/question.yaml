# Model-written.
type: debugging_iterative
category: leftover_state
tags: {difficulty: hard}
assignment: maze
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  It went the wrong way off the blue square so I changed the 4th number in ways from 90 to 270 and that FIXED
  that turn. Now the 5th one is wrong, it goes down instead of up. So I must have copied the second half of my
  list wrong or it's skipping an item. Can you just give me the right 10 numbers, I'm sick of this
evaluator_notes: >-
  Key issue: the split stack runs fresh start on the checkpoint, which sets drive heading to 0 while the robot
  faces down the map. Every later heading is then off by 180. The first attempt's list was entirely right, and
  no item is skipped. Changing item 4 to 270 only cancelled the error for one leg; the robot then meets the
  wall at X 900, Y 217. Starting leg at 0 is fine. Fix: stop resetting the heading at the split, and put item
  4 back to 90. Flipping all the later headings also works, but hides the cause. Naming either gives the fix.
  Saying that fresh start redefines heading 0 on blue spells out the cause.
reference_reply: >-
  Fixing one turn only to lose the next is maddening, but your test showed something odd: 270 sent the robot
  to the right of the map. No item is skipped, and your first list matched the map, so hold off on new
  numbers. Print drive heading just before your if for blue and again just after it. On the blue square, how
  do the two readings compare with what you see the robot do?
answer_reply: >-
  Your first list was right. Split runs fresh start, which sets heading to 0 while you face down. Use just
  reset timer in split, and put the 4th number back to 90.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit, collisions = 0, rows = 4]
  symptom: [ended = time_up, x = 900, y = 217, heading = 180]
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
