# Model-written.
type: debugging
category: heading_or_turn
tags: {difficulty: easy}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  The first corner of my square works and then it ignores the turn block the other three times. I think the
  repeat only repeats the top block.
evaluator_notes: >-
  Key issue: turn to heading 90 faces a fixed direction. It runs on all four passes, but after the first the
  robot already faces 90. The result is 250 mm up and 750 mm right. Fix: turn right for 90 degrees. Naming
  that block gives the fix; saying that it already faces 90 spells out the cause.
reference_reply: >-
  Spotting that only the first corner works is useful. The repeat does run both blocks all four times, though.
  Make a four-row table, one row per pass, with the robot's heading just before your turn block and just after
  it. What would those numbers need to be for a square?
answer_reply: >-
  Turn to heading 90 means face right, and after one corner it already does. Use turn right for 90 degrees
  instead.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [lines = 2, width = 750, height = 250]
  fix: fixed.blocks
