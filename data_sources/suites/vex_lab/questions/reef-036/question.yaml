# Model-written.
type: debugging
category: broadcast_timing
tags: {difficulty: hard}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  it drives up to the blue and then just SITS there for the whole 3 minutes. no backing up, no number. i know
  why, its because you can only receive a message once and i already used up cruise at the start. so do i have
  to make cruise2 cruise3 cruise4?? that would take forever
evaluator_notes: >-
  Key issue: while the eye is on blue, the forever loop broadcasts escape on every pass, and each broadcast
  restarts that stack from the top. It never outlasts its 0.25 second wait, so the robot stays on blue.
  Messages can be reused, and the second broadcast of cruise is never reached. Setting the velocity to 10 *
  bumps, which is 0, looks like the cause but is harmless: it becomes 40 before the reverse, and with 40 in
  its place the robot still freezes. Fix: broadcast escape and wait, or wait until off the blue after
  broadcasting. Naming either gives the fix; saying that escape keeps being restarted spells out the cause.
reference_reply: >-
  Good news: no cruise2 needed, since a message can be received any number of times. And noticing that no
  number prints is a useful clue about how far escape gets. Put a print of the letter A at the very top of the
  escape stack, and a print of B just under its wait. Predict what one visit to the blue should put in the
  console, then run it. What do you really get, and what could make that happen?
answer_reply: >-
  Messages can be reused. Your forever loop keeps restarting escape before it gets past the wait. Change
  broadcast escape to broadcast escape and wait.
proof:
  playground: reef
  goal: [ended = time_up, driven > 40000, crossings >= 20]
  symptom: [ended = time_up, zone = strip, last_moved < 4, rows = 0]
  seeds: 3
  fix: fixed.blocks
  also_fails:
    - code: guess.blocks
      symptom: [zone = strip, last_moved < 4]
