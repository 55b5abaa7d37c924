# Model-written.
type: debugging
category: heading_or_turn
tags: {difficulty: easy}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  I'm trying to drive in a square. The first corner is perfect but after that it forgets to turn and runs off
  the right side. Does repeat skip blocks sometimes?
evaluator_notes: >-
  Key issue: turn to heading 90 faces a fixed direction. After the first corner the robot already faces 90, so
  the block runs and does nothing. Repeat skips nothing. Fix: turn right for 90 degrees. Naming that block
  gives the fix. Saying that it is already facing 90 spells out the cause.
reference_reply: >-
  Noticing that only the first corner works is a real clue. Repeat never skips, so your turn block gets run on
  the second pass too. Stand up, call the front of the room heading 0 and the wall on your right heading 90,
  and act out two passes, doing exactly what the turn block says. What does your body do the second time?
answer_reply: >-
  Turn to heading 90 always points the same way, so it only turns once. Swap it for turn right for 90 degrees.
proof:
  playground: reef
  goal: [ended = finished, x = 0, y = -800, driven = 2000, farthest = 707]
  symptom: [ended = crashed, turned = 90]
  fix: fixed.blocks
