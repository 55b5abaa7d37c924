# Model-written.
type: debugging_iterative
category: threshold
tags: {difficulty: medium}
assignment: canvas
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  I'm drawing a giant flagpole and flag top, up to the wall then along it to the corner. It touches the top
  wall and won't turn. I made the number smaller because it's obviously at 0 when it's touching. Nope.
  Sensor's busted.
evaluator_notes: >-
  Key issue: FrontDistance measures from the robot's center, which stops 67 mm from a wall, so it never reads
  under 50 or 20. The sensor works. The plain drive followed by wait until is right. Fix: a limit above 67, or
  a bumper test. Giving a value or saying to raise it gives the fix; saying that it can't read below 67 spells
  out the cause.
reference_reply: >-
  Your drive and wait until are a good pair for this, and the sensor works. You have a claim you can test:
  that it reads 0 when touching. Add a second when started that waits 4 seconds and then prints FrontDistance.
  With the robot pressed on the wall, what does it say, and what would your test make of that?
answer_reply: >-
  It measures from the robot's center, so touching reads 67. Use FrontDistance < 80.
proof:
  playground: canvas
  goal: [ended = finished, lines = 2, x > 790, y > 790, colors = green]
  symptom: [ended = time_up, y = 933, turned = 0]
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
      symptom: [ended = time_up, turned = 0]
