# Model-written.
type: debugging_iterative
category: timer
tags: {difficulty: medium}
assignment: reef
materials: more_blocks.txt
code: [attempt1.blocks, attempt2.blocks]
student_message: >-
  I want it to bounce for 20 seconds and then take a break. It never takes the break. I added a reset timer at
  the top in case the timer wasn't starting but nope. It bounces great though
evaluator_notes: >-
  Key issue: the reset timer in the blue branch runs at every edge, a few seconds apart, so the timer never
  gets near 20. The timer starts by itself, so the added reset is harmless. Fix: remove the reset from inside
  the if. Saying so gives the fix; saying that each bounce restarts the timer spells out the cause.
reference_reply: >-
  It does bounce well, and your experiment was worth doing: now you know that starting the timer wasn't the
  trouble. Take a look at what the timer is really doing. Print timer in seconds inside your loop, one per
  row, and watch the numbers alongside the robot for half a minute. How high do they get, and what is the
  robot doing then?
answer_reply: >-
  The reset timer inside your if sends the timer back to 0 at every bounce. Delete that one.
proof:
  playground: reef
  goal: [ended = finished, seconds > 20, seconds < 24, driven > 5000, printed has break]
  symptom: [ended = time_up, rows = 0]
  seeds: 4
  fix: fixed.blocks
  also_fails:
    - code: attempt1.blocks
      symptom: [ended = time_up, rows = 0]
