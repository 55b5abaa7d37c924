# Model-written.
type: debugging
category: never_runs
tags: {difficulty: easy}
assignment: maze
materials: more_blocks.txt
code: program.blocks
student_message: >-
  I split my route into two My Blocks like we learned. It gets to blue, says halfway and then quits. I checked
  every turn in second half three times and I can't find the wrong one.
evaluator_notes: >-
  Key issue: second half is defined but never used under when started, so none of it runs. Every turn and
  distance in it is right, and blue does not stop the robot. Fix: put the second half block after the print.
  Telling the student to add or call it gives the fix. Saying that nothing ever runs second half spells out
  the cause.
reference_reply: >-
  Three checks is patient work, and you found no wrong turn because there isn't one. Be the computer for a
  moment: put your finger on when started, and move it only to blocks that the program sends you to, until you
  run out. Which blocks did your finger touch, and how did it get to them?
answer_reply: >-
  Your turns are right, but a define stack doesn't run by itself. Drag the second half block under the print
  in when started.
proof:
  playground: maze
  goal: [ended != time_up, zone = exit]
  symptom: [ended = finished, zone = checkpoint, printed has halfway]
  fix: fixed.blocks
