# Model-written.
type: optimization
category: rotation_or_heading
tags: {difficulty: hard}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  The garden is right but takes about 55 seconds and the limit for our showcase is 45. It stays at each flower
  for ages after finishing it, and that's my wait 4 seconds, 4 times 4 is 16, so deleting it gets me there. I
  just like my keep going message. Is there a way to keep it and still make the time?
evaluator_notes: >-
  Key issue: the wait is in a separate stack that nothing waits for (deleting it would save nothing). The
  delay is turn to rotation 90: each bloom adds 2160 degrees to the running total, and the robot unwinds
  nearly six whole spins, about 5 s, after every flower. Improvement: turn to heading 90, which draws the same
  picture in a run of just under 40 s. Naming that swap gives the answer; saying that it unwinds its rotation
  spells out the cause.
reference_reply: >-
  You found the right moment to investigate, and you can keep your message: a plain broadcast goes straight
  on, so that wait never holds up the robot. Print drive rotation and drive heading just after bloom, with the
  broadcast disabled so they stay on screen, and watch the robot closely until it leaves the first flower.
  What is it doing, and how do those numbers explain it?
answer_reply: >-
  Keep the wait, it doesn't hold up the robot. Turn to rotation 90 unwinds all the spins from each flower. Use
  turn to heading 90 in the loop.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix, seconds < 45, printed has keep going]
  symptom: [last_moved > 50, turned > 16000]
  fix: fixed.blocks
