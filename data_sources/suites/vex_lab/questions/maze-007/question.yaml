# Model-written.
type: debugging
category: wrong_sensor
tags: {difficulty: easy}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  It FINDS the exit, drives right on top of the red, and then turns around and leaves again lol. Maybe the red
  is the wrong shade?
evaluator_notes: >-
  Key issue: the loop asks FrontEye for red, but the red is on the floor and walls have no color, so the test
  is never true. The shade is fine. The wall following is right, and so is the other use of FrontEye, for
  walls. Fix: DownEye detects red in the repeat until. Naming DownEye as the one to use gives the fix. Saying
  that FrontEye can't see the floor spells out the cause.
reference_reply: >-
  Getting all the way to the exit with so few blocks means your wall following works. The shade of red is
  fine. Draw the robot from the side, parked on the exit, and color in whatever is red. Then read the test in
  your repeat until, and draw an arrow for where that test is looking. What does your arrow hit?
answer_reply: >-
  The red is on the floor, where FrontEye can't see it. In the repeat until, switch FrontEye to DownEye.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit, printed has escaped]
  symptom: [ended = time_up, visited has exit, rows = 0]
  fix: fixed.blocks
