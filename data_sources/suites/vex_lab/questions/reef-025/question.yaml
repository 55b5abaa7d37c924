# Model-written.
type: debugging
category: threshold
tags: {difficulty: medium}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  It picks up tons of trash but my counter never prints anything. I made it count when it's closer than 20 mm
  so it only counts if it's really touching. Maybe the second when started doesn't run because the first one
  has a forever?
evaluator_notes: >-
  Key issue: a piece disappears at 100 mm from the robot's center, which is where FrontDistance measures from,
  so the reading never falls below 100 and the wait never ends. Both stacks run. Fix: a limit a little over
  100, such as 115. Giving such a number gives the fix; saying that the piece vanishes before it gets to 20
  spells out the cause.
reference_reply: >-
  Your hunting stack works really well, and its forever doesn't block anything: both when started stacks run
  together. Find out what your counter has to work with. In the first stack's loop, print FrontDistance in mm,
  one per row, and stop the run just after one pickup. Follow the numbers as the robot closes in. What is the
  smallest one you can find?
answer_reply: >-
  Both stacks run. Trash vanishes at 100 mm, so the distance never gets under 20. Change 20 to 115.
proof:
  playground: reef
  goal: [ended = time_up, trash >= 30, var got >= 28, var got <= 45]
  symptom: [ended = time_up, trash >= 30, var got = 0]
  seeds: 4
  fix: fixed.blocks
