# Model-written.
type: debugging_iterative
category: exact_equality
tags: {difficulty: medium}
assignment: canvas
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  The stem is supposed to stop at Y 500 and then I draw the tulip. It blows past and hits the wall. I slowed
  it way down so it has time to stop and I WATCHED the Y number go through 500 and it still didn't.
evaluator_notes: >-
  Key issue: position is tested about 60 times a second and moves about 3.3 mm between tests at 20%, so it
  goes from just under 500 to just over and never equals it. Stopping time is not the trouble: stop driving is
  never reached. Fix: test Y > 500, or drive for 500 mm. Naming either gives the fix; saying that it skips 500
  spells out the cause.
reference_reply: >-
  That's maddening when you watched it happen, and slowing down was a fair test. This robot stops instantly,
  so it isn't short of time. In a scratch project, drive forward at 20% and print position Y on a new row in a
  repeat 200. Scroll to the rows near 500. What would your wait until say about each one?
answer_reply: >-
  Y jumps a few mm at a time and is never exactly 500. Change the = to >.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [ended = time_up, y = 933, colors = green]
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
      symptom: [ended = time_up, y = 933]
