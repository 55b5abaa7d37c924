# Model-written.
type: conceptual
category: rotation_or_heading
tags: {difficulty: easy}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  i turned left 90 and it printed 270. i did NOT turn 270, i watched it. it goes to the right spot tho. why is
  the number wrong
evaluator_notes: >-
  The program is right. Key issue: the student takes drive heading for the amount turned. It is a compass
  direction, counted clockwise from 0 to 359, and a quarter turn left of 0 is 270. Explaining that left from 0
  counts down from 360 to 270 gives the answer. Saying in general what heading reports does not.
reference_reply: >-
  You watched carefully: it turned just 90. The 270 is correct as well, because drive heading reports a
  direction and not how much you turned. Draw a compass with 0 at the top and 90 on the right, and keep going
  around to label the other two sides. Then put a pencil on it like your robot and make your turn. What do you
  find?
answer_reply: >-
  Heading is a compass direction from 0 to 359, going clockwise. Turning left 90 from 0 gives 360 - 90, which
  is 270.
proof:
  playground: reef
  goal: [ended = finished, x = -400, y = -200]
  symptom: [printed = 270, turned = 90]
