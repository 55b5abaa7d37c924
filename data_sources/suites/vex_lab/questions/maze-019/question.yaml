# Model-written.
type: debugging
category: coordinates
tags: {difficulty: medium}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  I got every number straight off the edges of the map so they can't be wrong. It's perfect up to blue. Then
  it's supposed to go to 900 and turn up but it keeps going to the far wall. Does the blue square mess up the
  distance?
evaluator_notes: >-
  Key issue: the numbers are the coordinates of each corner, but drive for takes a distance from where the
  robot is. The first three agree by luck: two start from 0, and 600 down to 300 is 300. From X 600, driving
  900 aims at X 1500 and meets the wall at X 1283. Blue does nothing, and the headings are right. Fix: the
  differences, 300, 300, 300, 300, 600, 300 and 600 after blue. Giving a value, or saying to subtract, gives
  the fix. Saying that it drives 900 more rather than to 900 spells out the cause. Later legs have the same
  fault.
reference_reply: >-
  You read the map accurately, and your headings are all right. Blue doesn't affect driving. Put your finger
  on the blue square and note its X. Now do exactly what the next drive block says, counting off 300 mm for
  each square, and ignore the walls. What X do you end on, and why isn't it the one you planned? What you find
  will matter for later legs too.
answer_reply: >-
  Drive for wants how far to go, not the coordinate. After blue, use 300, 300, 300, 300, 600, 300 and 600.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit]
  symptom: [ended = time_up, x = 1283, y = 300]
  fix: fixed.blocks
