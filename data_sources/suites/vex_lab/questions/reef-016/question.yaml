# Model-written.
type: debugging
category: block_order
tags: {difficulty: easy}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  i need to write down the Y at the far end for my worksheet. it drives up there and comes back but it always
  prints -800 no matter what distance i put
evaluator_notes: >-
  Key issue: the print is the first block, so it reports the start. The trip is right. It is not printing
  after the return, though that spot is also -800. Fix: move the print to after the first drive; it then shows
  700. Saying where to move it gives the fix, and saying that it prints before moving spells out the cause.
reference_reply: >-
  Trying different distances was a useful test, since it shows this number doesn't depend on the trip. Clear
  the console, press start, and keep one eye on the console and one on the robot. Where is the robot at the
  instant the number pops up, and where did you want it to be?
answer_reply: >-
  Your print runs before the robot moves. Drag it to just under the first drive block and it will print 700.
proof:
  playground: reef
  goal: [ended = finished, y = -800, driven = 3000, printed = 700]
  symptom: [ended = finished, driven = 3000, printed = -800]
  fix: fixed.blocks
