# Model-written.
type: debugging
category: threshold
tags: {difficulty: hard}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  It turns down toward the blue square, goes a tiny bit and just stops with nothing in front of it. The
  console says 367 so it's not a wall, and 367 isn't under my gap either. I think the forever stack is hogging
  the sensor so the other one freezes. I've been stuck on this ALL period.
evaluator_notes: >-
  Key issue: with gap 250, the leg along Y 600 stops near X 500, about 100 mm short of the square's center.
  After the turn, the robot's side meets the end of the wall that reaches X 450, since it needs 67 mm of room,
  and it is held at Y 517. The sensor looks in a line from the center, misses that wall and reads 367 to the
  far one, so the wait never ends. Stacks can share a sensor. The 20% velocity is only slow, and the headings
  are right. Fix: a gap of about 150 to 170, so that it stops mid-square. Giving such a value, or saying to
  lower gap, gives the fix. Saying that it stopped early and is caught on the wall's end spells out the cause.
reference_reply: >-
  A whole period is rough, and that 367 is good evidence. Stacks can share a sensor, so nothing is being
  hogged. Draw the square at X 600, Y 600 and its neighbors big, with their walls. Use your to wall block to
  work out exactly where the robot's center is when it turns toward blue, and draw its body there, 67 mm each
  way. What happens as you slide it down?
answer_reply: >-
  With gap at 250 it turns about 100 mm early, and its side catches the end of a wall that the sensor misses.
  Set gap to 160.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit, collisions = 0]
  symptom: [ended = time_up, y = 517, x = 502 +- 10, heading = 180, printed has 367]
  fix: fixed.blocks
