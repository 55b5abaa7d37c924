# Model-written.
type: debugging
category: loop_count
tags: {difficulty: hard}
assignment: canvas
materials: more_blocks.txt
code: program.blocks
student_message: >-
  My graph shrinks itself so the tallest bar is always 600. It worked all week so the code is right. Today I
  fixed Friday from 14 to 41 (typo) and that bar goes into the wall. 600 doesn't divide by 41 so the decimal
  is messing up scale. Or maybe it's because I use day twice. Should I round it?
evaluator_notes: >-
  Key issue: findtop stops when day reaches 5, before looking at item 5, so top is 20, scale is 30 and
  Friday's bar is 1230 mm. The bug was hidden while the largest number was not last. 600 / 41 is never worked
  out, and decimals are fine. Reusing day is harmless because it is set to 0 again, and the main loop's
  matching = test is right because it adds before reading. Fix: day > length of votes in findtop. Giving that
  is the fix; saying that the last item is never checked spells out the cause.
reference_reply: >-
  A graph that scales itself is impressive, and you pinned down the one change that set this off. No need to
  round, since decimals drive fine, and day gets a fresh start before the bars. Old data can miss a bug,
  though. Trace findtop on paper with today's list, writing day, the repeat until's answer and top for each
  pass. What scale comes out, and is it the one you expected?
answer_reply: >-
  Don't round. Findtop quits before checking the last item, so top is 20. Change its test to day > length of
  votes.
proof:
  playground: canvas
  goal: [ended = finished, drawing = fix]
  symptom: [ended = time_up, y = 933, var top = 20]
  fix: fixed.blocks
