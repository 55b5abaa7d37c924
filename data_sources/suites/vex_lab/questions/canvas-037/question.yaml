# Model-written.
type: debugging
category: heading_or_turn
tags: {difficulty: hard}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  I came back from the pencil sharpener and my clock has marks 1 to 9, all in the exact right spots, with
  jewels on 3, 6 and 9. But no 10, 11 or 12, and it says clock done. So everything works until hour has two
  digits. It has to be the remainder block choking on big numbers. What do I use instead of remainder?
evaluator_notes: >-
  Key issue: jewel sets the drive heading to 0 while the robot faces outward, which turns the compass for all
  later turn to heading blocks. All twelve marks are drawn, at clock places 1, 2, 3, 7, 8, 9, 4, 5, 6, 4, 5,
  6, so things go wrong from hour 4, not hour 10. Both remainders and the loop test are right. Fix: restore
  the heading at the end of jewel, or draw it with relative turns and no set heading; only deleting that block
  breaks the jewel's return. Those give the fix; saying that jewel redefines the compass spells out the cause.
reference_reply: >-
  Your list of what's there is careful, but a finished picture hides the order it was drawn in. Remainder is
  fine with these numbers: hour 10 gives 300, just as it should. Sketch a clock, run it again, and write 1, 2,
  3 and so on wherever each mark really gets drawn. Which is the first to land in the wrong place, and what
  blocks had the robot run for the first time just before it?
answer_reply: >-
  Remainder is fine. Set drive heading to 0 in jewel shifts the compass for every later mark. At the end of
  jewel, set drive heading back to remainder of hour * 30 / 360.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [printed = clock done, var hour = 13, heading = 180]
  fix: fixed.blocks
