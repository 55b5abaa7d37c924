# Model-written.
type: debugging
category: never_stopped
tags: {difficulty: hard}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  It finds trash, prints like "target 1 at 747.5", so the sensor is right, then it zooms off and hits the
  coral without getting it. I only subtract 10 so it must be overshooting the trash. I'm going to subtract 90
  instead unless you have a better number. I don't want a lesson I just want it to work
evaluator_notes: >-
  Key issue: spot starts a plain turn and never stops it. The reading handed to report is good, but the robot
  spins about 60 degrees more during report's 0.3 second wait. The drive then reads the sensor afresh, nearly
  always gets 3000, and heads 2990 mm the wrong way. It is not overshoot, and subtracting 90 crashes just the
  same. Fix: stop driving at the end of spot; removing the wait also works. Storing the first reading alone
  would still drive the wrong way. Naming the stop or the removal gives the fix; saying that it keeps turning
  during the wait spells out the cause.
reference_reply: >-
  No lecture, just one quick check, because subtracting 90 crashes too. Your printout was a good idea, and
  that first reading is right. Now print FrontDistance and drive heading, a row each, in two places: right
  after spot, and right before the drive block. If it's only overshooting, the two pairs will match. Do they,
  and what does that tell you about the time in between?
answer_reply: >-
  It isn't overshooting. The robot keeps spinning during the wait in report and loses the trash. Add stop
  driving at the end of spot.
proof:
  playground: reef
  goal: [ended = finished, trash >= 4, rows >= 5]
  symptom: [ended = crashed, trash < 4]
  fix: fixed.blocks
  also_fails:
    - code: guess.blocks
      symptom: [ended = crashed]
