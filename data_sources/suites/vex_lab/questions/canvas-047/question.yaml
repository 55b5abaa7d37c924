# Model-written.
type: debugging
category: competing_stacks
tags: {difficulty: hard}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  Treasure map: dashed trail, then a solid red chest. The trail is great. For the chest I get one tiny red
  mark and then the robot drives the whole rectangle with no ink. Chest works by itself. It can't be the
  dashes, I turn those off BEFORE the chest and there's no red dashes. I think the 1.5 makes a decimal the pen
  can't draw. So annoying
evaluator_notes: >-
  Key issue: while tests only between passes. When dashing becomes 0 the dash stack is part-way through its
  pen-down wait; it finishes that pass and lifts the pen about 0.1 s after chest lowered it, then ends, so
  nothing lowers it again. That gives one short red mark and no red dashes. Size times 1.5 is 300 and
  harmless, and the variable is shared properly. Fix: let the dash stack finish before chest, by a wait of
  about half a second or a done signal, or guard its pen up. Those give the fix; saying that the last pass
  lifts the pen spells out the cause.
reference_reply: >-
  That is annoying, and running chest alone was a smart test: it also clears the 1.5, which drew fine there.
  So look at the handover. Put one finger on each stack at the instant dashing becomes 0, with the robot in
  the middle of a dash. Move both fingers on, block by block, for the next half second, and list every pen
  block they touch in order. What does your list end with, and why?
answer_reply: >-
  The dash loop finishes its pass after dashing turns 0, and lifts the pen just after chest lowers it. Add
  wait 0.5 seconds before chest.
proof:
  playground: canvas
  goal: [ended = finished, "colors = black, red", height = 200, width = 950 +- 20, drawn = 1330 +- 50, lines >= 8]
  symptom: [height = 0, "colors = black, red", printed has treasure]
  fix: fixed.blocks
