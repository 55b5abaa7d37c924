# Model-written.
type: debugging
category: rotation_or_heading
tags: {difficulty: medium}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  balloon is round and everything but it never does the string, it just does laps. i already used > and not =
  like the teacher said. is the string part not snapped on right
evaluator_notes: >-
  Key issue: with 10 degree turns the heading reads 350 and then wraps to 0, so it is never above 355 and the
  loop does not end. The string blocks are attached and right. Fix: test drive rotation, or repeat 36. Naming
  either gives the fix; explaining that the heading goes from 350 back to 0 spells out the cause. Testing for
  more than 345 would leave a gap.
reference_reply: >-
  Using > was a good habit, and the string blocks are snapped on fine. Add a print of drive heading, on its
  own row, at the bottom of the loop. Before you run it, predict the numbers around the end of the first lap.
  Then check each one against your repeat until test. What do you find?
answer_reply: >-
  Heading goes from 350 back to 0, so it's never over 355. Use drive rotation in the test instead.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [ended = time_up, colors = red, turned > 1000]
  fix: fixed.blocks
