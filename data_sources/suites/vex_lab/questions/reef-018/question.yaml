# Model-written.
type: debugging_iterative
category: exact_equality
tags: {difficulty: medium}
assignment: reef
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  It should stop at Y 500 and go right. It blew past, so I slowed it from 80 to 30 so it has time to brake.
  Blows past again, just slower. Should I try 10?
evaluator_notes: >-
  Key issue: the wait needs Y to be exactly 500, and the moving robot steps over it, by about 5 mm a check at
  30%. The wait never ends, so the stop is never reached. It is not braking distance. A lower speed would work
  only by a fluke. Fix: Y > 500. Naming that gives the fix; saying that Y jumps over 500 spells out the cause.
reference_reply: >-
  Slowing down was a fair test, and it rules out braking: the robot never even begins its turn. I wouldn't
  count on 10 either. Add a second when started with a forever loop that prints position Y, one reading per
  row, and run it again. Scroll to the rows near 500 and answer your wait until's question for each one. What
  do you get?
answer_reply: >-
  Y skips from just under 500 to just over, so it is never equal. Change = to > in the wait until.
proof:
  playground: reef
  goal: [ended = finished, y = 500 +- 25, x = 400]
  symptom: [ended = crashed, turned = 0]
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
      symptom: [ended = crashed, turned = 0]
