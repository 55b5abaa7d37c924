# Model-written.
type: debugging_iterative
category: exact_equality
tags: {difficulty: medium}
assignment: maze
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  The hallway is at Y 600 and I told it to wait until Y = 600. It drives right through 600 to the top. I cut
  the speed in half so it has time to notice and it STILL misses. It has to be at 600 at some point, you can't
  get from 0 to 1200 without it.
evaluator_notes: >-
  Key issue: the test is made sixty times a second, and the robot moves about 4 mm between tests at 25% and 8
  at 50%, so no reading is exactly 600. The robot does pass through 600, but not at a moment when it is asked.
  Slowing down does not guarantee a hit. The axis and the rest of the route are right. Fix: wait until Y is
  greater than about 595 to 600, or drive for 600 mm. Naming either gives the fix. Saying that the readings
  jump over 600 spells out the cause.
reference_reply: >-
  Your logic is right, the robot really does pass 600, and halving the speed was a sensible test. Going slower
  can't be relied on, though. Let's see the trip the way the program sees it: add a second when started that
  prints position Y on a new row, forever. Stop the run and scroll to the numbers around 600. What would your
  wait until say to each of them?
answer_reply: >-
  It moves a few mm between checks, so Y is never read as exactly 600. Use wait until position Y > 595.
proof:
  playground: maze
  goal: [ended != time_up, zone = checkpoint]
  symptom: [ended = time_up, x = 0, y = 1283, turned = 0]
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
