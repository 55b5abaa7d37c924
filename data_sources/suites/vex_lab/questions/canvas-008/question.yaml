# Model-written.
type: debugging
category: never_runs
tags: {difficulty: easy}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  I made my very first My Block!!! It's a diamond kite. But I press start and the robot just sits there. Did I
  get the angles wrong?
evaluator_notes: >-
  Key issue: kite is defined but never used, so the started stack sets up the pen and ends. The angles are
  right and make a closed diamond. Fix: put the kite block under move pen down. Telling them to call or add it
  gives the fix; saying that nothing ever runs it spells out the cause.
reference_reply: >-
  Congratulations on your first My Block! Its angles make a closed diamond, and wrong angles would still move
  the robot anyway. Put your finger on when started and go only where the program goes, ticking each block it
  runs. Which blocks have no tick when you reach the end, and why?
answer_reply: >-
  Defining a My Block doesn't run it. Snap the kite block under move pen down.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [driven = 0, ended = finished]
  fix: fixed.blocks
