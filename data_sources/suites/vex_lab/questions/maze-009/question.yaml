# Model-written.
type: debugging
category: never_stopped
tags: {difficulty: easy}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  My challenge is to park at the top of the first hallway without touching the wall. It prints my message
  before the wall so it KNOWS the wall is there, and then it crashes anyway.
evaluator_notes: >-
  Key issue: a plain drive forward carries on after the stack has ended, and nothing stops it. The sensor and
  the 200 are fine, and the message prints at about Y 1150. Fix: stop driving after the wait until. Naming
  that block gives the fix. Saying that nothing tells the wheels to stop, or that the drive is still on,
  spells out the cause.
reference_reply: >-
  Using the message as evidence was good thinking: it proves that your sensor and your 200 catch the wall in
  time. Go down your blocks one at a time, and beside each write what the wheels are doing just after it runs,
  and which block told them to. What do you have written at the bottom?
answer_reply: >-
  Drive forward keeps going until something stops it. Add stop driving straight after the wait until.
proof:
  playground: maze
  goal: [ended = finished, collisions = 0, y > 1050, printed has wall]
  symptom: [ended = time_up, collisions = 1, y = 1283, printed has wall]
  fix: fixed.blocks
