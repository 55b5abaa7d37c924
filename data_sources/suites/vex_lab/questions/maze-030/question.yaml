# Model-written.
type: debugging_iterative
category: threshold
tags: {difficulty: medium}
assignment: maze
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  It stops when it sees blue, turns left, and hits a wall, but on the map there's NO wall on that side of the
  blue square. I thought it was sliding too far so I slowed it down to 20 and it hits the same wall. Is the
  map wrong?
evaluator_notes: >-
  Key issue: DownEye is 40 mm ahead of the center and sees blue at the square's edge, Y 450, so the robot
  stops near Y 490, with its center still in the square above. That square has a wall on the map's right,
  which it meets at X 683. It stops too soon, not too late, and speed hardly matters. The map and turns are
  right. Fix: drive about 190 mm more after seeing blue, or drive until the wall ahead is about 150 mm away.
  Naming either gives the fix. Saying that it stops before it is in the blue square spells out the cause.
reference_reply: >-
  Slowing down was a good test, and the same crash tells you it isn't sliding. The map is right too. Draw the
  blue square and the one above it nice and big, with their walls, and slide a paper robot down, with its
  DownEye marked where the assignment puts it. Freeze it the instant your wait until comes true. What happens
  if you do the left turn and drive from there?
answer_reply: >-
  It sees blue at the very edge, while its middle is still in the square above. Replace stop driving with
  drive forward for 190 mm.
proof:
  playground: maze
  goal: [ended = finished, x = 900, y = 600 +- 40, collisions = 0]
  symptom: [ended = time_up, x = 683, y = 490 +- 15, heading = 90]
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
