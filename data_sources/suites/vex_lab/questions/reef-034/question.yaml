# Model-written.
type: debugging_iterative
category: repeat_counting
tags: {difficulty: medium}
assignment: reef
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  It should cross the middle line 3 times going back and forth. But it prints 1 2 3 really fast and parks in
  the middle on the first try. I rewrote the while as a repeat until and it does the exact same thing ugh
evaluator_notes: >-
  Key issue: the if is true on every pass while the robot is in the 100 mm band, which takes about 12 passes
  to cross, so one crossing counts as three. The two loop tests mean the same, and both are right. Fix: after
  counting, wait until the robot has left the band, or use a flag. Naming that gives the fix; saying that it
  counts on every pass spells out the cause. Narrowing the band is fragile.
reference_reply: >-
  Rewriting it for nothing is irritating, but you translated that loop correctly, so you can cross it off the
  list. Next to your print of laps, print position Y as well, on its own row, and run it again. Where was the
  robot for lap 1, lap 2 and lap 3, and what does your if say about each of those places?
answer_reply: >-
  It counts on every loop pass while it is near the middle. After the print, add wait until abs of position Y
  > 50.
proof:
  playground: reef
  goal: [ended = finished, var laps = 3, driven > 4000, driven < 6500]
  symptom: [ended = finished, driven < 1200]
  seeds: 4
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
      symptom: [ended = finished, driven < 1200]
