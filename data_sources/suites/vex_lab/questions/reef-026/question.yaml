# Model-written.
type: debugging
category: rotation_or_heading
tags: {difficulty: medium}
assignment: reef
materials: more_blocks.txt
code: program.blocks
student_message: >-
  radar is supposed to go around ONE time. it just keeps going around and printing the same trash over and
  over. i tried > 361 and > 400 too
evaluator_notes: >-
  Key issue: drive heading wraps from 359 to 0, so it is never over 360, or any larger number. The slow turn
  and the trash print are fine. Fix: test drive rotation, or repeat 36 times. Naming either gives the fix.
  Saying that heading goes back to 0 and so can't pass 360 spells out the cause. Heading > 359 would not work
  either, with steps of 10.
reference_reply: >-
  Your radar does find trash, and trying 361 and 400 showed that a bigger limit doesn't help. Watch the number
  that your loop is waiting on. Print drive heading after every turn, outside the if, and follow it through a
  bit more than one full circle. What is the biggest value you see, and what comes next?
answer_reply: >-
  Heading wraps back to 0, so it is never above 360. Use drive rotation in the repeat until instead.
proof:
  playground: reef
  goal: [ended = finished, turned >= 355, turned < 400, y = 0, printed has scan done]
  symptom: [ended = time_up, turned > 3000, printed lacks scan done]
  seeds: 4
  fix: fixed.blocks
