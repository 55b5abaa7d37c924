# Model-written.
type: debugging
category: loop_count
tags: {difficulty: easy}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  my stop sign has a hole in the bottom left. does the pen come up too early? the rest looks really good
evaluator_notes: >-
  Key issue: the repeat runs 7 times, and a stop sign with 45 degree turns has 8 sides. The pen rises only
  once the robot has done all its driving, so it is not early. Fix: repeat 8. Giving that number or telling
  them to add a pass gives the fix.
reference_reply: >-
  It does look good, since your 45 degree turns make even corners. The pen stays down for every bit of
  driving, so it isn't lifting early. Find a picture of a real stop sign and number its sides, then number
  yours the same way. Where in your program does your last number come from?
answer_reply: >-
  The pen is fine. An octagon has 8 sides and you repeat 7 times, so make it repeat 8.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [lines = 7, closed = false]
  fix: fixed.blocks
