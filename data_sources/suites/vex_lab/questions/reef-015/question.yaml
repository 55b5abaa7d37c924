# Model-written.
type: optimization
category: efficiency
tags: {difficulty: easy}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  My lap takes 18 seconds and another table gets under 12. Velocity is already 100 so I'm maxed out. How do I
  go faster? (I need the waits so each move has time to finish.)
evaluator_notes: >-
  The program works. Key issue: five waits of 2 seconds are 10 of its 18 seconds, and the student wrongly
  believes that they are needed. Drive for and turn for already hold the stack until done. Improvement: remove
  the waits, giving about 8 seconds. Turn velocity could save only about 1 second. Telling them to remove or
  shorten the waits gives it away.
reference_reply: >-
  Your lap closes exactly where it began, so the route is solid. Before deciding you're maxed out, test your
  idea about the waits. Run it once and watch only the wheels, keeping your finger on the block that is
  running. During each wait 2 seconds, how much of the move before it is still left to do?
answer_reply: >-
  Drive for and turn for already wait until they finish. Delete all five wait blocks and the lap takes about 8
  seconds.
proof:
  playground: reef
  goal: [ended = finished, x = 0, y = -800, driven = 6000, seconds < 12]
  symptom: [ended = finished, seconds > 17]
  fix: fixed.blocks
