# Model-written.
type: debugging_iterative
category: broadcast_timing
tags: {difficulty: medium}
assignment: maze
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  First it skipped nearly everything and just did one turn on the start square. I added waits and now it does
  stuff, but it turns before the opening and hits the wall. The hallway is 600, I measured. Is the robot bad
  at measuring when you use broadcasts?
evaluator_notes: >-
  Key issue: a plain broadcast goes straight on, and the next move replaces the one under way. With no waits
  the moves replace each other at once, and only one turn is completed. With 1 s waits, the 600 mm drive,
  which needs about 1.2 s, is replaced by the turn near Y 490, and the next drive meets the wall at X 83. The
  distances and turns are right, and the robot measures well. Fix: broadcast and wait, or waits long enough
  for each move. Naming either gives the fix. Saying that the turn cuts the drive short spells out the cause.
reference_reply: >-
  Adding the waits was real progress, and 600 is right. The robot measures just as well with broadcasts. Use
  the speed in the assignment to draw a timeline of the first two seconds, with one line for what when started
  is doing and one for the hallway stack. Where is the robot when corner is sent, and what happens to it then?
answer_reply: >-
  600 mm takes longer than your 1 second wait, so the turn cuts it off. Use broadcast and wait for all four,
  and remove the waits.
proof:
  playground: maze
  goal: [ended != time_up, zone = checkpoint]
  symptom: [visited lacks checkpoint, x = 83, collisions = 1]
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
