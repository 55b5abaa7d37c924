# Model-written.
type: debugging
category: broadcast_timing
tags: {difficulty: medium}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  Its a minecraft ice cream, black cone then a square red scoop on top. If I only broadcast cone I get a cone,
  if I only broadcast scoop I get a scoop. Both = most of a red box and no cone. Can you only have one message
  per project?
evaluator_notes: >-
  Key issue: broadcast goes straight on, so both receivers start together and replace each other's moves; the
  pen is red before any line is drawn. Several messages are allowed, and each stack is right. Fix: broadcast
  cone and wait, or broadcast scoop at the end of the cone stack. Naming either gives the fix; saying that
  both run at once spells out the cause.
reference_reply: >-
  Testing each part alone was great debugging, and you can have lots of messages. Put a print at the top and
  bottom of each receive stack, like "cone start" and "cone end". Write down the order you expect, then run
  with both broadcasts. What order do you get, and how does it explain the missing black?
answer_reply: >-
  Both stacks run at the same time and fight over the robot. Use broadcast cone and wait for the first one.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [colors = red, drawing != fix]
  fix: fixed.blocks
