# Model-written.
type: optimization
category: efficiency
tags: {difficulty: medium}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  My pinwheel is how I want it but it takes over a minute and both speeds are maxed. Is there a secret way to
  go past 100%? I need it under 25 seconds for the gallery walk.
evaluator_notes: >-
  Key issue: five turns of 72 complete the pinwheel, and the other 25 passes retrace it. Velocity stops at
  100. Improvement: repeat 5, 12 s for the same picture. Giving 5 or telling them to cut the repeat gives the
  answer; saying that it redraws the same squares spells out the cause.
reference_reply: >-
  You've already found both speed blocks, and 100% really is the top. You can still get under 25 with the same
  picture. Run it again and watch the ink instead of the robot, making a tally for every square it drives and
  circling the ones that add something new. What does your tally tell you?
answer_reply: >-
  There's no way past 100%. The picture is complete after 5 squares, so change repeat 30 to repeat 5.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix, seconds < 25]
  symptom: [seconds > 70, lines = 120]
  fix: fixed.blocks
